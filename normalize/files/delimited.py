"""Parses and formats CSV and TSV.

Each row keeps its source text in `Row.raw`, so the original cells are written back with their original
quoting and spacing.
"""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from tnorm.normalize.files.formats import TSV_EXTENSIONS, FilePath, get_extension
from tnorm.normalize.files.header import HEADER_SEARCH_ROWS, HeaderMatch, HeaderQuery, find_header
from tnorm.normalize.files.table import Row, RowBatch, Table, group_rows, validate_column_count
from tnorm.normalize.files.text import create_line_error
from tnorm.normalize.limits import MAX_COLUMNS, MAX_LINE

SEPARATOR_DIRECTIVE_PATTERN = re.compile(r'"?sep=([,;\t|])"?[,;\t|]*\s*', re.IGNORECASE)
"""Matches the first line with which Excel is told a file's separator."""

# The separators to try, in order of preference.
_TSV_SEPARATORS = "\t;,|"
_CSV_SEPARATORS = ",;\t|"
# Without a header, a comma in every row may also be punctuation or a decimal mark.
_HEADERLESS_SEPARATORS = "\t;|,"

_FORMULA_PATTERN = re.compile(
    r"""
    \s*+
    (?: =
      | [+-] (?![\d.,\s]*$)     # A sign, unless the cell is only a sign or a number.
      | @ (?: [^\w\s]           # An @ that does not start a user mention,
            | [\w.]++[-+*/&=^|] # or a mention followed by an operator,
            | .*\w\(            # a function call
            | [^|]*+\|.*!       # or a DDE link.
          )
    )
    """,
    re.DOTALL | re.VERBOSE,
)
"""Matches the start of a cell that a spreadsheet would evaluate."""


def read_table(
    path: FilePath,
    head: list[str],
    remaining_lines: Iterator[str],
    first_line_number: int,
    query: HeaderQuery,
) -> Table:
    """Parse `head` and `remaining_lines` with the separator that gives the best header in `head`."""
    directive = SEPARATOR_DIRECTIVE_PATTERN.fullmatch(head[0])
    directive_rows = [Row(first_line_number, [], head[0])] if directive else []
    head, first_line_number = head[len(directive_rows) :], first_line_number + len(directive_rows)
    separators = _TSV_SEPARATORS if get_extension(path) in TSV_EXTENSIONS else _CSV_SEPARATORS
    matches = {
        separator: find_header(_parse_head(head, separator, first_line_number, query), query)
        for separator in (directive[1] if directive else separators)
    }
    separator = _select_separator(matches)
    _, header, preamble = matches[separator]
    column_count = len(header.cells)
    validate_column_count(path, column_count)
    first_data_line_number = _get_last_line_number(header) + 1 if header.number else first_line_number
    rows = parse_rows(
        path,
        chain(head[max(0, first_data_line_number - first_line_number) :], remaining_lines),
        separator,
        column_count=column_count,
        first_line_number=first_data_line_number,
        skip_initial_space=separator != "\t" and any(cell.startswith(" ") for cell in header.cells[1:]),
    )
    batches = (_create_batch(path, group, column_count) for group in group_rows(rows, column_count))
    return Table(path, "delimited", header, batches, [*directive_rows, *preamble], separator=separator)


def _select_separator(matches: dict[str, HeaderMatch]) -> str:
    """Return the separator whose header has the best score. The first one wins a tie."""
    separator = max(matches, key=lambda separator: matches[separator].score)
    score, header, _ = matches[separator]
    if header.number or len(header.cells) == 1:
        return separator
    return min(
        (other for other in matches if matches[other].score == score), key=_HEADERLESS_SEPARATORS.index
    )


def _parse_head(head: list[str], separator: str, first_line_number: int, query: HeaderQuery) -> list[Row]:
    """Return the rows in which the header is searched for. There is at least one."""
    rows = []
    nonblank_count = 0
    for row in parse_rows("", head or ["\n"], separator, first_line_number=first_line_number):
        rows.append(row)
        nonblank_count += bool(row.raw.strip())
        if nonblank_count >= HEADER_SEARCH_ROWS and row.number >= (query.row_number or 0):
            break
    return rows


def _create_batch(path: FilePath, rows: list[Row], column_count: int) -> RowBatch:
    """Raise `InputError` for a row that has text beyond the last column."""
    for number, cells, _ in rows:
        if len(cells) > column_count and any(cell.strip() for cell in cells[column_count:]):
            cause = f"{len(cells)} cells, but the header has {column_count}"
            raise create_line_error(path, number, f"{cause}; quote any cell that contains the separator")
    return RowBatch(rows)


def _get_last_line_number(row: Row) -> int:
    """Return the number of the last line of `row`. A quoted cell may span several lines."""
    terminator = "\r" if row.raw.endswith("\r") else "\n"
    return row.number + row.raw.rstrip("\r\n").count(terminator)


def parse_rows(
    path: FilePath,
    lines: Iterable[str],
    separator: str,
    *,
    column_count: int = 0,
    first_line_number: int = 1,
    skip_initial_space: bool = False,
) -> Iterator[Row]:
    """Parse `lines` into rows. `column_count` is 0 if it is unknown.

    A line with invalid quoting is split at every separator, and its quotation marks are literal text. In CSV
    with a known `column_count`, it raises `InputError` if a quotation mark is unpaired or the count differs.
    """
    csv.field_size_limit(max(MAX_LINE, csv.field_size_limit()))
    source = iter(lines)
    pushed_back_lines: deque[str] = deque()
    line_number = first_line_number

    def read_line() -> str:
        return pushed_back_lines.popleft() if pushed_back_lines else next(source, "")

    while line := read_line():
        cells, row_lines = line.rstrip("\r\n").split(separator, MAX_COLUMNS), [line]
        if '"' in line:
            quoted_cells, consumed_lines = _parse_quoted_row(
                chain([line], iter(read_line, "")), separator, skip_initial_space
            )
            if quoted_cells is not None and not _spans_tsv_rows(consumed_lines, separator, column_count):
                cells, row_lines = quoted_cells, consumed_lines
            elif column_count and separator != "\t" and (line.count('"') % 2 or len(cells) != column_count):
                cause = "a quoted cell is not closed, or has text after its closing quote"
                raise create_line_error(path, line_number, cause)
            else:
                pushed_back_lines.extendleft(reversed(consumed_lines[1:]))
        if skip_initial_space:
            cells = [cell.lstrip(" ") for cell in cells]
        yield Row(line_number, cells, "".join(row_lines))
        line_number += len(row_lines)


def _parse_quoted_row(
    lines: Iterator[str], separator: str, skip_initial_space: bool
) -> tuple[list[str] | None, list[str]]:
    """Return the cells of the next row, or None if its quoting is invalid, and the lines consumed."""
    consumed_lines: list[str] = []

    def record_lines() -> Iterator[str]:
        for line in lines:
            consumed_lines.append(line)
            yield line

    reader = csv.reader(record_lines(), delimiter=separator, skipinitialspace=skip_initial_space, strict=True)
    try:
        return next(reader), consumed_lines
    except csv.Error:
        return None, consumed_lines


def _spans_tsv_rows(lines: list[str], separator: str, column_count: int) -> bool:
    """Return whether the first and last of `lines`, which parsed as one quoted row, are complete TSV rows.

    In unquoted TSV, literal quotation marks in two different rows can look like one multi-line cell.
    """
    if separator != "\t" or len(lines) == 1:
        return False
    tab_count = column_count - 1 if column_count else lines[0].count("\t")
    return tab_count > 0 and lines[0].count("\t") == tab_count == lines[-1].count("\t")


def escape_formula(text: str) -> str:
    """Prefix `text` with an apostrophe if a spreadsheet would evaluate it as a formula.

    >>> [escape_formula(text) for text in ("=1+1", "@SUM(A1)", "@ayse çok güzel", "-5")]
    ["'=1+1", "'@SUM(A1)", '@ayse çok güzel', '-5']
    """
    return "'" + text if _FORMULA_PATTERN.match(text) else text


def quote_cell(cell: str, separator: str, escape_quotes: bool = True) -> str:
    """Quote `cell` if it contains `separator`, a line break or, with `escape_quotes`, a quotation mark."""
    if separator in cell or "\n" in cell or "\r" in cell or (escape_quotes and '"' in cell):
        return '"' + cell.replace('"', '""') + '"'
    return cell


def join(cells: Iterable[str], separator: str) -> str:
    """Format `cells` as one row without a line terminator, with formulas escaped."""
    return separator.join([quote_cell(escape_formula(cell), separator) for cell in cells])


def append_cells(row: Row, cells: Iterable[str], separator: str, column_count: int) -> str:
    """Return the source text of `row`, without its terminator, with `cells` after the last column."""
    text = row.raw.rstrip("\r\n")
    # Unquoted TSV stays unquoted. A row is quoted if it has a quotation mark that is not part of a value.
    escape_quotes = separator != "\t" or ('"' in text and text != separator.join(row.cells))
    if len(row.cells) > column_count:
        text = text.rsplit(separator, len(row.cells) - column_count)[0]  # Drop trailing blank cells.
    else:
        text += separator * (column_count - len(row.cells))
    for cell in cells:
        text += separator + quote_cell(cell, separator, escape_quotes)
    return text
