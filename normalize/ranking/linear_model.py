"""Named numbers for fitted weights to multiply."""

from collections.abc import Mapping
from itertools import repeat
from math import sumprod

from tnorm.normalize.language_model.vocabulary import VocabularyEntry

Features = dict[str, float]


def compute_linear_score(weights: Mapping[str, float], features: Features) -> float:
    return sumprod(map(weights.get, features, repeat(0.0)), features.values())


def get_vocabulary_status(entry: VocabularyEntry) -> str:
    if not entry.pos:
        return "unparsed" if entry.attested else "unknown"
    if entry.pos == "Prop":
        return "name" if entry.attested else "name unattested"
    return "word" if entry.attested else "word unattested"
