"""Finding and spelling the numbers in a line."""

import random
import unicodedata
from pathlib import Path

import pytest

from tnorm.normalize import Normalizer
from tnorm.normalize.numbers import cardinal, spell_numbers

CASE_LINES = (Path(__file__).parents[2] / "cases" / "numbers.tsv").read_text("utf-8").splitlines()
CASES = [line.split("\t") for line in CASE_LINES if not line.startswith("#")]


def replace_numbers(line):
    for start, end, words in reversed(list(spell_numbers(line))):
        line = line[:start] + words + line[end:]
    return line


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_case_file(case):
    assert replace_numbers(case[0]) == case[-1]


@pytest.mark.parametrize(
    "line",
    [
        "bakiye -2000 TL",
        "12 500 TL",
        "nüfus 2\u202f450\u202f000 oldu",
        "1.000. müşteri",
        "3.sü geldi",
        "10.-12. sayfalar",
        "IV. Murat dönemi",
    ],
)
def test_normalizer_applies_spans_that_cover_several_tokens(line):
    assert Normalizer(numbers=True)(line) == replace_numbers(line)


def test_nfd_input_gives_same_words():
    line = unicodedata.normalize("NFD", "10 üzerinden 4'ü, 2'ŞER, 3 ü, serinin 2. Bölümü")
    assert (
        unicodedata.normalize("NFC", replace_numbers(line))
        == "on üzerinden dördü, ikişer, üçü, serinin ikinci Bölümü"
    )


def test_grouped_digits_are_one_cardinal():
    rng = random.Random(0)
    for _ in range(2000):
        number = int("".join(rng.choices("0001123456789", k=rng.randint(1, 15))))
        assert replace_numbers(f"{number:,}".replace(",", ".")) == cardinal(number)


def test_spans_of_random_lines_are_ordered_and_contain_digits():
    rng = random.Random(0)
    substrings = [*"0123456789" * 2, *"  .,:/-+%$'’<İ\n", "tl", " TL", "de", "yi", " bin", "ncı", "film", "٣"]
    for _ in range(10_000):
        line, previous_end = "".join(rng.choices(substrings, k=rng.randint(1, 12))), 0
        for start, end, words in spell_numbers(line):
            assert previous_end <= start < end <= len(line), line
            assert any(map(str.isdigit, line[start:end])) and "\n" not in line[start:end], line
            assert words.split()[0].islower() and not any(map(str.isdigit, words)), line
            previous_end = end


def test_long_number_is_spelled_by_digit_up_to_max_word():
    assert replace_numbers("12" * 50 + "'de") == " ".join(["bir iki"] * 50) + "de"
    assert replace_numbers("12" * 5000) == "12" * 5000


def test_normalizer_spells_numbers_except_in_links_and_hashtags():
    input_text = "2.gunde 16GB'lık kart 50 tl ye geldi, cok iyi: a.com/5 #10numara"
    expected = "ikinci günde on altı GB'lık kart elli liraya geldi, çok iyi: a.com/5 #10numara"
    assert Normalizer(numbers=True)(input_text) == expected
