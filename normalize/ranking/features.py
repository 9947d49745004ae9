"""What speaks for a candidate, as a sum of weights that are each multiplied by a number.

The build runs the same sums with the weights' names in their place, and so learns what to fit. A weight may
therefore only be added, or stand on the left of a multiplication.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from math import log1p
from pathlib import Path
from typing import Any, NamedTuple

from tnorm.normalize.candidates.candidate import Candidate
from tnorm.normalize.language_model.character_ngram import SURPRISAL_SCALE, CharacterTrigramModel
from tnorm.normalize.language_model.vocabulary import VocabularyEntry
from tnorm.normalize.ranking.flags import (
    ADDS_COU,
    ADDS_I,
    ADDS_SG,
    CLITIC,
    GUESS,
    INFORMAL,
    SPLIT,
    TYPO,
    describe,
)
from tnorm.normalize.ranking.linear_model import get_vocabulary_status
from tnorm.normalize.util.cache import BoundedCache
from tnorm.normalize.util.trie_table import read_json
from tnorm.variants.alignment import EditOperation, get_default_cost
from tnorm.variants.orthography import fold, get_last_vowel, remove_elongation

type Score = Any
"""A number, or in the build a sum of names."""

# The log of the number of words of noisy text that the counts of typed forms come from.
_LOG_NOISY_WORDS = 15.7
_ADDS = ADDS_COU | ADDS_SG | ADDS_I
_MARKS = ("diacritics", "dotless", "stretch")
_LENGTHS = [f"length {length}" for length in range(7)]


class FormStatistics(NamedTuple):
    """What the build knows of a typed form."""

    seen: int = 0
    """Its count in noisy text."""
    label: str = ""
    """Its model-labelled spelling, which may be the form itself."""


class CandidateScorer:
    def __init__(self, model_directory: Path, weight: Callable[[str, float], Score]) -> None:
        """`weight` takes a name, and the default for one that was not fitted."""
        self._folder, self._letters = model_directory, CharacterTrigramModel(model_directory)
        self._weight, self._logp = weight, weight("logp", 0.0)
        # By the start of a name and then the rest, so that no name is put together twice.
        self._weights = BoundedCache[Any, BoundedCache[Any, Score]](
            lambda start: BoundedCache(partial(_weight_of, weight, start))
        )
        self._of_slip = BoundedCache(self._slip_score).__getitem__
        self._described = BoundedCache(self._of_slips).__getitem__

    def __call__(
        self, typed: str, own: VocabularyEntry, candidate: Candidate, usage: FormStatistics
    ) -> tuple[int, str, Score]:
        """The traits of a repair, its name, and the candidate's score. `own` is the typed word's entry."""
        if candidate.operations:
            marks, rule, score = self._described(tuple(candidate.operations))
            score += self._of_repair(typed, own, candidate, marks, rule, usage.seen)
        else:
            marks, rule, score = 0, "", self._of_keeping(candidate, usage.seen)
        if candidate.text == usage.label:
            score += self._of_label(typed, own, marks)
        return marks, rule, score

    def _cost(self, slip: EditOperation) -> float:
        return self._costs.get(slip.model_key) or get_default_cost(slip)

    def _of_keeping(self, candidate: Candidate, seen: int) -> Score:
        word, entry = candidate.text, candidate.entry
        keep, weight = self._weights["keep"], self._weights["keep", kind := get_vocabulary_status(entry)]
        score = keep[kind] + weight[_LENGTHS[min(len(word), 5)]] + weight["seen"] * log1p(seen)
        if entry.english_log_count:
            score += keep["english"] * entry.english_log_count
        elif extra := len(word) - len(remove_elongation(word)):
            score += keep["stretched", min(extra, 2)]
        if kind == "unknown":
            return score + self._of_letters(word)
        return (
            score
            + self._logp * entry.logp
            + weight["logp"] * (entry.logp + 15)
            + (keep["edited"] + weight["edited"]) * entry.formal_log_ratio
            + weight["name"] * (entry.name_log_odds / 3)
            + weight["casual name"] * (entry.informal_name_log_odds / 3)
        )

    def _of_repair(
        self, typed: str, own: VocabularyEntry, candidate: Candidate, marks: int, rule: str, seen: int
    ) -> Score:
        text, entry, logp, found = candidate.text, candidate.entry, candidate.logp, candidate.operations
        if found[0].rule == "by letters":
            trust = self._weight(f"letters lead{found[0].target}", 0.0)
            return self._of_keeping(candidate, seen) + trust * min(logp, 12)
        weight = self._weights[_kind(typed, marks)]
        score = (
            self._weight(f"={typed}>{text}", 0.0)
            + self._logp * logp
            + weight["logp"] * (logp + 12)
            + weight["edited"] * entry.formal_log_ratio
            + weight["to", get_vocabulary_status(entry)]
            + weight[_LENGTHS[min(len(typed) // 2, 6)]]
            + self._weights[rule]["from", get_vocabulary_status(own)]
        )
        if logp > -10:
            score += weight["common"] * (logp + 10)
        if len(text) < 3:
            score += weight["to", len(text), "long"]
        if own.attested:
            score += weight["from edited"] * own.formal_log_ratio + weight["from name"] * (
                own.name_log_odds > 0
            )
            # The English list has many words that Turkish text has only without their diacritics: album.
            score += weight["from english"] * (own.english_log_count / 3)
            score += weight["lead"] * (min(max(logp - own.logp, -4), 4) / 2)
        if own.pos:
            score += weight["from root"] * (own.root == typed)
            score += weight["same root"] * (own.root == entry.root)
        if marks & GUESS:
            score += self._of_guess(typed, text, found)
        if marks & CLITIC:
            clitic = text.rpartition(" ")[2][0]
            score += self._weights["=host"][entry.word_class, clitic]
            score += self._weights["=unsplit"][own.word_class, clitic]
        if marks & _ADDS and not typed.isascii():
            score += weight["adds among diacritics"]
        elif marks & _ADDS and marks & GUESS:
            score += weight["adds to ascii"]
        if seen:
            # A form typed far more often than this slip would have it is a word of its own.
            expected = _LOG_NOISY_WORDS + logp - sum(map(self._cost, found))
            score += weight["surplus"] * max(0, log1p(seen) - max(0, expected))
        return score

    def _of_label(self, typed: str, own: VocabularyEntry, marks: int) -> Score:
        """For the candidate that is the form's model-labelled spelling."""
        kind, side = (_kind(typed, marks), "for") if marks else ("keep", "as")
        weight = self._weights["labelled"]
        return self._weight("labelled", 0.0) + weight[kind] + weight[side, get_vocabulary_status(own)]

    def _of_guess(self, typed: str, text: str, found: list[EditOperation]) -> Score:
        weight = self._weights["guess"]
        score = weight["of several slips"] * (len([1 for slip in found if slip.rule not in _MARKS]) > 1)
        if typed[0] != text[0] and fold(typed[0]) != fold(text[0]):
            score += weight["first letter"]
        if typed[-1] != text[-1] and fold(typed[-1]) != fold(text[-1]):
            score += weight["last letter"]
        for rule in ("clitic", "spoken", "stretch") if len(found) > 1 else ():
            score += weight["beside", rule] * (rule in [slip.rule for slip in found])
        return score

    def _of_letters(self, word: str) -> Score:
        """Mashed keys cost most of all."""
        costs, weight = self._letters.compute_surprisals(word), self._weight
        oddness = sum(costs) / SURPRISAL_SCALE
        return (
            weight("oddness", 0.0) * oddness
            + weight("odd start", 0.0) * (max(costs[:3]) / SURPRISAL_SCALE)
            + weight("gibberish", 0.0) * max(0, oddness - 3.5 * len(word) - 6)
        )

    def _of_slips(self, found: Sequence[EditOperation]) -> tuple[int, str, Score]:
        """Each slip counts, and each rule counts once more."""
        rules = map(self._weights["has"].__getitem__, dict.fromkeys([slip.rule for slip in found]))
        return *describe(found), sum(map(self._of_slip, found)) + sum(rules)

    def _slip_score(self, slip: EditOperation) -> Score:
        own = self._weights["each"][slip.rule] + self._weight("=" + slip.model_key, 0.0)
        return self._weight("cost", 0.0) * self._cost(slip) + own

    @cached_property
    def _costs(self) -> dict[str, float]:
        return dict(read_json(self._folder / "costs.json"))


def _weight_of(weight: Callable[[str, float], Score], *pieces: str | tuple[object, ...]) -> Score:
    words = [word for piece in pieces for word in ([piece] if isinstance(piece, str) else piece)]
    return weight(" ".join(map(str, words)), 0.0)


def _kind(typed: str, marks: int) -> str:
    """Repairs of one kind share their weights."""
    if marks & GUESS:
        if not get_last_vowel(typed):
            return "bare"
        return "parted" if marks & SPLIT else "guess" if marks & TYPO else "bent"
    return "clitic" if marks & CLITIC else "informal" if marks & (INFORMAL | SPLIT) else "marks"
