"""The format-independent representation of a table, with column lookup."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from tnorm.normalize.errors import InputError
from tnorm.normalize.files.formats import FilePath, TableFormat
from tnorm.normalize.files.text import get_display_name
from tnorm.normalize.files.values import CellValue as CellValue
from tnorm.normalize.files.values import UnsupportedValueError, format_text
from tnorm.normalize.limits import MAX_COLUMNS
from tnorm.normalize.util.batching import BATCH_SIZE
from tnorm.variants.casing import lower

TEXT_COLUMNS = ("text", "metin", "yorum", "review", "comment", "tweet", "sentence", "cümle")
"""The default names of the text column."""

_MAX_BATCH_CHARACTERS = 1 << 20
_MAX_DISPLAYED_LENGTH = 40
_MAX_DISPLAYED_COLUMNS = 30
_COLUMN_NAME_TRANSLATION = str.maketrans("çğıöşü_-", "cgiosu  ", "\ufeff\u200b\N{COMBINING DOT ABOVE}")
_COLUMN_NUMBER_PATTERN = re.compile(r"[1-9][0-9]{0,2}")  # Four digits are more likely a year.
_ROW_UNITS = {"xlsx": "row", "parquet": "row", "json": "record"}


class Row(NamedTuple):
    """One row of a table."""

    number: int
    """The 1-based number of the row's first line in a text file, and otherwise of the row."""
    cells: list[Any]
    """Strings, except below the header of a sheet. A row may have fewer cells than the header."""
    raw: str = ""
    """The source text with its line terminator. Empty for a row of a sheet."""

    @property
    def nonblank_cell_count(self) -> int:
        return sum(bool(cell.strip()) if isinstance(cell, str) else cell is not None for cell in self.cells)


class Batch(Protocol):
    """Consecutive rows of a table. A column is extracted only when it is requested."""

    @property
    def row_numbers(self) -> Sequence[int]: ...

    def get_column(self, column_index: int) -> list[Any]:
        """Return the value of each row in the column `Table.column_names[column_index]`."""

    def is_blank(self, row_index: int) -> bool:
        """Return whether the row is only spacing in the file, and so gets no results."""


@dataclass(frozen=True)
class RowBatch:
    """A `Batch` of rows that are lists of cells."""

    rows: list[Row]
    missing_value: str | None = ""
    """The value of a cell that a short row omits."""

    @cached_property
    def row_numbers(self) -> Sequence[int]:
        return [row.number for row in self.rows]

    def get_column(self, column_index: int) -> list[Any]:
        missing = self.missing_value
        return [cells[column_index] if column_index < len(cells) else missing for _, cells, _ in self.rows]

    def is_blank(self, row_index: int) -> bool:
        return not self.rows[row_index].nonblank_cell_count


def group_rows(rows: Iterable[Row], column_count: int) -> Iterator[list[Row]]:
    """Yield lists of `BATCH_SIZE` rows, or fewer if the rows are long or the table is wide."""
    group: list[Row] = []
    size = 0
    for row in rows:
        group.append(row)
        size += len(row.raw) + column_count
        if size >= _MAX_BATCH_CHARACTERS or len(group) == BATCH_SIZE:
            yield group
            group, size = [], 0
    if group:
        yield group


@dataclass(frozen=True)
class Table:
    """The contents of one file or one sheet."""

    path: FilePath
    format: TableFormat
    header: Row
    """The column names. Its number is 0 if they are not a row of the file."""
    batches: Iterator[Batch]
    """The rows below the header, iterable once."""
    preamble: Sequence[Row] = ()
    """The rows above the header, such as a title."""
    is_preamble_optional: bool = False
    """Whether a format without title rows may omit `preamble`, because the user gave the header's row."""
    separator: str = ""
    sheet_name: str = ""
    nested_names: Sequence[str] = ()
    """The dotted paths of the fields inside the columns."""
    uncomputed_formulas: Mapping[int, str] = field(default_factory=dict)
    """By column index, the reference of a cell that has a formula but no stored value."""

    @property
    def display_name(self) -> str:
        """The name of the file and sheet, for use in messages."""
        name = get_display_name(self.path)
        return f"{name}, sheet {self.sheet_name!r}" if self.sheet_name else name

    @property
    def is_headerless(self) -> bool:
        """Whether the columns have only numbers, and the names in `header` are generated."""
        return self.format in ("delimited", "xlsx") and not self.header.number

    @cached_property
    def column_names(self) -> list[str]:
        """The names in the header, followed by `nested_names`."""
        return [*self.header.cells, *self.nested_names]

    @cached_property
    def normalized_names(self) -> list[str]:
        """`column_names`, normalized by `normalize_column_name`."""
        return list(map(normalize_column_name, self.column_names))

    def create_error(self, row_number: int, cause: str) -> InputError:
        """Return an error whose message names the table, `row_number` unless it is 0, and the cause."""
        location = f", {_ROW_UNITS.get(self.format, 'line')} {row_number}" if row_number else ""
        return InputError(f"{self.display_name}{location}: {cause}")

    def find_column(self, names: Sequence[str]) -> int | None:
        """Return the column index of the first of `names` that is a column's name or number, or None.

        Names are compared by `normalize_column_name`. If several columns match, an exact match is required.
        """
        for name in names:
            key = normalize_column_name(name)
            indexes = [index for index, other_key in enumerate(self.normalized_names) if other_key == key]
            if len(indexes) > 1:
                indexes = [index for index in indexes if self.column_names[index] == name] or indexes
            if len(indexes) > 1:
                cause = f"{len(indexes)} columns are named {name!r}; rename one, or choose one by its number"
                raise self.create_error(self.header.number, cause)
            if indexes:
                return indexes[0]
            if is_column_number(name) and int(name) <= len(self.header.cells):
                return int(name) - 1
        return None

    def require_column(self, names: Sequence[str], option: str = "--column") -> int:
        """Like `find_column`, but raise an `InputError` that lists the columns and suggests `option`."""
        index = self.find_column(names)
        if index is None:
            hint = f" (choose one with {option})" if len(names) > 1 else ""
            cause = f"no column {names[0]!r}; the columns are {format_names(self.column_names)}{hint}"
            raise self.create_error(self.header.number, cause + self._format_header_hint(names))
        self.validate_formulas([index])
        return index

    def select_text_column(self, name: str | None) -> int:
        """Return the index of `name` or, by default, of `text` or the only one of `TEXT_COLUMNS`."""
        if name:
            return self.require_column([name])
        index = self.require_column(TEXT_COLUMNS)
        if self.normalized_names[index] != TEXT_COLUMNS[0]:
            keys = set(map(normalize_column_name, TEXT_COLUMNS))
            names = [name for name in self.column_names if normalize_column_name(name) in keys]
            if len(names) > 1:
                cause = f"the text may be in any of {format_names(names)}; choose with --column"
                raise self.create_error(self.header.number, cause)
        return index

    def validate_formulas(self, column_indexes: Iterable[int]) -> None:
        """Raise `InputError` if one of the columns has a formula whose value is not stored in the file."""
        for index in column_indexes:
            if reference := self.uncomputed_formulas.get(index):
                hint = "open the workbook in a spreadsheet and save it"
                raise self.create_error(0, f"the formula in {reference} has no stored value; {hint}")

    def extract_texts(self, batch: Batch, column_index: int) -> list[str]:
        """Return a column of `batch` as text. A nested or binary value raises `InputError`."""
        values = batch.get_column(column_index)
        if all(type(value) is str for value in values):
            return values
        return self.convert_values(batch.row_numbers, self.column_names[column_index], values, _format_scalar)

    def convert_values[T](
        self, row_numbers: Iterable[int], column_name: str, values: Iterable[Any], convert: Callable[[Any], T]
    ) -> list[T]:
        """Apply `convert` to a column's `values`, and re-raise `UnsupportedValueError` as `InputError`."""
        results: list[T] = []
        try:
            results.extend(map(convert, values))
        except UnsupportedValueError as error:
            cause = f"the column {truncate_text(column_name)!r} has {error}"
            raise self.create_error(list(row_numbers)[len(results)], cause) from None
        return results

    def _format_header_hint(self, names: Sequence[str]) -> str:
        """Suggest `--header-row` if a row other than the header contains one of `names`."""
        batch = next(self.batches, None) if self.format in ("delimited", "xlsx") else None
        keys = set(map(normalize_column_name, names))
        for row in (*self.preamble, *batch.rows) if isinstance(batch, RowBatch) else ():
            if any(isinstance(cell, str) and normalize_column_name(cell) in keys for cell in row.cells):
                return f"; if the header is in row {row.number}, pass --header-row {row.number}"
        return ""


def _format_scalar(value: object) -> str:
    if isinstance(value, dict) and value and all(map(str.isdigit, value)):
        raise UnsupportedValueError('all rows in one object; in pandas, use to_json(orient="records")')
    if isinstance(value, dict):
        hint = f"choose one of its fields ({format_names(list(value))}) with --column COLUMN.FIELD"
        raise UnsupportedValueError(f"an object, not text; {hint}")
    if isinstance(value, list):
        raise UnsupportedValueError("an array, not text")
    return format_text(value)


def validate_column_count(path: FilePath, column_count: int) -> None:
    if column_count > MAX_COLUMNS:
        raise InputError(f"{get_display_name(path)}: more than the limit of {MAX_COLUMNS:,} columns")


def is_column_number(name: str) -> bool:
    """Return whether `name` is a 1-based column number."""
    return bool(_COLUMN_NUMBER_PATTERN.fullmatch(name))


def generate_column_name(column_index: int) -> str:
    """Return the name of a column that has none in the file."""
    return f"column_{column_index + 1}"


def normalize_column_name(cell: str) -> str:
    """Return the comparison key of a column name or label, ignoring case, diacritics and word separators.

    >>> [normalize_column_name(cell) for cell in (" YORUM_İÇERİĞİ ", "TITLE", "Nötr.")]
    ['yorum icerigi', 'title', 'notr']
    """
    text = lower(unicodedata.normalize("NFKC", cell)).translate(_COLUMN_NAME_TRANSLATION)
    return " ".join(text.strip('" .:*\r\n\t').split())


def format_names(names: Sequence[str]) -> str:
    """List the first non-blank `names` in quotes, for use in messages."""
    names = [name for name in names if name.strip()]
    listed_names = ", ".join(repr(truncate_text(name)) for name in names[:_MAX_DISPLAYED_COLUMNS])
    omitted_count = len(names) - _MAX_DISPLAYED_COLUMNS
    return f"{listed_names} and {omitted_count:,} more" if omitted_count > 0 else listed_names


def truncate_text(text: str) -> str:
    """Shorten `text` to at most `_MAX_DISPLAYED_LENGTH` characters, for use in messages."""
    return text if len(text) <= _MAX_DISPLAYED_LENGTH else text[: _MAX_DISPLAYED_LENGTH - 1] + "…"
