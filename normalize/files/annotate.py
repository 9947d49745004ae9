"""Streams files through a task, and writes its results as lines of text or as added table columns."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from io import TextIOWrapper
from typing import NamedTuple, Protocol

from tnorm.normalize.errors import InputError
from tnorm.normalize.files.atomic import STDOUT, atomic_write
from tnorm.normalize.files.formats import (
    BINARY_FORMATS,
    HTML_EXTENSIONS,
    FilePath,
    get_extension,
    get_table_format,
)
from tnorm.normalize.files.readers import create_text_table, read_tables
from tnorm.normalize.files.table import TEXT_COLUMNS, Batch, CellValue, Table
from tnorm.normalize.files.text import STDIN, read_line_batches, read_raw_lines
from tnorm.normalize.files.values import FRACTION_DIGITS, is_missing
lazy from tnorm.normalize.files.writers.base import AddedColumn, TableWriter
lazy from tnorm.normalize.files.writers.factory import create_writer
lazy from tnorm.normalize.util.parallel import map_in_parallel


class Task(Protocol):
    """The computation that a command applies to each batch of texts. It must be picklable for `jobs` > 1.

    A task whose `process_lines` returns JSON Lines has a true attribute `explain`.
    """

    def process_lines(self, lines: list[str]) -> Iterable[str]:
        """Return the output for `lines` of plain text, in any number of chunks. Both include terminators."""

    def get_column_names(self, column: str) -> list[str]:
        """Return the names of the added columns, given the name of the text column."""

    def compute_cells(self, texts: list[str]) -> list[list[CellValue]]:
        """Return the values of the added columns for each of `texts`."""


class _WorkItem(NamedTuple):
    table: Table
    column_indexes: list[int]
    batch: Batch | None
    """None for the first item of a table, whose results for an empty text give the added columns' types."""
    text_columns: list[list[str]]


def annotate(
    task: Task,
    paths: Sequence[FilePath] = (),
    output: FilePath = STDOUT,
    *,
    column: str | Sequence[str] | None = None,
    encoding: str | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
    jobs: int = 1,
) -> None:
    """Run `task` on `paths`, or on standard input if `paths` is empty, and write the results to `output`.

    `column` is the name or number of one text column, or several. An input is a table if it has a table
    extension, or if `column`, `header_row` or `sheet` is given; `read_tables` describes the last two. Other
    input is plain text, which becomes a table if `output` has a table extension. `jobs` is the number of
    processes.
    """
    paths = paths or [STDIN]
    columns = [column] if column and isinstance(column, str) else list(column or ())
    has_table_option = bool(columns or sheet) or header_row is not None
    is_table = [bool(get_table_format(path)) or has_table_option for path in paths]
    output_format = get_table_format(output)
    line_format = "jsonl" if getattr(task, "explain", False) else None
    if get_extension(output) in HTML_EXTENSIONS and any(is_table):
        raise InputError(f"{output}: a table cannot be written as HTML; use .csv or .xlsx")

    def read_all_tables() -> Iterator[Table]:
        for path, is_table_file in zip(paths, is_table, strict=True):
            if is_table_file:
                yield from read_tables(
                    path, columns or TEXT_COLUMNS, encoding, header_row=header_row, sheet=sheet
                )
            else:
                yield create_text_table(path, read_raw_lines(path, encoding))

    with atomic_write(output) as stream:
        if output_format in (None, line_format) and not any(is_table):
            _annotate_lines(task, paths, encoding, stream, jobs)
            return
        items = _create_work_items(read_all_tables(), columns)
        if _annotate_tables(
            task, items, partial(create_writer, paths=paths, output=output, stream=stream), jobs
        ):
            return
        if output_format in BINARY_FORMATS:
            raise InputError(f"{output}: not written, because the input is empty")
        if (output_format or get_table_format(paths[0])) == "json":
            stream.write("[]\n")


def _map_batches[T, R](function: Callable[[T], R], batches: Iterable[T], jobs: int) -> Iterator[R]:
    return map(function, batches) if jobs == 1 else map_in_parallel(function, batches, jobs)


def _annotate_lines(
    task: Task, paths: Sequence[FilePath], encoding: str | None, stream: TextIOWrapper, jobs: int
) -> None:
    batches = (batch for path in paths for batch in read_line_batches(path, encoding))
    missing_terminator = ""  # Separates an unterminated last line from the next file's first line.
    for chunks in _map_batches(partial(_process_lines, task), batches, jobs):
        stream.writelines([missing_terminator, *chunks])
        stream.flush()
        missing_terminator = "" if chunks and chunks[-1].endswith(("\n", "\r")) else "\n"


def _process_lines(task: Task, lines: list[str]) -> list[str]:
    """Return the non-empty output chunks as a list, which a worker process can pickle."""
    return list(filter(None, task.process_lines(lines)))


def _create_work_items(tables: Iterable[Table], columns: Sequence[str]) -> Iterator[_WorkItem]:
    for table in tables:
        indexes = list(dict.fromkeys(map(table.select_text_column, columns or [""])))
        yield _WorkItem(table, indexes, None, [[""]])
        for batch in table.batches:
            yield _WorkItem(table, indexes, batch, [table.extract_texts(batch, index) for index in indexes])


def _compute_cells(task: Task, text_columns: list[list[str]]) -> list[list[list[CellValue]]]:
    return list(map(task.compute_cells, text_columns))


def _annotate_tables(
    task: Task, items: Iterable[_WorkItem], create_writer: Callable[[Table], TableWriter], jobs: int
) -> bool:
    """Write the items with their results, and return whether there were any."""
    # Only the texts go to the task. Their items are queued here until the results return, in order.
    pending_items: deque[_WorkItem] = deque()

    def extract_texts() -> Iterator[list[list[str]]]:
        for item in items:
            pending_items.append(item)
            yield item.text_columns

    with ExitStack() as stack:
        writer = None
        for cells_by_column in _map_batches(partial(_compute_cells, task), extract_texts(), jobs):
            item = pending_items.popleft()
            writer = writer or stack.enter_context(create_writer(item.table))
            if item.batch is None:
                writer.begin_table(item.table, _describe_columns(task, item, cells_by_column[0][0]))
            else:
                results = _collect_results(item, item.batch, cells_by_column, len(writer.added_columns))
                writer.write_batch(item.table, item.batch, results)
                writer.stream.flush()
        if writer:
            writer.finish_output()
    return writer is not None


def _describe_columns(task: Task, item: _WorkItem, sample_cells: list[CellValue]) -> list[AddedColumn]:
    """Return the added columns. With several text columns, each name starts with that of its text column."""
    added_columns = []
    for index in item.column_indexes:
        text_name = item.table.column_names[index].strip()
        for name, cell in zip(task.get_column_names(text_name), sample_cells, strict=True):
            needs_prefix = len(item.column_indexes) > 1 and not name.startswith(f"{text_name}_")
            added_columns.append(
                AddedColumn(f"{text_name}_{name}" if needs_prefix else name, type(cell) is float)
            )
    return added_columns


def _collect_results(
    item: _WorkItem, batch: Batch, cells_by_column: list[list[list[CellValue]]], column_count: int
) -> list[list[CellValue]]:
    """Return the added columns. A blank row has no results, and a missing text has no normalized text."""
    results: list[list[CellValue]] = []
    for index, texts, rows in zip(item.column_indexes, item.text_columns, cells_by_column, strict=True):
        columns: list[list[CellValue]] = [
            [round(cell, FRACTION_DIGITS) if type(cell) is float else cell for cell in cells]
            for cells in zip(*rows, strict=True)
        ]
        empty_indexes = [row_index for row_index, text in enumerate(texts) if not text or text.isspace()]
        values = batch.get_column(index) if empty_indexes else []
        for row_index in empty_indexes:
            is_blank = batch.is_blank(row_index)
            for cells in columns:
                if is_blank or (cells[row_index] == "" and is_missing(values[row_index])):
                    cells[row_index] = None
        results += columns
    return results or [[] for _ in range(column_count)]
