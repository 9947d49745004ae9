"""Finds symbols in a run of punctuation: emoji, emoticons, `!`, `?` and `...`."""

import re
import unicodedata

from tnorm.variants.resources import read_resource_rows

_SYMBOL_ROWS = read_resource_rows("tnorm.classify", "symbols.tsv")
# Group n matches row n of symbols.tsv. The last alternative, which has no group, matches a possible emoji.
_SYMBOL_PATTERN = re.compile("|".join(f"({pattern})" for _, pattern in _SYMBOL_ROWS) + r"|[^\x00-\xff]")


def find_symbols(punctuation: str) -> list[str]:
    """Return the distinct symbols in their canonical spelling, without skin tones and joiners.

    >>> find_symbols("!!! :-(( 😠😠👍🏽,")
    ['!', ':(', '😠', '👍']
    """
    symbols = dict.fromkeys(
        _SYMBOL_ROWS[match.lastindex - 1][0] if match.lastindex else match[0]
        for match in _SYMBOL_PATTERN.finditer(punctuation)
    )
    return [symbol for symbol in symbols if symbol.isascii() or unicodedata.category(symbol) == "So"]
