"""The benchmark inputs: real reviews and tweets, and generated worst cases."""

import gzip
import json
import random
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import batched, cycle, islice
from pathlib import Path
from typing import NamedTuple

STARTUP_LINE = "film cok quzel olmus, tekrar izlicem ama bi daha gitmiycem tmm"
"""The input on which start-up time is measured."""

_WORDS_PER_LINE = 12


class WorstCase(NamedTuple):
    description: str
    """A format string that takes the size."""
    size: int
    generate_lines: Callable[[int], list[str]]
    """Returns the input of a given size."""


def _read_gzip_lines(path: Path) -> Iterator[str]:
    with gzip.open(path, "rt", encoding="utf-8", newline="\n") as file:
        yield from (line.rstrip("\n") for line in file)


def read_reviews(data_directory: Path, split: str) -> list[str]:
    """Return the distinct texts of the `test` or `train` split, shuffled with a fixed seed."""
    paths = sorted(data_directory.glob(f"sentiment/*.{split}.tsv.gz"))
    rows = (line.split("\t") for path in paths for line in islice(_read_gzip_lines(path), 1, None))
    texts = sorted({row[1] for row in rows})
    random.Random(0).shuffle(texts)
    return texts


def _join_into_lines(words: Iterable[str], word_count: int) -> list[str]:
    return [" ".join(batch) for batch in batched(islice(words, word_count), _WORDS_PER_LINE, strict=False)]


def _generate_pseudowords() -> Iterator[str]:
    """Yield distinct out-of-vocabulary words, made of Turkish syllables and real suffixes."""
    rng, seen_words = random.Random(0), set()
    syllables = [
        onset + vowel + coda
        for onset in "bcçdgklmnprsştyz"
        for vowel in "aeıioöuü"
        for coda in ("", "", "r", "n")
    ]
    suffixes = ("", "lar", "den", "ıyor", "ecek", "miş", "lık", "sınız")
    while True:
        word = "".join(rng.choices(syllables, k=rng.randint(2, 3))) + rng.choice(suffixes)
        if word not in seen_words:
            seen_words.add(word)
            yield word


def _generate_random_keystrokes() -> Iterator[str]:
    rng = random.Random(0)
    while True:
        yield "".join(rng.choices("asdfghjklşiqwe", k=rng.randint(4, 24)))


def _read_english_words(data_directory: Path) -> Iterator[str]:
    """Yield the words of the WordNet definitions."""
    for line in _read_gzip_lines(data_directory / "polarity" / "english_sentiwordnet.txt.gz"):
        if not line.startswith("#"):
            yield from line.rpartition("\t")[2].split()


def create_worst_cases(data_directory: Path) -> list[WorstCase]:
    long_line = re.sub(r"\s", " ", " ".join(read_reviews(data_directory, "train")[:60_000])).encode()
    return [
        WorstCase(
            "{:,} words, every one new", 20_000, lambda size: _join_into_lines(_generate_pseudowords(), size)
        ),
        WorstCase(
            "{:,} words of English",
            100_000,
            lambda size: _join_into_lines(_read_english_words(data_directory), size),
        ),
        WorstCase(
            "{:,} words of keyboard mashing",
            20_000,
            lambda size: _join_into_lines(_generate_random_keystrokes(), size),
        ),
        WorstCase("one letter {:,} times", 1_000_000, lambda size: ["a" * size]),
        WorstCase("`ev` + `lerindeki` × {:,}", 40, lambda size: ["ev" + "lerindeki" * size]),
        WorstCase("{:,} digits", 100_000, lambda size: ["1234567890" * (size // 10)]),
        WorstCase(
            "reviews as one line of {:,} bytes",
            10_000_000,
            lambda size: [long_line[:size].decode(errors="ignore")],
        ),
    ]


def write_review_table(path: Path, reviews: list[str], row_count: int) -> None:
    """Write JSON Lines with six typed columns, as a shop exports them. `reviews` are repeated as needed."""
    rng = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        for number, review in enumerate(islice(cycle(reviews), row_count)):
            record = {
                "id": number,
                "date": f"2026-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}",
                "product": f"SKU-{rng.randrange(5000)}",
                "price": rng.randrange(100_000) / 100,
                "stars": rng.randint(1, 5),
                "text": review,
            }
            file.write(json.dumps(record, ensure_ascii=False) + "\n")


def create_word_list(entry_count: int) -> list[str]:
    """Return the lines of a word list in which every second entry is a replacement."""
    words = islice(_generate_pseudowords(), entry_count)
    return [f"{word}\t{word[::-1]}" if index % 2 else word for index, word in enumerate(words)]
