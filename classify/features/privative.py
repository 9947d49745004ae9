"""The adjective-forming suffixes -lı (proprietive, "with") and -sız (privative, "without")."""

import re
from typing import NamedTuple

_VOWEL = "[ıiuü]"
_PROPRIETIVE = f"l(?P<proprietive_vowel>{_VOWEL})"
_PRIVATIVE = f"s(?P<privative_vowel>{_VOWEL})z"
_STEM = "(?P<stem>.{2,})"

_ADJECTIVE_PATTERN = re.compile(f"{_STEM}(?:{_PROPRIETIVE}|{_PRIVATIVE})")
_FINAL_PROPRIETIVE_PATTERN = re.compile(f"{_PROPRIETIVE}$")
_PRIVATIVE_PATTERN = re.compile(_STEM + _PRIVATIVE)


class DerivedAdjective(NamedTuple):
    """An adjective of the form stem + -lı or stem + -sız."""

    stem: str
    is_privative: bool
    antonym: str
    """The stem with the other suffix. The vowel is copied, so loanwords keep their irregular harmony."""


def parse_derived_adjective(word: str) -> DerivedAdjective | None:
    """Split a final -lı or -sız from `word`, by spelling alone.

    >>> parse_derived_adjective("dikkatsiz")
    DerivedAdjective(stem='dikkat', is_privative=True, antonym='dikkatli')
    """
    if not (match := _ADJECTIVE_PATTERN.fullmatch(word)):
        return None
    stem = match["stem"]
    if vowel := match["privative_vowel"]:
        return DerivedAdjective(stem, True, f"{stem}l{vowel}")
    return DerivedAdjective(stem, False, f"{stem}s{match['proprietive_vowel']}z")


def ends_with_proprietive(word: str) -> bool:
    return _FINAL_PROPRIETIVE_PATTERN.search(word) is not None


def contains_privative(word: str) -> bool:
    """Return whether `word` has -sız after a stem, even if other suffixes follow: `başarısızlık`."""
    return _PRIVATIVE_PATTERN.search(word) is not None
