"""Writes Parquet, with pyarrow."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time
from io import TextIOWrapper
from types import NoneType
from typing import Any

lazy import pyarrow as pa
lazy import pyarrow.parquet as pq

from tnorm.normalize.files.parquet import ArrowBatch
from tnorm.normalize.files.table import Batch, Table
from tnorm.normalize.files.values import format_text
from tnorm.normalize.files.writers.base import (
    AddedColumn,
    ResultColumns,
    Spool,
    TableWriter,
    create_field_names,
    find_data_rows,
)
from tnorm.normalize.util.optional_dependencies import require_module

_ROW_GROUP_BYTES = 1 << 25


class _ParquetWriter(TableWriter):
    """Collects record batches into row groups."""

    format_name = "Parquet"

    def __init__(self, stream: TextIOWrapper) -> None:
        require_module("pyarrow")
        super().__init__(stream)
        self._writer: Any = None
        self._row_group: list[Any] = []
        self._row_group_bytes = 0

    def finish_output(self) -> None:
        self._write_row_group()

    def _write_arrays(self, schema: Any, arrays: list[Any], results: ResultColumns) -> None:
        """Write `arrays`, whose fields are `schema`, followed by `results`."""
        for column, values in zip(self.added_columns, results, strict=True):
            arrays.append(pa.array(values, pa.float64() if column.is_numeric else pa.string()))
            schema = schema.append(pa.field(column.name, arrays[-1].type))
        self._writer = self._writer or self.enter_context(pq.ParquetWriter(self.stream.buffer, schema))
        self._row_group.append(pa.RecordBatch.from_arrays(arrays, schema=schema))
        self._row_group_bytes += self._row_group[-1].nbytes
        if self._row_group_bytes >= _ROW_GROUP_BYTES:
            self._write_row_group()

    def _write_row_group(self) -> None:
        if any(self._row_group):
            self._writer.write_table(pa.Table.from_batches(self._row_group))
        self._row_group, self._row_group_bytes = [], 0


@contextmanager
def _convert_type_errors(table: Table) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OverflowError, UnicodeError) as error:
        raise table.create_error(0, f"cannot be written as Parquet ({error}); use another format") from None


class ParquetCopier(_ParquetWriter):
    """Streams Parquet to Parquet. The columns keep their types, nulls and metadata."""

    _schema: Any = None

    def validate_next_table(self, first_table: Table, table: Table) -> None:
        if table.format != "parquet":
            raise table.create_error(0, "not Parquet, but the first file is; process them separately")
        super().validate_next_table(first_table, table)

    def write_batch(self, table: Table, batch: Batch, results: ResultColumns) -> None:
        assert isinstance(batch, ArrowBatch)
        self._schema = self._schema or batch.data.schema
        if batch.data.schema.types != self._schema.types:
            raise table.create_error(
                0, "its column types differ from the first file's; process them separately"
            )
        with _convert_type_errors(table):
            self._write_arrays(self._schema, batch.data.columns, results)


class ParquetConverter(_ParquetWriter):
    """Writes other formats as Parquet. A column's type depends on all its values, so the rows are spooled.

    A column whose values have different types, such as numbers and text, is written as text.
    """

    def __init__(self, stream: TextIOWrapper) -> None:
        super().__init__(stream)
        self._spool: Spool[tuple[list[list[Any]], ResultColumns]] = Spool(self)
        self._names: list[str] = []
        self._types: list[Any] = []

    def begin_table(self, table: Table, added_columns: Sequence[AddedColumn]) -> None:
        super().begin_table(table, added_columns)
        names = create_field_names(table, self.added_names, self.format_name)[: len(table.header.cells)]
        self._names, self._types = self._names or names, self._types or [pa.null()] * len(names)

    def write_batch(self, table: Table, batch: Batch, results: ResultColumns) -> None:
        columns: list[Any] = [*map(batch.get_column, range(len(self._names))), *results]
        if len(indexes := find_data_rows(table, batch)) < len(batch.row_numbers):
            columns = [[values[index] for index in indexes] for values in columns]
        self._types = list(map(_widen_type, self._types, columns, strict=False))
        self._spool.append((columns[: len(self._names)], columns[len(self._names) :]))

    def finish_output(self) -> None:
        assert self.first_table
        types = [pa.string() if pa.types.is_null(data_type) else data_type for data_type in self._types]
        schema = pa.schema(zip(self._names, types, strict=True))
        with _convert_type_errors(self.first_table):
            self._write_arrays(
                schema, [pa.array([], data_type) for data_type in types], [[] for _ in self.added_columns]
            )
            for columns, results in self._spool:
                self._write_arrays(schema, list(map(_create_array, columns, types, strict=True)), results)
            super().finish_output()


def _widen_type(data_type: Any, values: list[Any]) -> Any:
    """Return a type that can hold `values` and the values of `data_type`."""
    value_types = set(map(type, values)) - {NoneType}
    if value_types == {date, datetime}:
        new_type = pa.timestamp("us")
    elif (
        pa.types.is_string(data_type)
        or str in value_types
        or (len(value_types) > 1 and value_types != {int, float})
    ):
        return pa.string()
    else:
        try:
            new_type = pa.array(values).type
        except pa.ArrowException, OverflowError, UnicodeError:
            return pa.string()
    if {data_type, new_type} == {pa.date32(), pa.timestamp("us")}:
        return pa.timestamp("us")
    schemas = [pa.schema([("", data_type)]), pa.schema([("", new_type)])]
    try:
        return pa.unify_schemas(schemas, promote_options="permissive").types[0]
    except pa.ArrowException:
        return pa.string()


def _create_array(values: list[Any], data_type: Any) -> Any:
    if pa.types.is_string(data_type):
        values = [value if value is None or type(value) is str else format_text(value) for value in values]
    elif pa.types.is_timestamp(data_type):
        values = [datetime.combine(value, time()) if type(value) is date else value for value in values]
    return pa.array(values, data_type)
