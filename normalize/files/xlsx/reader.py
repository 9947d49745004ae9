"""Reads the sheets of a workbook as tables."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

lazy import python_calamine

from tnorm.normalize.errors import InputError
from tnorm.normalize.files.formats import FilePath
from tnorm.normalize.files.header import HEADER_SEARCH_ROWS, HeaderQuery, find_header
from tnorm.normalize.files.table import Row, RowBatch, Table, format_names, group_rows, normalize_column_name
from tnorm.normalize.files.values import format_text
from tnorm.normalize.files.xlsx.archive import (
    SheetXml,
    convert_read_errors,
    find_sheet_parts,
    get_attribute,
    measure_shared_strings,
    open_archive,
    validate_expanded_size,
)
from tnorm.normalize.files.xlsx.cells import CellRange, format_column, parse_column
from tnorm.normalize.limits import MAX_SHEET_CELLS
from tnorm.normalize.util.optional_dependencies import require_module
from tnorm.normalize.util.progress import track_progress

_MAX_EXACT_INTEGER = 2**53


class _Sheet(NamedTuple):
    name: str
    cells: Any
    """A `CalamineSheet` that has at least one value."""
    column_count: int
    """Includes the columns whose only content is formulas without a value, which `cells` omits."""
    uncomputed_formulas: dict[int, str]


def read_sheets(path: FilePath, query: HeaderQuery, sheet_name: str | None = None) -> list[Table]:
    """Return each sheet that has one of the query's columns or, if none has, the first non-empty sheet."""
    tables = [_create_table(path, sheet, query) for sheet in _load_sheets(path, sheet_name)]
    if query.is_positional and len(tables) > 1:
        names = format_names([table.sheet_name for table in tables])
        raise InputError(f"{path}: a column number applies to one sheet; choose one of {names} with --sheet")
    return [table for table in tables if table.find_column(query.column_names) is not None] or tables[:1]


def read_first_sheet(path: FilePath) -> Iterator[Row]:
    """Yield the rows of the first non-empty sheet as text."""
    for sheet in islice(_load_sheets(path, None), 1):
        _create_table(path, sheet, HeaderQuery((), 0)).validate_formulas(sheet.uncomputed_formulas)
        yield from map(_format_row, _iterate_rows(sheet))


def _load_sheets(path: FilePath, sheet_name: str | None) -> Iterator[_Sheet]:
    """Yield the non-empty worksheets, or only the one named `sheet_name`."""
    require_module("python_calamine")
    with convert_read_errors(path), open_archive(path) as archive:
        # calamine would expand a member beyond its declared size, which `open_archive` checked.
        if corrupt_name := archive.testzip():
            raise ValueError(f"{corrupt_name} is corrupt")
        part_names = find_sheet_parts(archive)
        key = normalize_column_name(sheet_name or "")
        names = [name for name in part_names if not sheet_name or normalize_column_name(name) == key]
        if sheet_name and not names:
            raise InputError(f"{path}: no sheet {sheet_name!r}; the sheets are {format_names([*part_names])}")
        string_sizes, text_size = measure_shared_strings(archive), 0
        with python_calamine.CalamineWorkbook.from_path(path) as workbook:
            for name in [sheet_name] if sheet_name in names else names:
                xml = SheetXml(archive.read(part_names[name]))
                text_size += _measure_text(xml, string_sizes)
                validate_expanded_size(path, text_size)
                column_count, formulas = _inspect_sheet(path, name, xml)
                del xml  # Free it before calamine allocates the cells.
                cells = workbook.get_sheet_by_name(name, load_merged_cells=False)
                if cells.end:
                    yield _Sheet(name, cells, max(column_count, cells.end[1] + 1), formulas)


def _measure_text(xml: SheetXml, string_sizes: list[int]) -> int:
    """Return the total size of the shared strings in a sheet, where calamine copies them to each cell."""
    matches = xml.compile_pattern(rb"t=[\"']s[\"'][^>]*>\s*<v>(\d+)").finditer(xml.data)
    return sum(string_sizes[int(match[1])] for match in matches)


def _find_used_range(xml: SheetXml) -> CellRange:
    """Return the range from A1 to the last column and row with content. A format alone is not content."""
    pattern = xml.compile_pattern(rb"<c\s[^>]*?\br=[\"']([A-Z]+)(\d+)[^>]*+(?<!/)>(?!\s*</c>)")
    columns, last_row = {b"A"}, b"0"
    for match in pattern.finditer(xml.data):
        columns.add(match[1])
        last_row = match[2]
    return CellRange(0, 1, max(parse_column(letters.decode()) for letters in columns), int(last_row))


def _inspect_sheet(path: FilePath, name: str, xml: SheetXml) -> tuple[int, dict[int, str]]:
    """Enforce `MAX_SHEET_CELLS`. Return the column count, and each column's last formula without a value."""
    used_range = _find_used_range(xml)
    if (used_range.last_column + 1) * used_range.last_row > MAX_SHEET_CELLS:
        cause = f"its values span {used_range}, over the limit of {MAX_SHEET_CELLS:,} cells"
        raise InputError(f"{path}, sheet {name!r}: {cause}; delete any stray value, or save it as CSV")
    formulas = {}
    pattern = xml.compile_pattern(rb"<f\b[^>]*?(?:/>|>[^<]*</f>)\s*(<v\s*/>|<v></v>)?\s*</c>")
    for match in pattern.finditer(xml.data):
        cell_tag = xml.data[xml.data.rfind(b"<", 0, match.start()) : match.start()]
        if not (match[1] and get_attribute(cell_tag, b"t") == "str"):  # That is the computed value "".
            cell = CellRange.parse_reference(get_attribute(cell_tag, b"r"))
            formulas[cell.first_column] = f"{format_column(cell.first_column)}{cell.first_row}"
    return used_range.last_column + 1, formulas


def _create_table(path: FilePath, sheet: _Sheet, query: HeaderQuery) -> Table:
    rows = _iterate_rows(sheet)
    head = list(islice(rows, HEADER_SEARCH_ROWS + (query.row_number or 0)))
    _, header, preamble = find_header(list(map(_format_row, head)), query)
    data_rows = chain((row for row in head if row.number > header.number), rows)
    data_rows_with_progress = track_progress(data_rows, f"{path}: {sheet.name}", sheet.cells.height)
    batches = (RowBatch(group, None) for group in group_rows(data_rows_with_progress, len(header.cells)))
    formulas = {
        column_index: reference
        for column_index, reference in sheet.uncomputed_formulas.items()
        if CellRange.parse_reference(reference).first_row >= header.number
    }
    return Table(path, "xlsx", header, batches, preamble, sheet_name=sheet.name, uncomputed_formulas=formulas)


def _iterate_rows(sheet: _Sheet) -> Iterator[Row]:
    """Yield the rows from the first that has a value. Each has `column_count` cells, from column A."""
    first_row_index, first_column_index = sheet.cells.start
    left_padding = [None] * first_column_index
    right_padding = [None] * (sheet.column_count - first_column_index - sheet.cells.width)
    rows = enumerate(sheet.cells.iter_rows(preserve_errors=True, empty_as_none=True), 1)
    for number, values in islice(rows, first_row_index, None):
        converted = [
            value if value is None or type(value) is str else _convert_value(value) for value in values
        ]
        yield Row(number, left_padding + converted + right_padding)


def _convert_value(value: Any) -> Any:
    """Excel stores every number as a float, so restore the integers. An error such as #N/A becomes text."""
    if type(value) is float:
        return int(value) if value.is_integer() and abs(value) <= _MAX_EXACT_INTEGER else value
    return value.value if isinstance(value, python_calamine.CellError) else value


def _format_row(row: Row) -> Row:
    return Row(row.number, list(map(format_text, row.cells)))
