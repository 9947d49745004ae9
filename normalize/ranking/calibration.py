"""Turns a choice's lead over its rivals into the chance that the edit is right.

The rivals may all be wrong, and more often so for a guess than for a diacritic, so the build fits an offset
for each rule on the gold files.
"""

from collections.abc import Mapping
from math import exp, log

from tnorm.normalize.ranking.linear_model import Features

# No lead counts for more than this, in log odds.
_SUREST = 6.0


def confidence_features(rule: str, scores: list[float], chosen: float) -> Features:
    others = sum([exp(score - chosen) for score in scores]) - 1
    return {"confidence lead": -log(others + exp(-_SUREST)), f"confidence {rule}": 1}


def compute_confidence(weights: Mapping[str, float], rule: str, scores: list[float], chosen: float) -> float:
    if rule == "user" or rule == "number":
        return 1.0
    odds = sum(
        [weights.get(name, 0.0) * value for name, value in confidence_features(rule, scores, chosen).items()]
    )
    return 1 / (1 + exp(-odds))
