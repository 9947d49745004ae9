"""How a line's habits and a word's capitals make one choice likelier than another."""

from collections.abc import Mapping
from functools import cache, reduce
from math import sumprod
from operator import add, itemgetter, or_

from tnorm.normalize.document.boundaries import END, get_separator_boundary, get_token_boundary
from tnorm.normalize.document.hypothesis import Hypothesis
from tnorm.normalize.ranking.flags import (
    CHANGED,
    CLITIC,
    FLAG_NAMES,
    GUESS,
    HASTY,
    INFORMAL,
    PLACES,
    SENTENCE,
    SPLIT,
    STYLE_FEATURES,
    count_style_indicators,
    leaning_features,
)
from tnorm.variants.casing import CaseShape

# Changing a right word is worse than missing a wrong one, so repairs start behind where a line shows care.
# In log odds, by the traits that it applies to and by the line's habit.
_CAUTION = {
    CHANGED: {"marked": 0.6},
    GUESS | INFORMAL | CLITIC | SPLIT: {"sentence": 1.5, "formal": 0.35, "plain": 1.0},
    INFORMAL | CLITIC | SPLIT: {"sentence": 1.0},
}
_CAUTIONED = reduce(or_, _CAUTION)
_CAUTIOUS = ("marked", "plain", "sentence", "formal")
# A line that has no Turkish letter at all needs repair however careful it is, so there repairs start ahead.
_ASCII_LINE_EDIT_BONUS = 0.5
PLAIN = 1 + STYLE_FEATURES.index("plain")
# The share of that caution which each habit takes away. A careless line is left to the fitted weights.
_CARELESS = {"hasty": 1.0, "informal": 0.6, "chatty": 0.9, "glued": 0.5, "formal": -0.45}
_CARELESSNESS = (0.0, *(_CARELESS.get(habit, 0.0) for habit in STYLE_FEATURES))
_cautious_habits = itemgetter(*(1 + STYLE_FEATURES.index(habit) for habit in _CAUTIOUS))
SENTENCE_INITIAL, _MIXED, _TITLE, INITIALS = map(PLACES.index, ("first", "mixed", "title", "initials"))
CAPITAL = {_TITLE: "capital of a name", INITIALS: "capitals of initials"}
"""The places where a capital tells rivals apart, and the names of its weights."""
# Names and brands stay as they are: no guess is made at a word that is capitalised as one.
_RULED_OUT = 50.0
_LONGEST_INITIALS = 6
_WEIGHTED = (1 << len(FLAG_NAMES)) - 1


class StyleInteractionWeights:
    """For a candidate's flags and casing context, the weights of `append_formality_features`."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights, self._fitted = weights, cache(self._sum)

    def __call__(self, flags: int, place: int) -> list[float]:
        sums = self._fitted(flags & _WEIGHTED, place) + _cautions(flags & _CAUTIONED)
        sums[0] -= _RULED_OUT * is_ruled_out(flags, place)
        sums[PLAIN] += _ASCII_LINE_EDIT_BONUS * bool(flags & CHANGED)
        return sums

    def _sum(self, flags: int, place: int) -> list[float]:
        if rest := flags & (flags - 1):
            return list(map(add, self._fitted(rest, place), self._fitted(flags ^ rest, place), strict=True))
        names = leaning_features(flags.bit_length() - 1, place) if flags else [""] * (len(STYLE_FEATURES) + 1)
        return [self._weights.get(name, 0.0) for name in names]


@cache
def _cautions(flags: int) -> list[float]:
    rows = [row for bits, row in _CAUTION.items() if flags & bits]
    return [-sum([row.get(habit, 0.0) for row in rows], 0.0) for habit in _CAUTIOUS]


def is_ruled_out(flags: int, place: int) -> bool:
    return bool(flags & GUESS) and place in (_MIXED, _TITLE, INITIALS)


def compute_style_features(hypotheses: list[Hypothesis], parts: list[str]) -> list[float]:
    """A sentence has both its capital and its stop, and a hasty line of several words has neither."""
    indicators = [index for hypothesis in hypotheses for index in hypothesis.style_indicators]
    if parts[-1].lstrip().startswith((".", "?", "!")):
        if hypotheses[0].shape == CaseShape.TITLE:
            indicators.append(SENTENCE)
    elif len(hypotheses) > 2 and parts[1].islower():
        indicators.append(HASTY)
    return count_style_indicators(indicators)


def append_formality_features(habits: list[float]) -> list[float]:
    """A line's habits, and then those that call for caution, each scaled by the care that the line shows."""
    care = min(1.0, max(0.0, 1 - sumprod(_CARELESSNESS, habits)))
    return habits + [care * habit for habit in _cautious_habits(habits)]


def get_casing_context(hypotheses: list[Hypothesis], parts: list[str], at: int) -> int:
    shape = hypotheses[at].shape
    if (
        shape == CaseShape.TITLE
        and at
        and get_separator_boundary(parts[2 * at]) != END
        and get_token_boundary(hypotheses[at - 1]) != END
    ):
        return _TITLE
    if shape == CaseShape.UPPER and len(hypotheses[at].source) <= _LONGEST_INITIALS:
        beside = [*hypotheses[max(0, at - 1) : at], *hypotheses[at + 1 : at + 2]]
        if beside and not any(hypothesis.shape == CaseShape.UPPER for hypothesis in beside):
            return INITIALS
    return shape
