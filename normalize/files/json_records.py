"""Reads JSON Lines and JSON arrays of objects as tables. The nested fields are columns with dotted names."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import chain, count
from math import isfinite
from typing import Any

from tnorm.normalize.errors import InputError
from tnorm.normalize.files.formats import FilePath, TableFormat
from tnorm.normalize.files.table import Row, Table, group_rows, normalize_column_name
from tnorm.normalize.files.text import create_line_error, get_display_name
from tnorm.normalize.limits import MAX_LINE

type Record = dict[str, Any]
type KeyPath = tuple[str, ...]

_MAX_PATH_LENGTH = 10
_MAX_FLOAT_DIGITS = 17
_MAX_INDENTATION_LENGTH = 100
_FORMAT_HINT = "expected an array of {…} objects, or one object per line"
_WHITESPACE_PATTERN = re.compile(r"\s*")
_PARSE_ERRORS = (ValueError, ArithmeticError, RecursionError)

_normalize_key = lru_cache(maxsize=4096)(normalize_column_name)


def _parse_float(text: str) -> float | Decimal:
    """Return a `Decimal` if a float would lose digits."""
    value = float(text)
    is_short = len(text) <= _MAX_FLOAT_DIGITS or len(Decimal(text).as_tuple().digits) <= _MAX_FLOAT_DIGITS
    return value if is_short and isfinite(value) else Decimal(text)


_DECODER = json.JSONDecoder(parse_float=_parse_float, strict=False)


@dataclass(frozen=True)
class RecordBatch:
    """A `Batch` of JSON objects. The only cell of each row is its object, which is empty for a blank line."""

    rows: list[Row]
    key_paths: list[KeyPath]

    @cached_property
    def row_numbers(self) -> list[int]:
        return [row.number for row in self.rows]

    @cached_property
    def records(self) -> list[Record]:
        return [row.cells[0] for row in self.rows]

    def get_column(self, column_index: int) -> list[Any]:
        values: list[Any] = self.records
        for key in self.key_paths[column_index]:
            values = [_get_field(value, key) for value in values]
        return values

    def is_blank(self, row_index: int) -> bool:
        return not self.records[row_index]


def _get_field(record: object, key: str) -> Any:
    """Return the value of `key`, which a record may spell differently, as in `Text` for `text`."""
    if not isinstance(record, dict):
        return None
    if key in record:
        return record[key]
    name = _normalize_key(key)
    return next((value for other_key, value in record.items() if _normalize_key(other_key) == name), None)


def read_table(path: FilePath, table_format: TableFormat, rows: Iterator[Row]) -> Table | None:
    """Return a table whose columns are the keys in the first batch, or None if there are no rows."""
    groups = group_rows(rows, column_count=1)
    if not (first_group := next(groups, None)):
        return None
    key_paths = sorted(_find_key_paths(row.cells[0] for row in first_group), key=lambda keys: len(keys) > 1)
    header = Row(0, [keys[0] for keys in key_paths if len(keys) == 1])
    batches = (RecordBatch(group, key_paths) for group in chain([first_group], groups))
    nested_names = [".".join(keys) for keys in key_paths if len(keys) > 1]
    return Table(path, table_format, header, batches, nested_names=nested_names)


def _find_key_paths(records: Iterable[Record]) -> list[KeyPath]:
    """Return the path of each column, in order of first occurrence.

    Paths with the same normalized name are one column, unless they occur together in a record.
    """
    names: dict[KeyPath, str] = {}
    colliding_names: set[str] = set()
    for key_paths in dict.fromkeys(tuple(_iterate_key_paths(record)) for record in records):
        names |= {keys: ".".join(map(_normalize_key, keys)) for keys in key_paths if keys not in names}
        name_counts = Counter(names[keys] for keys in key_paths)
        colliding_names.update(name for name, name_count in name_counts.items() if name_count > 1)
    first_paths: dict[KeyPath | str, KeyPath] = {}
    for keys, name in names.items():
        first_paths.setdefault(keys if name in colliding_names else name, keys)
    return list(first_paths.values())


def _iterate_key_paths(record: Record, prefix: KeyPath = ()) -> Iterator[KeyPath]:
    for key, value in record.items():
        yield (keys := (*prefix, key))
        if isinstance(value, dict) and len(keys) < _MAX_PATH_LENGTH:
            yield from _iterate_key_paths(value, keys)


def parse_lines(path: FilePath, lines: Iterable[str], first_line_number: int) -> Iterator[Row]:
    """Parse JSON Lines."""
    for number, line in enumerate(lines, first_line_number):
        try:
            record = {} if line.isspace() else _DECODER.decode(line)
        except _PARSE_ERRORS as error:
            raise create_line_error(path, number, f"{_describe_error(error)}; {_FORMAT_HINT}") from None
        if not isinstance(record, dict):
            raise create_line_error(path, number, f"not a JSON object; {_FORMAT_HINT}")
        yield Row(number, [record], line)


def parse_array(path: FilePath, blocks: Iterator[str]) -> Iterator[Row]:
    """Parse an array of objects incrementally. The source text of a row starts with its indentation."""
    scanner = _Scanner(blocks)
    scanner.read_character()  # The opening bracket.
    delimiter = scanner.read_character() if scanner.peek_character() == "]" else ","
    for number in count(1):
        try:
            if delimiter == "]" and not scanner.peek_character():
                return
            if delimiter != ",":
                raise ValueError("text after the array" if delimiter == "]" else "expected , or ]")
            if scanner.peek_character() != "{":
                raise ValueError("not an object")
            record, source_text = scanner.read_object()
        except InputError:
            raise
        except _PARSE_ERRORS as error:
            cause = f"{_describe_error(error)}; {_FORMAT_HINT}"
            raise InputError(f"{get_display_name(path)}, record {number}: {cause}") from None
        yield Row(number, [record], source_text)
        delimiter = scanner.read_character()


def _describe_error(error: Exception) -> str:
    cause = "nested too deeply" if isinstance(error, RecursionError) else getattr(error, "msg", error)
    return f"invalid JSON ({cause})"


class _Scanner:
    """Reads JSON from blocks of text, and holds only the unread part in memory."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self._blocks = blocks
        self._text = ""
        self._start = self._offset = 0  # `_text[_start:_offset]` is the whitespace that was skipped last.

    def peek_character(self) -> str:
        """Skip whitespace, and return the next character, or "" at the end."""
        while True:
            match = _WHITESPACE_PATTERN.match(self._text, self._offset)
            assert match
            self._offset = match.end()
            if self._offset < len(self._text) or not self._extend_text():
                return self._text[self._offset : self._offset + 1]

    def read_character(self) -> str:
        character = self.peek_character()
        self._start = self._offset = self._offset + len(character)
        return character

    def read_object(self) -> tuple[Record, str]:
        """Return the object at the offset, and its source text with the whitespace before it."""
        while True:
            try:
                record, end = _DECODER.raw_decode(self._text, self._offset)
            except json.JSONDecodeError as error:
                if len(self._text) - self._offset > MAX_LINE:
                    raise ValueError(f"{error.msg} within the limit of {MAX_LINE:,} characters") from None
                if not self._extend_text():
                    raise
            else:
                source_text, self._start, self._offset = self._text[self._start : end], end, end
                return record, source_text

    def _extend_text(self) -> bool:
        """At least double the unread text, so that retries take linear time. Return False at the end."""
        indentation = self._text[self._start : self._offset][-_MAX_INDENTATION_LENGTH:]
        chunks = [indentation, self._text[self._offset :]]
        added_length = 0
        for block in self._blocks:
            chunks.append(block)
            added_length += len(block)
            if added_length > len(chunks[1]):
                break
        self._text, self._start, self._offset = "".join(chunks), 0, len(indentation)
        return added_length > 0
