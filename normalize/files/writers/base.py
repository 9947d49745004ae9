"""The base class of the writers, and the rules that they share."""

import pickle
import tempfile
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from io import TextIOWrapper
from typing import Any, NamedTuple

from tnorm.normalize.files.table import Batch, CellValue, Table, generate_column_name, normalize_column_name
from tnorm.normalize.files.values import UnsupportedValueError

type ResultColumns = Sequence[Sequence[CellValue]]
"""For each added column, the value of each row of a batch."""


class AddedColumn(NamedTuple):
    name: str
    is_numeric: bool


class TableWriter(ExitStack):
    """Writes a sequence of tables to `stream`. Leaving its context releases its resources."""

    format_name: str
    """The name of the output format, for use in messages."""

    def __init__(self, stream: TextIOWrapper) -> None:
        super().__init__()
        self.stream = stream
        self.first_table: Table | None = None
        self.added_columns: Sequence[AddedColumn] = ()

    @property
    def added_names(self) -> list[str]:
        return [column.name for column in self.added_columns]

    def begin_table(self, table: Table, added_columns: Sequence[AddedColumn]) -> None:
        """Prepare for the rows of `table`. By default, all tables go under the header of the first."""
        table.validate_formulas(table.uncomputed_formulas)
        if self.first_table is None:
            self.first_table, self.added_columns = table, resolve_name_conflicts(table, added_columns)
            self.write_header(table)
        else:
            self.validate_next_table(self.first_table, table)

    def write_header(self, table: Table) -> None:
        """Write what precedes the rows of the first table."""

    def validate_next_table(self, first_table: Table, table: Table) -> None:
        """Raise `InputError` if the rows of `table` cannot be written under the header of `first_table`."""
        if table.normalized_names != first_table.normalized_names:
            hint = "choose one with --sheet" if table.path == first_table.path else "process them separately"
            raise table.create_error(
                0, f"its columns differ from those of {first_table.display_name}; {hint}"
            )

    @abstractmethod
    def write_batch(self, table: Table, batch: Batch, results: ResultColumns) -> None:
        """Write the rows of `batch`, each followed by its `results`."""

    def finish_output(self) -> None:
        """Write any buffered output."""

    def convert_columns[T](
        self, table: Table, batch: Batch, results: ResultColumns, convert: Callable[[Any], T]
    ) -> list[list[T]]:
        """Apply `convert` to the values in the columns of `batch`, and then to those in `results`."""

        def convert_value(value: Any) -> T:
            try:
                return convert(value)
            except UnsupportedValueError as error:
                hint = f"it cannot be written as {self.format_name}, so use another format"
                raise UnsupportedValueError(f"{error}; {hint}") from None

        columns = [*map(batch.get_column, range(len(table.header.cells))), *results]
        try:
            return [list(map(convert, values)) for values in columns]
        except UnsupportedValueError:  # Convert again, to find the column and the row.
            for name, values in zip([*table.header.cells, *self.added_names], columns, strict=False):
                table.convert_values(batch.row_numbers, name, values, convert_value)
            raise


def resolve_name_conflicts(table: Table, added_columns: Sequence[AddedColumn]) -> Sequence[AddedColumn]:
    """Prefix all the added names with `tnorm_`, repeatedly, until none equals a column name of `table`."""
    existing_names = set(table.normalized_names)
    while any(normalize_column_name(column.name) in existing_names for column in added_columns):
        added_columns = [column._replace(name=f"tnorm_{column.name}") for column in added_columns]
    return added_columns


def create_field_names(table: Table, added_names: Sequence[str], format_name: str) -> list[str]:
    """Return the output's column names for a format that has unique names and no title rows.

    Raise `InputError` if a title or a column would be lost.
    """
    title_row = next((row for row in table.preamble if row.nonblank_cell_count), None)
    if title_row and not table.is_preamble_optional:
        hint = f"to omit them, pass --header-row {table.header.number}"
        raise table.create_error(title_row.number, f"{format_name} cannot hold rows above the header; {hint}")
    names = [name if name.strip() else generate_column_name(i) for i, name in enumerate(table.header.cells)]
    names += added_names
    [(name, name_count)] = Counter(names).most_common(1)
    if name_count > 1:
        cause = f"{name_count} columns are named {name!r}, but {format_name} needs unique names; rename one"
        raise table.create_error(table.header.number, cause)
    return names


def find_data_rows(table: Table, batch: Batch) -> Sequence[int]:
    """Return the indexes of the rows to write to a format that has no blank rows."""
    indexes = range(len(batch.row_numbers))
    if table.format == "text":  # Every line gives one row.
        return indexes
    first_values = batch.get_column(0) if table.header.cells else [None] * len(indexes)
    return [i for i, value in enumerate(first_values) if str(value or "").strip() or not batch.is_blank(i)]


class Spool[T]:
    """A sequence in an anonymous temporary file, for output whose columns depend on all the rows."""

    def __init__(self, stack: ExitStack) -> None:
        self._file = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self._item_count = 0

    def append(self, item: T) -> None:
        pickle.dump(item, self._file)
        self._item_count += 1

    def __iter__(self) -> Iterator[T]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._item_count))
