"""Writes CSV and TSV."""

from collections.abc import Sequence
from io import TextIOWrapper

from tnorm.normalize.files.delimited import append_cells, escape_formula, join, quote_cell
from tnorm.normalize.files.formats import TSV_EXTENSIONS, get_extension
from tnorm.normalize.files.table import Batch, CellValue, Row, RowBatch, Table
from tnorm.normalize.files.text import BOM
from tnorm.normalize.files.values import FRACTION_DIGITS, format_text
from tnorm.normalize.files.writers.base import ResultColumns, TableWriter


class DelimitedWriter(TableWriter):
    """Copies the source text of rows that already have the output's separator, and formats the others."""

    format_name = "CSV or TSV"

    def __init__(self, stream: TextIOWrapper, first_table: Table, extension: str) -> None:
        super().__init__(stream)
        self._separator = _select_separator(first_table, extension)
        self._default_terminator = _get_line_terminator(first_table.header) or "\n"
        # In locales where Excel separates cells with semicolons, "." is the thousands separator.
        self._decimal_mark = "," if extension == ".csv" and self._separator == ";" else "."
        if extension == ".csv":
            stream.write(BOM)  # Excel reads a CSV file as UTF-8 only if it has a BOM.

    def write_header(self, table: Table) -> None:
        is_copied = table.separator == self._separator
        for row in table.preamble:
            if is_copied:
                self.stream.write(row.raw)
            elif row.cells:  # A `sep=` line has no cells.
                self.stream.write(join(row.cells, self._separator) + self._default_terminator)
        if table.is_headerless:
            return
        if is_copied:
            names = map(escape_formula, self.added_names)
            text = append_cells(table.header, names, self._separator, len(table.header.cells))
        else:
            text = join([*table.header.cells, *self.added_names], self._separator)
        self.stream.write(text + self._default_terminator)

    def write_batch(self, table: Table, batch: Batch, results: ResultColumns) -> None:
        added_columns = [list(map(self._format_result, values)) for values in results]
        if table.separator == self._separator and isinstance(batch, RowBatch):
            lines = self._append_to_rows(batch.rows, added_columns, len(table.header.cells))
        else:
            columns = self.convert_columns(table, batch, (), self._format_cell)
            columns += ([quote_cell(cell, self._separator) for cell in cells] for cells in added_columns)
            lines = [
                self._separator.join(row) + self._default_terminator for row in zip(*columns, strict=True)
            ]
        self.stream.write("".join(lines))

    def _append_to_rows(self, rows: list[Row], columns: Sequence[list[str]], column_count: int) -> list[str]:
        lines = []
        for row, cells in zip(rows, zip(*columns, strict=True), strict=True):
            if row.raw.strip(" \r\n"):
                text = append_cells(row, cells, self._separator, column_count)
            else:
                text = row.raw.rstrip("\r\n")
            lines.append(text + (_get_line_terminator(row) or self._default_terminator))
        return lines

    def _format_result(self, value: CellValue) -> str:
        if isinstance(value, float):
            return f"{value:.{FRACTION_DIGITS}f}".replace(".", self._decimal_mark)
        return escape_formula(value) if value else ""

    def _format_cell(self, value: object) -> str:
        text = escape_formula(value) if isinstance(value, str) else format_text(value)
        return quote_cell(text, self._separator)


def _select_separator(table: Table, extension: str) -> str:
    if extension in TSV_EXTENSIONS:
        return "\t"
    if extension == ".csv" and table.separator == "\t":
        is_tab_separated_csv = get_extension(table.path) == ".csv" and len(table.header.cells) > 1
        return "\t" if is_tab_separated_csv else ","
    return table.separator or ","


def _get_line_terminator(row: Row) -> str:
    return row.raw[len(row.raw.rstrip("\r\n")) :]
