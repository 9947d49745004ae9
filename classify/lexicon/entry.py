"""The values of a lexicon entry, and conversion between probabilities and log-odds."""

import math
from typing import NamedTuple, Self

TRAINED_NOTE = "trained"
"""The `note` of an entry that training created, as opposed to one that the user wrote."""

# Probabilities are clipped to [epsilon, 1 - epsilon], because 0 and 1 have infinite log-odds.
_PROBABILITY_EPSILON = 1e-9


class Entry(NamedTuple):
    """The values that a lexicon stores for one word, root or phrase."""

    p_negative: float
    """The probability that a text that contains the entry is negative."""
    neutrality: float = 0.0
    """The entry's contribution to the log-odds that the text is neutral."""
    note: str = ""

    @classmethod
    def from_weight(cls, weight: float, neutrality: float = 0.0, note: str = "") -> Self:
        return cls(sigmoid(-weight), neutrality, note)

    @property
    def weight(self) -> float:
        """The log-odds of positive against negative."""
        return compute_weight(self.p_negative)


def compute_weight(p_negative: float) -> float:
    """Convert P(negative) to the log-odds of positive against negative."""
    clipped = min(max(p_negative, _PROBABILITY_EPSILON), 1 - _PROBABILITY_EPSILON)
    return math.log((1 - clipped) / clipped)


def sigmoid(log_odds: float) -> float:
    """The logistic function, in a form that cannot overflow."""
    return 0.5 + 0.5 * math.tanh(log_odds / 2)
