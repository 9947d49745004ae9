"""Adds columns to the XML of an existing sheet, and leaves the rest of it byte for byte as it is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from zipfile import ZipFile

from tnorm.normalize.files.table import Table
from tnorm.normalize.files.xlsx.archive import SheetXml, find_related_parts, get_attribute, set_attribute
from tnorm.normalize.files.xlsx.cells import (
    MAX_COLUMN_COUNT,
    CellRange,
    escape_text,
    format_column,
    parse_column,
)

_TABLE_TAG_PATTERN = re.compile(rb"<([\w.-]+:|)table\s[^>]*>")
_FILTER_TAG_PATTERN = re.compile(rb"<(?:[\w.-]+:)?autoFilter\s[^>]*>")
_TABLE_COLUMNS_PATTERN = re.compile(
    rb"(<(?:[\w.-]+:)?tableColumns\b[^>]*>)(.*)(?=</[^>]*tableColumns>)", re.S
)
_TABLE_COLUMN_TAG_PATTERN = re.compile(rb"<(?:[\w.-]+:)?tableColumn\s[^>]*>")
# An optional hint of the columns that a row uses, which the added cells would make wrong.
_SPANS_ATTRIBUTE_PATTERN = re.compile(rb"\sspans=[\"'][^\"']*[\"']")
_ROW_NUMBER_PATTERN = re.compile(rb"\sr=[\"'](\d+)")


@dataclass
class AddedColumns:
    """The columns to add to the sheet of `table`."""

    table: Table
    names: Sequence[str]
    contents_by_row: dict[int, Sequence[str]] = field(default_factory=dict)
    """By row number, the result of `format_cell_content` for each added column."""


class SheetEditor:
    """Inserts `columns` to the right of every value, merged range and Excel table of a sheet."""

    def __init__(self, archive: ZipFile, part_name: str, columns: AddedColumns) -> None:
        self._xml = xml = SheetXml(archive.read(part_name))
        self._columns = columns
        self._cell_pattern = xml.compile_pattern(rb"(<c\b[^>]*?)(?:/>|>.*?</c>)")
        self._last_cell_pattern = xml.compile_pattern(rb'<c r="([A-Z]+)\d[^>]*+>(?:.*</c>)?')
        self._data_end = xml.data.rindex(xml.add_prefix(b"</sheetData>"))
        table_part_names = find_related_parts(archive, part_name, "table").values()
        excel_tables = {name: archive.read(name) for name in table_part_names}
        self._first_column = self._find_last_column(list(excel_tables.values())) + 1
        self._last_column = self._first_column + len(columns.names) - 1
        if self._last_column >= MAX_COLUMN_COUNT:
            cause = (
                f"the results do not fit in Excel's {MAX_COLUMN_COUNT:,} columns; write a CSV file instead"
            )
            raise columns.table.create_error(0, cause)
        self._letters = list(map(format_column, range(self._first_column, self._last_column + 1)))
        self.table_parts = {name: self._extend_excel_table(data) for name, data in excel_tables.items()}
        """The new XML of the sheet's Excel tables, by part name."""

    def iterate_chunks(self) -> Iterator[bytes]:
        """Yield the new XML of the sheet."""
        data, end_tag = self._xml.data, self._xml.add_prefix(b"</row>")
        offset = data.index(self._xml.add_prefix(b"<sheetData"))
        yield self._xml.compile_pattern(rb"<dimension\s[^>]*>").sub(self._extend_dimension, data[:offset])
        number = 0
        for match in self._xml.compile_pattern(rb"<row\b[^>]*>").finditer(data, offset, self._data_end):
            number_match = _ROW_NUMBER_PATTERN.search(match[0])
            number = int(number_match[1]) if number_match else number + 1
            if contents := self._columns.contents_by_row.get(number):
                end = data.index(end_tag, match.end())
                cells = self._insert_cells(data[match.end() : end], number, contents)
                yield data[offset : match.start()] + _SPANS_ATTRIBUTE_PATTERN.sub(b"", match[0]) + cells
                offset = end
        yield data[offset : self._data_end]
        yield _FILTER_TAG_PATTERN.sub(self._extend_filter, data[self._data_end :])

    def _find_last_column(self, excel_tables: list[bytes]) -> int:
        merge_pattern = self._xml.compile_pattern(rb"<mergeCell\s[^>]*>")
        merged_ranges = map(_parse_range, merge_pattern.findall(self._xml.data, self._data_end))
        row_numbers = self._columns.contents_by_row
        first_row, last_row = min(row_numbers, default=0), max(row_numbers, default=0)
        ranges = [
            *(
                merged
                for merged in merged_ranges
                if merged.last_row >= first_row and merged.first_row <= last_row
            ),
            *(_parse_range(match[0]) for data in excel_tables if (match := _TABLE_TAG_PATTERN.search(data))),
        ]
        return max([len(self._columns.table.header.cells) - 1, *(cells.last_column for cells in ranges)])

    def _insert_cells(self, row_xml: bytes, number: int, contents: Sequence[str]) -> bytes:
        """Return a row's content with the added cells. One that replaces an empty cell keeps its style."""
        last_cell = self._last_cell_pattern.fullmatch(row_xml, row_xml.rfind(b"<%bc " % self._xml.prefix))
        is_header = number == self._columns.table.header.number
        if last_cell and not is_header and parse_column(last_cell[1].decode()) < self._first_column:
            cells = zip(self._letters, contents, strict=True)
            added_xml = "".join(
                [f'<c r="{letters}{number}"{content}' for letters, content in cells if content]
            )
            return row_xml + self._xml.add_prefix(added_xml.encode())
        cells_by_column: dict[int, bytes] = {}
        column, end, header_style = -1, 0, ""
        for match in self._cell_pattern.finditer(row_xml):
            reference = get_attribute(match[1], b"r")
            column = CellRange.parse_reference(reference).first_column if reference else column + 1
            cells_by_column[column], end = match[0], match.end()
            if is_header and column < self._first_column:
                header_style = get_attribute(match[1], b"s")
        for column, content in enumerate(contents, self._first_column):
            if content:
                style = get_attribute(cells_by_column.get(column, b""), b"s") or header_style
                attributes = f'r="{format_column(column)}{number}"' + (f' s="{style}"' if style else "")
                cells_by_column[column] = self._xml.add_prefix(f"<c {attributes}{content}".encode())
        return b"".join(cell for _, cell in sorted(cells_by_column.items())) + row_xml[end:]

    def _is_adjacent(self, cells: CellRange) -> bool:
        """Return whether `cells` starts at the header, and ends just before the added columns."""
        return (cells.first_row, cells.last_column + 1) == (
            self._columns.table.header.number,
            self._first_column,
        )

    def _extend_range(self, tag: bytes) -> bytes:
        cells = _parse_range(tag)
        return set_attribute(
            tag, b"ref", cells._replace(last_column=max(cells.last_column, self._last_column))
        )

    def _extend_dimension(self, match: re.Match[bytes]) -> bytes:
        return self._extend_range(match[0])

    def _extend_filter(self, match: re.Match[bytes]) -> bytes:
        """Extend an AutoFilter, because sorting by it would otherwise not move the results."""
        return self._extend_range(match[0]) if self._is_adjacent(_parse_range(match[0])) else match[0]

    def _extend_excel_table(self, data: bytes) -> bytes:
        """Add the columns to an adjacent Excel table, unless a query defines its columns."""
        table_tag, columns = _TABLE_TAG_PATTERN.search(data), _TABLE_COLUMNS_PATTERN.search(data)
        if not table_tag or not columns or not self._is_adjacent(cells := _parse_range(table_tag[0])):
            return data
        if get_attribute(table_tag[0], b"totalsRowCount") == "1":
            self._columns.contents_by_row.pop(cells.last_row, None)
        is_query = get_attribute(table_tag[0], b"tableType") not in ("", "worksheet")
        if is_query or get_attribute(table_tag[0], b"headerRowCount") == "0":
            return data
        ids = [int(get_attribute(tag, b"id")) for tag in _TABLE_COLUMN_TAG_PATTERN.findall(columns[2])]
        added_tags = "".join(
            f'<{table_tag[1].decode()}tableColumn id="{column_id}" name="{_escape_attribute(name)}"/>'
            for column_id, name in enumerate(self._columns.names, max(ids) + 1)
        )
        columns_tag = set_attribute(columns[1], b"count", len(ids) + len(self._columns.names))
        data = data.replace(columns[0], columns_tag + columns[2] + added_tags.encode())
        return _FILTER_TAG_PATTERN.sub(
            self._extend_filter, data.replace(table_tag[0], self._extend_range(table_tag[0]))
        )


def _parse_range(tag: bytes) -> CellRange:
    return CellRange.parse_reference(get_attribute(tag, b"ref"))


def _escape_attribute(text: str) -> str:
    return escape_text(text).replace('"', "&quot;").replace("\n", "_x000a_").replace("\t", "_x0009_")
