"""Normalization of informal Turkish text to standard spelling."""

from tnorm.normalize.limits import MAX_LINE, MAX_WORD
from tnorm.normalize.normalizer import Normalizer, analyze, data_version, log_probability, normalize
from tnorm.normalize.results import Edit, Explanation, Suggestion, Token, Word

__all__ = [
    "MAX_LINE",
    "MAX_WORD",
    "Edit",
    "Explanation",
    "Normalizer",
    "Suggestion",
    "Token",
    "Word",
    "analyze",
    "data_version",
    "log_probability",
    "normalize",
]
