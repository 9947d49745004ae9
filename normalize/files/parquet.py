"""Reads Parquet files in batches, with pyarrow. The fields of structs are columns with dotted names."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Any

lazy import pyarrow as pa
lazy import pyarrow.parquet as pq

from tnorm.normalize.errors import InputError
from tnorm.normalize.files.formats import FilePath
from tnorm.normalize.files.table import Row, Table, validate_column_count
from tnorm.normalize.util.batching import BATCH_SIZE
from tnorm.normalize.util.optional_dependencies import require_module
from tnorm.normalize.util.progress import track_progress

type FieldPath = tuple[int, ...]

_READ_BUFFER_BYTES = 1 << 20


@dataclass(frozen=True)
class ArrowBatch:
    """A `Batch` of Parquet rows. `data` is a `pyarrow.RecordBatch`."""

    path: FilePath
    data: Any
    row_numbers: range
    field_paths: list[FieldPath]

    def get_column(self, column_index: int) -> list[Any]:
        first_index, *nested_indexes = self.field_paths[column_index]
        array = self.data.column(first_index)
        for index in nested_indexes:
            array = array.flatten()[index]  # Unlike `field`, this applies the struct's own nulls.
        with _convert_read_errors(self.path):
            values: list[Any] = _convert_nanoseconds(array).to_pylist()
        return values

    def is_blank(self, row_index: int) -> bool:
        return False


def _convert_nanoseconds(array: Any) -> Any:
    """Cast nanosecond times to microseconds, which `datetime` can hold, or to text if that loses digits."""
    if getattr(array.type, "unit", None) != "ns":
        return array
    if pa.types.is_timestamp(array.type):
        microsecond_type = pa.timestamp("us", array.type.tz)
    else:
        microsecond_type = pa.time64("us") if pa.types.is_time(array.type) else pa.duration("us")
    try:
        return array.cast(microsecond_type)
    except pa.ArrowInvalid:
        return array.cast(pa.string())


def read_table(path: FilePath) -> Table:
    """Return the table in `path`. Its first batch is empty, and provides the schema."""
    require_module("pyarrow")
    with _convert_read_errors(path), Path(path).open("rb") as file:
        schema = pq.read_schema(file)
    validate_column_count(path, len(schema))
    fields = sorted(_iterate_fields(schema), key=lambda field: len(field[1]) > 1)
    batches = _read_batches(path, [field_path for _, field_path in fields])
    nested_names = [name for name, _ in fields[len(schema) :]]
    return Table(path, "parquet", Row(0, schema.names), batches, nested_names=nested_names)


def _iterate_fields(fields: Any, prefix: str = "", parent: FieldPath = ()) -> Iterator[tuple[str, FieldPath]]:
    for index, field in enumerate(fields):
        yield prefix + field.name, (*parent, index)
        if pa.types.is_struct(field.type):
            yield from _iterate_fields(field.type, f"{prefix}{field.name}.", (*parent, index))


def _read_batches(path: FilePath, field_paths: list[FieldPath]) -> Iterator[ArrowBatch]:
    # Python opens the file, because pyarrow would treat a name such as `s3://…` as a URL.
    with _convert_read_errors(path), Path(path).open("rb") as file:
        reader = pq.ParquetFile(file, buffer_size=_READ_BUFFER_BYTES, pre_buffer=False)
        yield ArrowBatch(path, pa.RecordBatch.from_pylist([], reader.schema_arrow), range(0), field_paths)
        batches = reader.iter_batches(BATCH_SIZE, use_threads=False)
        first_number = 1
        for data in track_progress(batches, str(path), ceil(reader.metadata.num_rows / BATCH_SIZE)):
            yield ArrowBatch(path, data, range(first_number, first_number + len(data)), field_paths)
            first_number += len(data)


@contextmanager
def _convert_read_errors(path: FilePath) -> Iterator[None]:
    try:
        yield
    except (OSError, pa.ArrowException, ValueError, OverflowError) as error:
        cause = getattr(error, "strerror", None) or f"not a readable Parquet file ({error})"
        raise InputError(f"{path}: {cause}") from None
