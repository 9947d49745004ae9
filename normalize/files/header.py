"""Finds the header among the leading rows of a CSV file or a sheet.

A row that contains a requested column name is not always the header: `tweet` may be a value of the column
`type`, and a glossary may list the column names. Such a row is accepted only if nothing suggests that it is
data. Otherwise the first row of the table is returned, so the column lookup fails and names `--header-row`.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tnorm.normalize.files.table import (
    TEXT_COLUMNS,
    Row,
    generate_column_name,
    is_column_number,
    normalize_column_name,
)

HEADER_SEARCH_ROWS = 100
"""The header must be among this many leading non-blank rows, unless its row number is given."""

_MAX_COLUMN_NAME_LENGTH = 999
"""A longer cell is not normalized, which bounds the time of the search."""
_NUMERIC_PATTERN = re.compile(r"\s*[-+%$€₺]?\d[\d.,:/ T-]*+%?\s*")  # A number, a date or a time.
_YEAR_PATTERN = re.compile(r"\s*(?:19|20)\d\d\s*")


class HeaderQuery(NamedTuple):
    """What identifies the header."""

    column_names: Sequence[str]
    """Column names or numbers. The header contains at least one of the names."""
    row_number: int | None = None
    """The header's row number, 0 if there is no header, or None to detect it."""

    @property
    def is_positional(self) -> bool:
        return bool(self.column_names) and all(map(is_column_number, self.column_names))


class HeaderMatch(NamedTuple):
    """The header of a list of rows. Scores are comparable between different parses of one file."""

    score: tuple[int, ...]
    header: Row
    preamble: Sequence[Row]


def find_header(rows: Sequence[Row], query: HeaderQuery) -> HeaderMatch:
    """Return the header among `rows`, whose cells are strings. Without one, the names are generated."""
    widths = Counter(len(row.cells) for row in rows if row.nonblank_cell_count)
    if query.row_number:
        row = next((row for row in rows if row.number == query.row_number), Row(query.row_number, [""]))
        has_name = bool(_find_named_cells(row, set(map(normalize_column_name, query.column_names))))
        preamble = [other for other in rows if other.number < row.number]
        return HeaderMatch((has_name, row.nonblank_cell_count > 1, widths[len(row.cells)]), row, preamble)
    if query.row_number is None:
        names = TEXT_COLUMNS if query.is_positional else query.column_names
        score, index = _detect_header(rows, names, widths)
        if query.is_positional:
            is_header = _is_unnamed_header(rows, index)
        else:  # If the row has a name but no score for it, then it is data, and the table has no header.
            is_header = not _find_named_cells(rows[index], set(map(normalize_column_name, names)))
        if score[0] or is_header:
            return HeaderMatch(score, rows[index], rows[:index])
    [(width, count)] = widths.most_common(1) or [(1, 0)]
    header = Row(0, list(map(generate_column_name, range(width))))
    return HeaderMatch((False, width > 1 and count * 2 > widths.total(), True, count), header, ())


def _detect_header(
    rows: Sequence[Row], names: Sequence[str], widths: Counter[int]
) -> tuple[tuple[int, ...], int]:
    """Return the score and the index of the most likely header.

    That is the first row that contains one of `names` and is not data. A multi-column row of the table's
    usual width takes precedence, because a title may also equal a column name. If there is none, it is the
    first row of the usual width with at most one blank cell.
    """
    keys = set(map(normalize_column_name, names))
    is_explicit = tuple(names) != TEXT_COLUMNS
    counts = [row.nonblank_cell_count for row in rows]
    full_count = max(counts)

    def score_row(index: int, row: Row) -> tuple[int, ...]:
        same_width_count = widths[len(row.cells)]
        is_table_row = counts[index] > 1 and same_width_count * 2 >= widths.total()
        if (named_cells := _find_named_cells(row, keys)) and not _is_data(
            rows, index, named_cells, is_explicit
        ):
            return True, is_table_row, -index, same_width_count
        # The cap stops a full data row from outscoring a header that has one unnamed column.
        capped_count = min(counts[index], max(min(len(row.cells), full_count) - 1, 2))
        return False, is_table_row, counts[index] > 0, same_width_count, capped_count, -index

    return max((score_row(index, row), index) for index, row in enumerate(rows))


def _find_named_cells(row: Row, keys: set[str]) -> list[int]:
    return [
        index
        for index, cell in enumerate(row.cells)
        if 0 < len(cell) <= _MAX_COLUMN_NAME_LENGTH and normalize_column_name(cell) in keys
    ]


def _is_data(rows: Sequence[Row], index: int, named_cells: list[int], is_explicit: bool) -> bool:
    """Return whether `rows[index]`, which has column names at `named_cells`, may be a data row.

    It may if an earlier row could be the header of the same table. `is_explicit` means that the user gave
    the name, which outweighs weak evidence.
    """
    row = rows[index]
    if _labels_numeric_column(rows, index) and not _has_numeric_cell(row):
        return False
    is_numeric = _has_numeric_cell(row, named_cells)
    if is_numeric and not is_explicit:
        return True
    for earlier_row in reversed(rows[:index]):
        count = earlier_row.nonblank_cell_count
        if not count and not is_numeric:
            break  # A blank row separates a title from the table.
        # A table's index column may have no name.
        is_wide_enough = count >= max(row.nonblank_cell_count - is_numeric, 2 if is_explicit else 1)
        is_same_table = is_wide_enough and len(earlier_row.cells) == len(row.cells)
        if is_same_table and _has_only_names(earlier_row) and _is_filled(earlier_row, named_cells[0]):
            return True
    return False


def _is_filled(row: Row, cell_index: int) -> bool:
    return cell_index < len(row.cells) and bool(row.cells[cell_index].strip())


def _has_numeric_cell(row: Row, ignored_indexes: Sequence[int] = ()) -> bool:
    """Return whether `row` has a number or a date. A year does not count, because it may name a column."""
    return any(
        _NUMERIC_PATTERN.fullmatch(cell) and not _YEAR_PATTERN.fullmatch(cell)
        for index, cell in enumerate(row.cells)
        if index not in ignored_indexes
    )


def _has_only_names(row: Row) -> bool:
    """Return whether every cell could be a column name, unlike `7` or the `Tarih:` of a report's title."""
    return not any(
        _NUMERIC_PATTERN.fullmatch(cell) or ":" in cell.removeprefix("Unnamed:") for cell in row.cells
    )


def _labels_numeric_column(rows: Sequence[Row], index: int) -> bool:
    """Return whether `rows[index]` has text in a column that has only numbers or dates below it."""
    for column_index, cell in enumerate(rows[index].cells):
        if cell.strip() and not _NUMERIC_PATTERN.fullmatch(cell):
            below = (row.cells[column_index] for row in rows[index + 1 :] if _is_filled(row, column_index))
            if _NUMERIC_PATTERN.fullmatch(next(below, "")) and all(map(_NUMERIC_PATTERN.fullmatch, below)):
                return True
    return False


def _is_unnamed_header(rows: Sequence[Row], index: int) -> bool:
    """Return whether `rows[index]` is a header although it has none of the default column names."""
    row = rows[index]
    is_pandas_default = len(row.cells) > 1 and row.cells == list(map(str, range(len(row.cells))))
    return is_pandas_default or (not _has_numeric_cell(row) and _labels_numeric_column(rows, index))
