"""Writes JSON Lines and JSON arrays, and converts JSON to the formats that have a fixed set of columns."""

import re
from collections.abc import Callable, Iterator, Sequence
from io import TextIOWrapper

from tnorm.normalize.files.json_records import Record, RecordBatch
from tnorm.normalize.files.table import Batch, Row, RowBatch, Table, group_rows, validate_column_count
from tnorm.normalize.files.values import format_json_value
from tnorm.normalize.files.writers.base import (
    AddedColumn,
    ResultColumns,
    Spool,
    TableWriter,
    create_field_names,
    find_data_rows,
)

_STRING_OR_LINE_BREAK_PATTERN = re.compile(r'("(?:[^"\\]|\\.)*+")|[\r\n]\s*', re.DOTALL)


class JsonWriter(TableWriter):
    """Appends keys to the source text of JSON records, so numbers and escapes are not reformatted."""

    format_name = "JSON"

    def __init__(self, stream: TextIOWrapper, is_array: bool) -> None:
        super().__init__(stream)
        self._is_array = is_array
        self._array_delimiter = "["

    def validate_next_table(self, first_table: Table, table: Table) -> None:
        """Records need not have the same keys."""

    def write_batch(self, table: Table, batch: Batch, results: ResultColumns) -> None:
        if isinstance(batch, RecordBatch):
            texts = list(self._append_keys(table, batch, results))
        else:
            names = create_field_names(table, self.added_names, self.format_name)
            members = _format_members(names, self.convert_columns(table, batch, results, format_json_value))
            texts = [f"{{{members[index]}}}\n" for index in find_data_rows(table, batch)]
        if not self._is_array:
            self.stream.write("".join(map(_format_line, texts) if table.format == "json" else texts))
        elif items := [text.rstrip() for text in texts if not text.isspace()]:
            items = [item if item[0] in "\r\n" else "\n" + item for item in items]
            self.stream.write(self._array_delimiter + ",".join(items))
            self._array_delimiter = ","

    def finish_output(self) -> None:
        if self._is_array:
            self.stream.write("[]\n" if self._array_delimiter == "[" else "\n]\n")

    def _append_keys(self, table: Table, batch: RecordBatch, results: ResultColumns) -> Iterator[str]:
        names = self.added_names
        added_members = _format_members(names, [list(map(format_json_value, values)) for values in results])
        for (number, [record], text), members in zip(batch.rows, added_members, strict=True):
            terminator = "\r\n" if text.endswith("\r\n") else "\n"
            if text.isspace():
                yield text.rstrip("\r\n") + terminator
                continue
            if not record.keys().isdisjoint(names):
                key = next(name for name in names if name in record)
                raise table.create_error(number, f"the key {key!r} would be overwritten; rename it")
            unclosed_object = text.rstrip()[:-1].rstrip()
            yield f"{unclosed_object}{', ' if record else ''}{members}}}{terminator}"


def _format_members(names: Sequence[str], columns: Sequence[Sequence[str]]) -> list[str]:
    """Return `"name": value, …` for each row of `columns`, whose values are JSON."""
    template = ", ".join(format_json_value(name).replace("%", "%%") + ": %s" for name in names)
    return [template % row for row in zip(*columns, strict=True)]


def _format_line(text: str) -> str:
    """Return the source text of a record on one line."""
    text = text.strip()
    if "\n" in text or "\r" in text:
        text = _STRING_OR_LINE_BREAK_PATTERN.sub(
            lambda match: (match[1] or " ").replace("\n", r"\n").replace("\r", r"\r"), text
        )
    return text + "\n"


class RecordFlattener(TableWriter):
    """Passes JSON records to another writer, as one table with a column for every key of any record."""

    def __init__(self, stream: TextIOWrapper, create_writer: Callable[[], TableWriter]) -> None:
        super().__init__(stream)
        self._create_writer = create_writer
        self._tables: list[Table] = []
        self._keys: dict[str, object] = {}
        self._spool: Spool[tuple[int, list[tuple[int, Record]], ResultColumns]] = Spool(self)

    def begin_table(self, table: Table, added_columns: Sequence[AddedColumn]) -> None:
        self._tables.append(table)
        self.added_columns = self.added_columns or added_columns

    def write_batch(self, table: Table, batch: Batch, results: ResultColumns) -> None:
        if not isinstance(batch, RecordBatch):
            raise table.create_error(0, "not JSON, but the first file is; process them separately")
        indexes = [index for index, row in enumerate(batch.rows) if not row.raw.isspace()]
        for record in batch.records:
            self._keys |= dict.fromkeys(record)
        validate_column_count(table.path, len(self._keys))
        records = [(batch.row_numbers[index], batch.records[index]) for index in indexes]
        self._spool.append(
            (len(self._tables) - 1, records, [[values[i] for i in indexes] for values in results])
        )

    def finish_output(self) -> None:
        keys = list(self._keys)
        tables = [Table(table.path, table.format, Row(0, keys), iter(())) for table in self._tables]
        writer = self.enter_context(self._create_writer())
        writer.begin_table(tables[0], self.added_columns)
        for table_index, records, results in self._spool:
            rows = (Row(number, list(map(record.get, keys))) for number, record in records)
            start = 0
            for group in group_rows(rows, len(keys)):
                group_results = [values[start : start + len(group)] for values in results]
                writer.write_batch(tables[table_index], RowBatch(group, None), group_results)
                start += len(group)
        writer.finish_output()
