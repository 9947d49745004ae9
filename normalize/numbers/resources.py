"""Loads the word lists in this package's `data/` directory."""

from collections.abc import Iterable

from tnorm.normalize.morphology.suffixes import parse_suffixes
from tnorm.normalize.tokenization.unicode_normalization import normalize_ascii
from tnorm.variants.resources import read_resource_lists, read_resource_rows

NUMBER_WORDS = read_resource_lists(__package__, "words.tsv")
"""The words for digits, tens, powers of 1000 and months, by category, and for each symbol."""

CONTEXT = {
    key: tuple(map(normalize_ascii, words))
    for key, words in read_resource_lists(__package__, "context.tsv").items()
}
"""The neighboring words that disambiguate a numeral, by category."""

CURRENCIES = {
    symbol: (unit, subunit)
    for unit, subunit, symbols in read_resource_rows(__package__, "currencies.tsv")
    for symbol in symbols.split()
}
"""The names of the unit and the subunit, by currency symbol or lower-case code."""


def is_listed_noun(word: str, nouns: Iterable[str]) -> bool:
    """Return whether the ASCII-folded `word` is one of `nouns`, with or without suffixes."""
    return any(word.startswith(noun) and parse_suffixes(word[len(noun) :]) is not None for noun in nouns)
