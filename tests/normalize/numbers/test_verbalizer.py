"""Spelling integers."""

import random

from tnorm.normalize.numbers import cardinal


def parse_number_words(words):
    digits_and_tens = {cardinal(number): number for number in [*range(10), *range(10, 100, 10)]}
    scales = {"bin": 10**3, "milyon": 10**6, "milyar": 10**9, "trilyon": 10**12}
    total = group = 0
    for word in words.split():
        if word in scales:
            total, group = total + (group or 1) * scales[word], 0
        else:
            group = (group or 1) * 100 if word == "yüz" else group + digits_and_tens[word]
    return total + group


def test_cardinal_round_trips():
    rng = random.Random(0)
    for _ in range(2000):
        number = int("".join(rng.choices("0001123456789", k=rng.randint(1, 15))))
        assert parse_number_words(cardinal(number)) == number
