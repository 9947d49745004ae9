"""Synthetic reviews in which one word determines the label."""

import random

from tnorm.classify import Example

INFORMATIVE_WORDS = {
    "positive": ["güzel", "harika"],
    "negative": ["kötü", "berbat"],
    "neutral": ["orta", "normal"],
}
FILLER_WORDS = ["masa", "kapı", "kutu", "kargo", "paket", "telefon", "kablo", "ekran", "kalem", "çanta"]


def generate_reviews(count_per_class=40):
    rng = random.Random(0)
    return [
        Example(" ".join([*rng.sample(FILLER_WORDS, 3), rng.choice(words)]), label)
        for label, words in list(INFORMATIVE_WORDS.items()) * count_per_class
    ]
