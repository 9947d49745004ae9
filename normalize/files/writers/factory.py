"""Selects the output format and its writer."""

from collections.abc import Callable, Sequence
from functools import partial
from io import TextIOWrapper

from tnorm.normalize.errors import InputError
from tnorm.normalize.files.atomic import validate_output_path
from tnorm.normalize.files.formats import FilePath, TableFormat, get_extension, get_table_format
from tnorm.normalize.files.table import Table
from tnorm.normalize.files.writers.base import TableWriter
lazy from tnorm.normalize.files.writers.delimited import DelimitedWriter
lazy from tnorm.normalize.files.writers.json_records import JsonWriter, RecordFlattener
lazy from tnorm.normalize.files.writers.parquet import ParquetConverter, ParquetCopier
lazy from tnorm.normalize.files.writers.workbook import NewWorkbookWriter, WorkbookCopier

_JSON_FORMATS = ("json", "jsonl")


def create_writer(
    first_table: Table, paths: Sequence[FilePath], output: FilePath, stream: TextIOWrapper
) -> TableWriter:
    """Return the writer of `output`, to which `stream` writes. `paths` are all the input files."""
    output_format = _select_output_format(first_table, output, stream)
    if output_format in _JSON_FORMATS:
        return JsonWriter(stream, is_array=output_format == "json")
    if output_format == first_table.format == "parquet":
        return ParquetCopier(stream)
    if output_format == first_table.format == "xlsx" and len(paths) == 1:
        return WorkbookCopier(stream, first_table.path)
    create_table_writer: Callable[[], TableWriter]
    if output_format == "xlsx":
        validate_output_path(output, paths)  # A new workbook would replace an input's formats and sheets.
        create_table_writer = partial(NewWorkbookWriter, stream)
    elif output_format == "parquet":
        create_table_writer = partial(ParquetConverter, stream)
    else:
        create_table_writer = partial(DelimitedWriter, stream, first_table, get_extension(output))
    if first_table.format in _JSON_FORMATS:
        return RecordFlattener(stream, create_table_writer)
    return create_table_writer()


def _select_output_format(table: Table, output: FilePath, stream: TextIOWrapper) -> TableFormat:
    """Return the format that the extension of `output` names or, by default, that of `table`."""
    output_format = get_table_format(output)
    if output_format == get_table_format(table.path) == "json":
        return table.format  # JSON Lines is often stored under this extension.
    if output_format:
        return output_format
    if table.format == "xlsx" and (stream.isatty() or get_extension(output)):
        target = "a terminal" if stream.isatty() else f"a {get_extension(output)} file"
        cause = f"cannot write a workbook to {target}; pass -o FILE.xlsx or -o FILE.csv"
        raise InputError(f"{table.display_name}: {cause}")
    return "jsonl" if table.format == "parquet" else table.format
