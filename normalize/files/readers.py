"""Selects the reader for a file's format, and reads tables with a header or lists without one."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from io import StringIO
from itertools import chain

from tnorm.normalize.errors import InputError
from tnorm.normalize.files.formats import (
    DELIMITED_EXTENSIONS,
    FilePath,
    get_extension,
    get_table_format,
    validate_extension,
)
from tnorm.normalize.files.header import HEADER_SEARCH_ROWS, HeaderQuery
from tnorm.normalize.files.table import TEXT_COLUMNS, Row, RowBatch, Table, group_rows, normalize_column_name
from tnorm.normalize.files.text import get_display_name, read_line_batches, read_text_blocks, split_lines
lazy from tnorm.normalize.files import delimited, json_records, parquet
lazy from tnorm.normalize.files.xlsx import reader as xlsx

_JSON_OBJECT_START_PATTERN = re.compile(r'\s*\{\s*"')
_JSON_ARRAY_START_PATTERN = re.compile(r'\s*\[\s*(?:\{\s*["}]|\]\s*\Z)')
_COMMENT_LINE_PATTERN = re.compile(r'^[" ]*#(?:[ \t].*)?\r?$', re.MULTILINE)
_MAX_HEAD_CHARACTERS = 1_000_000
_MAX_HEAD_BLANK_LINES = 1000


def read_tables(
    path: FilePath,
    column_names: Sequence[str],
    encoding: str | None = None,
    *,
    header_row: int | None = None,
    sheet: str | None = None,
    allow_plain_text: bool = False,
) -> Iterator[Table]:
    """Yield the table in a file, or one table per sheet of a workbook. An empty file yields none.

    The header is the row that contains one of `column_names`, unless `header_row` gives its number, or is 0
    for a file without a header. `sheet` selects one sheet. With `allow_plain_text`, a file that has neither
    a header nor a table extension is read as plain text.
    """
    table_format, query = get_table_format(path), HeaderQuery(column_names, header_row)
    if table_format == "xlsx":
        tables = xlsx.read_sheets(path, query, sheet)
    elif sheet:
        raise InputError(f"{get_display_name(path)}: --sheet applies only to a workbook")
    elif table_format == "parquet":
        tables = [parquet.read_table(path)]
    else:
        table = _read_text_table(path, query, encoding, allow_plain_text and not table_format)
        tables = [table] if table else []
    for table in tables:
        if header_row is not None and table.format not in ("delimited", "xlsx"):
            raise table.create_error(0, "--header-row applies only to CSV, TSV and xlsx")
        yield replace(table, is_preamble_optional=bool(header_row))


def _read_text_table(
    path: FilePath, query: HeaderQuery, encoding: str | None, allow_plain_text: bool
) -> Table | None:
    """Read JSON, JSON Lines, CSV or TSV. The content distinguishes them, because a pipe has no extension."""
    is_json = get_table_format(path) in ("json", "jsonl")
    blocks = read_text_blocks(path, encoding)
    first_block = next(blocks, "")
    blocks = chain([first_block], blocks)
    if first_block.lstrip().startswith("[") if is_json else _JSON_ARRAY_START_PATTERN.match(first_block):
        return json_records.read_table(path, "json", json_records.parse_array(path, blocks))
    lines = split_lines(path, blocks)
    head, first_line_number = _read_head(lines, query.row_number or 0)
    if not head:
        return None
    if is_json or _JSON_OBJECT_START_PATTERN.match(next(line for line in head if not line.isspace())):
        rows = json_records.parse_lines(path, chain(head, lines), first_line_number)
        return json_records.read_table(path, "jsonl", rows)
    table = delimited.read_table(path, head, lines, first_line_number, query)
    if allow_plain_text and query.row_number is None and not _has_header(table, query.column_names):
        return create_text_table(path, chain(head, lines))
    return table


def _read_head(lines: Iterator[str], min_line_number: int) -> tuple[list[str], int]:
    """Consume the leading lines in which the header is searched for. Return them and the first one's number.

    The list is empty if every line is blank. Leading blank lines beyond `_MAX_HEAD_BLANK_LINES` are dropped.
    """
    leading_lines: deque[str] = deque(maxlen=_MAX_HEAD_BLANK_LINES)
    line_number = 0
    for line in lines:
        line_number += 1
        leading_lines.append(line)
        if not line.isspace():
            break
    else:
        return [], 0
    head, first_line_number = list(leading_lines), line_number - len(leading_lines) + 1
    character_count, nonblank_count, blank_count = len(line), 1, 0
    while line_number < min_line_number or (
        nonblank_count < HEADER_SEARCH_ROWS
        and blank_count < _MAX_HEAD_BLANK_LINES
        and character_count < _MAX_HEAD_CHARACTERS
    ):
        if not (line := next(lines, "")):
            break
        head.append(line)
        line_number, character_count = line_number + 1, character_count + len(line)
        nonblank_count, blank_count = nonblank_count + (not line.isspace()), blank_count + line.isspace()
    return head, first_line_number


def _has_header(table: Table, column_names: Sequence[str]) -> bool:
    """Return whether the detected header has several columns, one of which is in `column_names`.

    A comma-separated header must be the first non-blank row, because a line of plain text such as
    `yorum, bence gereksiz` also matches.
    """
    is_first_row = not any(row.nonblank_cell_count for row in table.preamble)
    return (
        table.find_column(column_names) is not None
        and table.header.nonblank_cell_count > 1
        and (is_first_row or table.separator != ",")
    )


def create_text_table(path: FilePath, lines: Iterable[str]) -> Table:
    """Wrap `lines` of plain text as a table with the single column `text`."""
    rows = (Row(number, [line.rstrip("\r\n")], line) for number, line in enumerate(lines, 1))
    return Table(path, "text", Row(0, [TEXT_COLUMNS[0]]), map(RowBatch, group_rows(rows, column_count=1)))


def read_rows(path: FilePath, encoding: str | None = None) -> Iterator[Row]:
    """Yield the rows of a file whose header is optional, such as a lexicon, with whitespace stripped.

    Empty rows and trailing empty cells are dropped. A comment row (`# …`) is joined into one cell.
    """
    validate_extension(path, "a word list or lexicon", (".txt", *DELIMITED_EXTENSIONS, ".xlsx"))
    rows = xlsx.read_first_sheet(path) if get_table_format(path) == "xlsx" else _parse_list(path, encoding)
    for number, cells, raw in rows:
        cells = list(map(str.strip, cells))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield Row(number, [" ".join(cells)] if is_comment(cells[0]) else cells, raw)


def _parse_list(path: FilePath, encoding: str | None) -> Iterator[Row]:
    text = "".join(map("".join, read_line_batches(path, encoding)))
    lines = StringIO(text, newline="\n" if "\n" in text else "\r")
    if directive := delimited.SEPARATOR_DIRECTIVE_PATTERN.fullmatch(lines.readline()):
        return delimited.parse_rows(path, lines, directive[1], first_line_number=2)
    lines.seek(0)
    return delimited.parse_rows(path, lines, _detect_list_separator(path, text))


def _detect_list_separator(path: FilePath, text: str) -> str:
    """Return the first of tab, semicolon and, in a `.csv` file, comma that occurs outside the comments."""
    text = _COMMENT_LINE_PATTERN.sub("", text.replace("\r", "\n"))
    if "\t" not in text:
        for separator in ";," if get_extension(path) == ".csv" else ";":
            # The separator must follow a word or a closing quote, because emoticons also contain it.
            if separator in text and re.search(rf'[\w"] *{separator}', text):
                return separator
    return "\t"


def skip_header(rows: list[Row], is_header: Callable[[str, str], bool]) -> list[Row]:
    """Return `rows` without the header row, if there is one, and without the non-comment rows above it.

    Only the first row with at least two cells can be the header. `is_header` receives its first two cells,
    normalized by `normalize_column_name`.
    """
    index = next((index for index, row in enumerate(rows) if len(row.cells) > 1), None)
    if index is None or not is_header(*map(normalize_column_name, rows[index].cells[:2])):
        return rows
    return [row for row in rows[:index] if is_comment(row.cells[0])] + rows[index + 1 :]


def is_comment(cell: str) -> bool:
    """Return whether the first word of `cell` is `#`. A hashtag such as `#tag` is not a comment."""
    return "#" in cell and cell.split(maxsplit=1)[0] == "#"
