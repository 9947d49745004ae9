"""Writes xlsx: either a copy of the input workbook with added columns, or a new workbook."""

from collections.abc import Iterable, Sequence
from io import TextIOWrapper
from itertools import batched
from typing import IO, cast
from zipfile import ZIP_DEFLATED, ZipFile

from tnorm.normalize.errors import InputError
from tnorm.normalize.files.formats import FilePath
from tnorm.normalize.files.table import Batch, Row, Table
from tnorm.normalize.files.writers.base import AddedColumn, ResultColumns, TableWriter, resolve_name_conflicts
from tnorm.normalize.files.xlsx.archive import convert_read_errors, find_sheet_parts, open_archive
from tnorm.normalize.files.xlsx.cells import (
    MAX_COLUMN_COUNT,
    MAX_ROW_COUNT,
    format_cell_content,
    format_column,
)
from tnorm.normalize.files.xlsx.editor import AddedColumns, SheetEditor
from tnorm.normalize.files.xlsx.template import SHEET_END, SHEET_PART_NAME, SHEET_START, STATIC_PARTS
from tnorm.normalize.limits import MAX_WORKBOOK_BYTES
from tnorm.normalize.util.batching import BATCH_SIZE

_COMPRESSION_LEVEL = 3
"""On reviews, this takes half the time of zlib's default, and the file is about a tenth larger."""


def _create_archive(stream: TextIOWrapper) -> ZipFile:
    return ZipFile(cast(IO[bytes], stream.buffer), "w", ZIP_DEFLATED, compresslevel=_COMPRESSION_LEVEL)


def _write_part(archive: ZipFile, name: str, chunks: Iterable[bytes]) -> None:
    with archive.open(name, "w") as part:
        part.writelines(map(b"".join, batched(chunks, BATCH_SIZE, strict=False)))


class WorkbookCopier(TableWriter):
    """Adds the results to the sheets of one workbook, and copies its other parts unchanged."""

    format_name = "xlsx"

    def __init__(self, stream: TextIOWrapper, path: FilePath) -> None:
        super().__init__(stream)
        self._path = path
        self._sheets: list[AddedColumns] = []
        with convert_read_errors(path):
            self._source = self.enter_context(open_archive(path))
        if any(name.startswith("_xmlsignatures/") for name in self._source.namelist()):
            raise InputError(f"{path}: its digital signature would become invalid; write a CSV file instead")

    def begin_table(self, table: Table, added_columns: Sequence[AddedColumn]) -> None:
        self.added_columns = resolve_name_conflicts(table, added_columns)
        self._sheets.append(sheet := AddedColumns(table, self.added_names))
        if number := table.header.number:
            contents = table.convert_values([number] * len(sheet.names), "", sheet.names, format_cell_content)
            sheet.contents_by_row[number] = contents

    def write_batch(self, table: Table, batch: Batch, results: ResultColumns) -> None:
        columns = [
            table.convert_values(batch.row_numbers, name, values, format_cell_content)
            for name, values in zip(self.added_names, results, strict=True)
        ]
        rows = zip(batch.row_numbers, zip(*columns, strict=True), strict=True)
        self._sheets[-1].contents_by_row.update(row for row in rows if any(row[1]))

    def finish_output(self) -> None:
        new_parts: dict[str, Iterable[bytes]] = {}
        with convert_read_errors(self._path):
            part_names = find_sheet_parts(self._source)
            for sheet in self._sheets:
                part_name = part_names[sheet.table.sheet_name]
                editor = SheetEditor(self._source, part_name, sheet)
                new_parts[part_name] = editor.iterate_chunks()
                new_parts |= {name: [data] for name, data in editor.table_parts.items()}
        with _create_archive(self.stream) as archive:
            for name in dict.fromkeys(self._source.namelist()):
                _write_part(archive, name, new_parts.get(name) or [self._source.read(name)])


class NewWorkbookWriter(TableWriter):
    """Streams the values of the tables to the only sheet of a new workbook."""

    format_name = "xlsx"

    def __init__(self, stream: TextIOWrapper) -> None:
        super().__init__(stream)
        archive = self.enter_context(_create_archive(stream))
        for name, xml in STATIC_PARTS.items():
            _write_part(archive, name, [xml.encode()])
        self._sheet = self.enter_context(archive.open(SHEET_PART_NAME, "w"))
        self._byte_count = self._sheet.write(SHEET_START.encode())
        self._row_count = 0

    def write_header(self, table: Table) -> None:
        if len(table.header.cells) + len(self.added_columns) > MAX_COLUMN_COUNT:
            cause = f"a sheet is limited to {MAX_COLUMN_COUNT:,} columns; write a CSV file instead"
            raise table.create_error(table.header.number, cause)
        header = Row(table.header.number, [*table.header.cells, *self.added_names])
        for number, cells, _ in [] if table.is_headerless else [*table.preamble, header]:
            if cells:  # A `sep=` line has no cells.
                contents = table.convert_values([number] * len(cells), "", cells, format_cell_content)
                self._write_rows(table, [number], [[content] for content in contents])

    def write_batch(self, table: Table, batch: Batch, results: ResultColumns) -> None:
        columns = self.convert_columns(table, batch, results, format_cell_content)
        self._write_rows(table, batch.row_numbers, columns)

    def finish_output(self) -> None:
        self._sheet.write(SHEET_END.encode())

    def _write_rows(self, table: Table, source_numbers: Sequence[int], columns: list[list[str]]) -> None:
        """Append rows, given as columns of cell contents."""
        if self._row_count + len(source_numbers) > MAX_ROW_COUNT:
            cause = f"a sheet is limited to {MAX_ROW_COUNT:,} rows; write a CSV file instead"
            raise table.create_error(source_numbers[MAX_ROW_COUNT - self._row_count], cause)
        numbers = list(map(str, range(self._row_count + 1, self._row_count + len(source_numbers) + 1)))
        cell_columns = [
            [
                content and f'<c r="{letters}{n}"{content}'
                for n, content in zip(numbers, contents, strict=True)
            ]
            for letters, contents in zip(map(format_column, range(len(columns))), columns, strict=True)
        ]
        rows = zip(numbers, map("".join, zip(*cell_columns, strict=True)), strict=True)
        xml = "".join([f'<row r="{number}">{cells}</row>' for number, cells in rows])
        self._row_count += len(numbers)
        self._byte_count += self._sheet.write(xml.encode())
        if self._byte_count > MAX_WORKBOOK_BYTES:
            cause = f"a workbook is limited to {MAX_WORKBOOK_BYTES // 10**6:,} MB; write a CSV file instead"
            raise table.create_error(source_numbers[-1], cause)
