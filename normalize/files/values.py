"""Converts the typed values of JSON, xlsx and Parquet cells to text and to JSON."""

import json
from datetime import date, time, timedelta
from decimal import Decimal
from json.encoder import encode_basestring
from math import isinf
from typing import Any
from uuid import UUID

CellValue = str | float | None
"""The value of an added cell. None is an empty cell."""

FRACTION_DIGITS = 4
"""The precision of an added number."""


class UnsupportedValueError(ValueError):
    """The output format cannot represent a value. The message describes the value."""


def is_missing(value: object) -> bool:
    """Return whether `value` is null or NaN."""
    return value is None or value != value


def format_text(value: Any) -> str:
    """Return `value` as text: a missing value is "", a date is ISO 8601, and a nested value is JSON.

    >>> [format_text(value) for value in (None, 7, True, date(2024, 3, 5), {"a": [1]})]
    ['', '7', 'true', '2024-03-05', '{"a": [1]}']
    """
    if isinstance(value, str):
        return value
    if is_missing(value):
        return ""
    if isinstance(value, (bool, dict, list)):
        return json.dumps(value, ensure_ascii=False, default=format_text)
    if isinstance(value, (int, float, Decimal, date, time, timedelta, UUID)):
        return str(value)
    raise UnsupportedValueError("binary data" if isinstance(value, bytes) else f"a {type(value).__name__}")


def format_json_value(value: Any) -> str:
    """Return `value` as JSON. NaN is null, and a value of a type that JSON lacks is a string.

    >>> [format_json_value(value) for value in ("ç", float("nan"), Decimal("1.10"), date(2024, 3, 5))]
    ['"ç"', 'null', '1.10', '"2024-03-05"']
    """
    if isinstance(value, str):
        return encode_basestring(value)
    if is_missing(value):
        return "null"
    if isinstance(value, float) and isinf(value):
        raise UnsupportedValueError("an infinite number")
    if isinstance(value, dict):
        items = (f"{encode_basestring(key)}: {format_json_value(item)}" for key, item in value.items())
        return f"{{{', '.join(items)}}}"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(format_json_value, value))}]"
    text = format_text(value)
    return text if isinstance(value, (int, float, Decimal)) else encode_basestring(text)
