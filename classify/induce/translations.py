"""Polarity of Turkish words from a Turkish-English dictionary and English polarity lexicons."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import Self

import numpy as np

from tnorm.classify.labelled import LABEL_SIGNS
from tnorm.classify.learning.sparse import FloatArray
from tnorm.normalize.errors import InputError
from tnorm.normalize.files import FilePath, read_rows
from tnorm.normalize.files.readers import is_comment
from tnorm.normalize.files.text import create_line_error
from tnorm.variants.casing import lower, lower_english

# The number of translations that vote, as in Dehkharghani (2018).
_VOTING_TRANSLATION_COUNT = 3
_DICTIONARY_COLUMNS = ("turkish", "english")


class Translations:
    """A Turkish-English dictionary with English polarity lexicons.

    `dictionary` lists each word's translations, most likely first. `lexicons` score words from -1 to 1.
    """

    def __init__(
        self, dictionary: Mapping[str, Sequence[str]], lexicons: Sequence[Mapping[str, float]]
    ) -> None:
        if not lexicons:
            raise InputError("a dictionary requires at least one English lexicon")
        self.dictionary, self._lexicons = dictionary, lexicons
        self._reverse_dictionary = defaultdict(list)
        for word, translations in dictionary.items():
            for translation in translations:
                self._reverse_dictionary[translation].append(word)

    @classmethod
    def read(cls, dictionary: FilePath, lexicons: Iterable[FilePath], encoding: str | None = None) -> Self:
        """Read a dictionary and English lexicons in the formats that docs/induce.md specifies."""
        return cls(
            _read_dictionary(dictionary, encoding),
            [_read_english_lexicon(path, encoding) for path in lexicons],
        )

    def compute_vote(self, word: str) -> int:
        """Return the majority vote of the lexicons: 1 (positive), -1 (negative) or 0.

        Each lexicon votes by the signs of the first three translations, with weights 1, 1/2 and 1/4.

        >>> lexicon = {"light": 1, "trivial": -1, "flimsy": -1}
        >>> Translations({"hafif": ["light", "trivial", "flimsy"]}, [lexicon]).compute_vote("hafif")
        1
        """
        translations = self.dictionary.get(word, ())[:_VOTING_TRANSLATION_COUNT]
        votes = []
        for lexicon in self._lexicons:
            signs = [np.sign(lexicon.get(translation, 0)) for translation in translations]
            votes.append(np.sign(sum(sign / 2**rank for rank, sign in enumerate(signs))))
        return int(np.sign(sum(votes)))

    def compute_strength(self, word: str) -> FloatArray:
        """Return the mean positive part and the mean negative part of the scores of all translations."""
        if not (translations := self.dictionary.get(word)):
            return np.zeros(2)
        scores = [lexicon.get(translation, 0.0) for lexicon in self._lexicons for translation in translations]
        return np.array([fmean(max(sign * score, 0) for score in scores) for sign in (1, -1)])

    def find_synonyms(self, word: str) -> list[str]:
        """Return the Turkish words that share a translation with `word`, once per shared translation."""
        translations = self.dictionary.get(word, ())
        return [synonym for translation in translations for synonym in self._reverse_dictionary[translation]]


def _iterate_data_rows(path: FilePath, encoding: str | None) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and the cells of each row whose first non-empty cell is not a comment."""
    rows = read_rows(path, encoding)
    return ((row.number, row.cells) for row in rows if not is_comment(next(filter(None, row.cells))))


def _read_dictionary(path: FilePath, encoding: str | None) -> dict[str, list[str]]:
    dictionary: dict[str, list[str]] = {}
    turkish_index, english_index = 0, 1
    for line_number, cells in _iterate_data_rows(path, encoding):
        lowercase_cells = [lower_english(cell) for cell in cells]
        if not dictionary and set(_DICTIONARY_COLUMNS) <= set(lowercase_cells):
            turkish_index, english_index = map(lowercase_cells.index, _DICTIONARY_COLUMNS)
        elif len(cells) <= max(turkish_index, english_index):
            raise create_line_error(
                path, line_number, "expected a Turkish word, a tab and its English translations"
            )
        else:
            translations = [translation.strip() for translation in lowercase_cells[english_index].split("|")]
            dictionary.setdefault(lower(cells[turkish_index]), []).extend(translations)
    if not dictionary:
        raise InputError(f"{path}: the dictionary has no words")
    return dictionary


def _read_english_lexicon(path: FilePath, encoding: str | None) -> dict[str, float]:
    """Return each word's mean score, scaled so that the largest absolute score is 1."""
    scores_by_word = defaultdict(list)
    for row_index, (line_number, cells) in enumerate(_iterate_data_rows(path, encoding)):
        try:
            words, score = _parse_english_row(cells)
        except ValueError:
            if row_index == 0:  # a header
                continue
            raise create_line_error(
                path, line_number, "expected a word, a tab, and positive, negative or a score"
            ) from None
        for word in words:
            scores_by_word[lower_english(word)].append(score)
    mean_scores = {word: fmean(scores) for word, scores in scores_by_word.items()}
    max_magnitude = max(map(abs, mean_scores.values()), default=0)
    if not max_magnitude:
        raise InputError(f"{path}: the English lexicon has no polar words")
    return {word: score / max_magnitude for word, score in mean_scores.items()}


def _parse_english_row(cells: list[str]) -> tuple[list[str], float]:
    """Return the words and the score of a `word, score` row or of a SentiWordNet row.

    >>> _parse_english_row(["dull", "Negative"]), _parse_english_row(["fun", "2,3"])
    ((['dull'], -1.0), (['fun'], 2.3))
    >>> _parse_english_row(["a", "0001", "0.125", "0.625", "run_down#1 shabby#2", "a gloss"])
    (['run down', 'shabby'], -0.5)
    """
    match cells:
        case [_, _, positive_score, negative_score, senses, *_] if "#" in senses:
            words = [sense.partition("#")[0].replace("_", " ") for sense in senses.split()]
            return words, _parse_score(positive_score) - _parse_score(negative_score)
        case [word, score, *_]:
            return [word], _parse_score(score)
        case _:
            raise ValueError(f"expected at least 2 cells, got {len(cells)}")


def _parse_score(cell: str) -> float:
    label = lower_english(cell)
    score = float(LABEL_SIGNS[label] if label in LABEL_SIGNS else cell.replace(",", "."))
    if not math.isfinite(score):
        raise ValueError(f"score must be finite, got {cell!r}")
    return score
