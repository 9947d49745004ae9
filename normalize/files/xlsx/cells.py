"""Cell references, and the XML of a cell."""

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple, Self

from tnorm.normalize.files.values import UnsupportedValueError, format_text, is_missing

# Excel's limits.
MAX_ROW_COUNT = 1_048_576
MAX_COLUMN_COUNT = 16_384
_MAX_CELL_LENGTH = 32_767  # In UTF-16 code units.
_MAX_INTEGER = 10**15

DATE_STYLE, DATETIME_STYLE, TIME_STYLE = 1, 2, 3
"""Indexes into the styles of a new workbook."""

_EPOCH = datetime(1899, 12, 30)
_MIN_DATE = date(1900, 3, 1)  # Excel counts a February 29 in 1900, so earlier serial numbers are ambiguous.
_REFERENCE_PATTERN = re.compile(r"\$?([A-Z]+)\$?(\d+)")
# Excel escapes the characters that XML cannot contain in the form _x001B_, and so also that form itself.
_SPECIAL_CHARACTER_PATTERN = re.compile(
    "[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)"
)


@cache
def format_column(column_index: int) -> str:
    """Return the letters of a 0-based column.

    >>> format_column(0), format_column(26), parse_column("XFD")
    ('A', 'AA', 16383)
    """
    quotient, remainder = divmod(column_index, 26)
    return (format_column(quotient - 1) if quotient else "") + chr(ord("A") + remainder)


@cache
def parse_column(letters: str) -> int:
    """Return the 0-based index of a column."""
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(letters[::-1])) - 1


class CellRange(NamedTuple):
    """An inclusive range, with 0-based column indexes and 1-based row numbers."""

    first_column: int
    first_row: int
    last_column: int
    last_row: int

    @classmethod
    def parse_reference(cls, reference: str) -> Self:
        corners = _REFERENCE_PATTERN.findall(reference) or [("A", "0")]
        (first_letters, first_row), (last_letters, last_row) = corners[0], corners[-1]
        return cls(parse_column(first_letters), int(first_row), parse_column(last_letters), int(last_row))

    def __str__(self) -> str:
        first_letters, last_letters = format_column(self.first_column), format_column(self.last_column)
        return f"{first_letters}{self.first_row}:{last_letters}{self.last_row}"


def escape_text(text: str) -> str:
    """Escape `text` as the content of an element."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")
    if text.isprintable() and "_x" not in text:
        return text
    return _SPECIAL_CHARACTER_PATTERN.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def format_cell_content(value: Any) -> str:
    """Return the XML of a cell after `<c r="A1"`, or "" for an empty cell.

    Text is never a formula. A number or a date that Excel cannot hold exactly is written as text.

    >>> format_cell_content(0.5)
    '><v>0.5</v></c>'
    """
    if not isinstance(value, str):
        if is_missing(value):
            return ""
        if content := _format_typed_content(value):
            return content
        value = format_text(value)
    if len(value) * 2 > _MAX_CELL_LENGTH and len(value.encode("utf-16-le", "replace")) > _MAX_CELL_LENGTH * 2:
        raise UnsupportedValueError(
            f"a long text, but an xlsx cell is limited to {_MAX_CELL_LENGTH:,} characters"
        )
    return value and f' t="inlineStr"><is><t xml:space="preserve">{escape_text(value)}</t></is></c>'


def _format_typed_content(value: object) -> str | None:
    if isinstance(value, bool):
        return f' t="b"><v>{value:d}</v></c>'
    if isinstance(value, (int, float, Decimal)):
        is_exact = not isinstance(value, Decimal) or Decimal(f"{float(value):.15g}") == value
        return f"><v>{value}</v></c>" if is_exact and -_MAX_INTEGER < value < _MAX_INTEGER else None
    if isinstance(value, datetime | time) and (value.tzinfo or value.microsecond % 1000):
        return None
    if isinstance(value, datetime):
        moment, style = value, DATETIME_STYLE
    elif isinstance(value, date):
        moment, style = datetime.combine(value, time()), DATE_STYLE
    elif isinstance(value, time):
        moment, style = datetime.combine(_EPOCH, value), TIME_STYLE
    else:
        return None
    if style != TIME_STYLE and moment.date() < _MIN_DATE:
        return None
    return f' s="{style}"><v>{(moment - _EPOCH) / timedelta(days=1)}</v></c>'
