"""Recognizes a number whose groups of three digits are separated by spaces, such as `12 500`."""

import re
from itertools import pairwise

from tnorm.normalize.numbers.resources import CONTEXT
from tnorm.normalize.tokenization.unicode_normalization import normalize_ascii

GROUP_SPACES = "\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}\N{FIGURE SPACE}"
"""The spaces that software puts between digit groups, and that nobody types between two numbers."""

_GROUPED = rf"[1-9][0-9]{{0,2}}(?:[ {GROUP_SPACES}][0-9]{{3}}){{1,11}}(?:,[0-9]{{1,3}})?"
# In a longer sequence of numbers, such as a telephone number, the spaces separate numbers.
_GROUPED_PATTERN = re.compile(
    rf"(?<![0-9)][ {GROUP_SPACES}])(?:(?:[0-9]{{1,3}}[-–])?{_GROUPED})(?:[-–]{_GROUPED})?"
    rf"(?![-–.,:/ {GROUP_SPACES}]?[0-9])"
)
_NEXT_WORD_PATTERN = re.compile(r"[ '’]?([^\W\d_]{1,20})")


def find_grouped_numeral_end(line: str, start: int) -> int | None:
    """Return the end of the grouped numeral at `line[start]`, or None if its spaces separate numbers.

    >>> [find_grouped_numeral_end(line, 0) for line in ("12 500 TL", "100 150 TL", "11 128 GB")]
    [6, None, None]
    """
    if not (match := _GROUPED_PATTERN.match(line, start)):
        return None
    groups = re.findall("[0-9]+", match[0])
    if " " not in match[0] or any(group[0] == "0" for group in groups):
        return match.end()
    next_word = _NEXT_WORD_PATTERN.match(line, match.end())
    is_product_size = next_word and normalize_ascii(next_word[1]) in CONTEXT["size_units"]
    if is_product_size or all(_is_range(int(low), int(high)) for low, high in pairwise(groups)):
        return None
    return match.end()


def _is_range(low: int, high: int) -> bool:
    """Return whether two numbers are consecutive, or round and close, as in `100 150 lira` ("100 to 150")."""
    return high == low + 1 or (low < high <= 2 * low and low % 10 == high % 10 == 0)
