"""Reads the training corpora from a data directory with the layout described in docs/rebuilding.md."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from tnorm.classify.labelled import read_labelled
from tnorm.normalize.files import read_lines
from tnorm.normalize.scoring import GoldPair, read_gold
from tnorm.variants.casing import lower, lower_english
from training.datasets.sentence_labels import find_labelled_lines

# One line in this many is excluded from the counts, so that the ranker is fitted on unseen text. Treebanks
# cover more genres than news does, so a larger part of them is held out.
_HOLD_OUT_INTERVAL, _TREEBANK_HOLD_OUT_INTERVAL = 50, 6


class Corpora(NamedTuple):
    edited: list[str]
    held_out: list[str]
    """The held-out lines of edited text."""
    noisy: list[str]
    held_out_noisy: list[str]
    english: list[str]
    subtitles: Counter[str]
    keyboard: dict[str, int]
    """Each word's frequency class in a keyboard dictionary."""
    gold: list[list[GoldPair]]
    labelled: list[list[GoldPair]]
    """Noisy lines with model-labelled spellings. They are excluded from `noisy`."""
    roots: list[list[GoldPair]]
    """Pairs of (word, lemma)."""


def read_corpora(data_directory: Path) -> Corpora:
    edited: list[str] = []
    held_out: list[str] = []
    noisy: list[str] = []
    for path in sorted(data_directory.glob("text/*.txt*")):
        lines = _deduplicate_lines(read_lines(path))
        if path.name.startswith("noisy"):
            noisy += lines
            continue
        # Headlines are skipped, because their capitals do not indicate names.
        prose = [line for line in lines if not line.isupper() and not (line.istitle() and " " in line)]
        interval = _TREEBANK_HOLD_OUT_INTERVAL if path.name.startswith("treebanks") else _HOLD_OUT_INTERVAL
        training_lines, held_out_lines = _hold_out_lines(prose, interval)
        edited += training_lines
        held_out += held_out_lines
    noisy += [example.text for example in read_labelled(sorted(data_directory.glob("sentiment/*.train.*")))]
    noisy = _deduplicate_lines(noisy)
    labelled = find_labelled_lines(noisy)
    noisy, held_out_noisy = _hold_out_lines(
        [line for line in noisy if line not in labelled], _HOLD_OUT_INTERVAL
    )
    gold: list[list[GoldPair]] = []
    roots: list[list[GoldPair]] = []
    for path in sorted(data_directory.glob("gold/*.fit.norm")):
        (roots if path.name.startswith("roots") else gold).extend(read_gold(path))
    return Corpora(
        edited=edited,
        held_out=held_out,
        noisy=noisy,
        held_out_noisy=held_out_noisy,
        english=_read_english_glosses(data_directory / "polarity/english_sentiwordnet.txt.gz"),
        subtitles=_read_word_list(data_directory / "words/subtitles.tsv.gz"),
        keyboard=_read_word_list(data_directory / "words/keyboard.tsv.gz"),
        gold=gold,
        labelled=list(labelled.values()),
        roots=roots,
    )


def count_english_words(lines: list[str]) -> Counter[str]:
    return Counter(word for line in lines for word in re.findall("[a-z]+", lower_english(line)))


def _hold_out_lines(lines: list[str], interval: int) -> tuple[list[str], list[str]]:
    """Return (training lines, held-out lines). The split is by hash, so it does not depend on line order."""
    return (
        [line for line in lines if crc32(line.encode()) % interval],
        [line for line in lines if not crc32(line.encode()) % interval],
    )


def _deduplicate_lines(lines: Iterable[str]) -> list[str]:
    """Collapse whitespace, and drop empty and repeated lines."""
    return list(dict.fromkeys(filter(None, (" ".join(line.split()) for line in lines))))


def _read_word_list(path: Path) -> Counter[str]:
    """Read `word<TAB>value` rows. Words that differ only in case or apostrophes keep the largest value."""
    values: Counter[str] = Counter()
    for word, value in (line.split("\t") for line in read_lines(path) if line):
        key = lower(word).replace("'", "")
        values[key] = max(values[key], int(value))
    return values


def _read_english_glosses(path: Path) -> list[str]:
    """Return WordNet's definitions and examples, from the last column of SentiWordNet."""
    glosses = (line.rpartition("\t")[2] for line in read_lines(path) if not line.startswith("#"))
    return [text for gloss in glosses for part in gloss.split(";") if (text := part.strip(' "'))]
