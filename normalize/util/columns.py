"""Reads texts from, and returns results as, the columns of pandas, Polars and Arrow.

None of these libraries is a dependency. An object's library is already imported, and is found by its type.
"""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Number
from typing import Any

from tnorm.normalize.util.batching import BATCH_SIZE

_LIBRARIES = ("pandas", "polars", "pyarrow")
# pandas.NA, pandas.NaT and numpy.bool_, which is not a `Number`.
_NON_TEXT_TYPE_NAMES = ("NAType", "NaTType", "bool")


def unwrap_text(value: Any) -> Any:
    """Return a string, a number or a missing value as a Python object. Raise `TypeError` for any other value.

    >>> unwrap_text("iyi"), unwrap_text(None), unwrap_text(7)
    ('iyi', None, 7)
    """
    if value is None or isinstance(value, str | Number) or type(value).__name__ in _NON_TEXT_TYPE_NAMES:
        return value
    if hasattr(value, "as_py"):  # An Arrow scalar.
        return unwrap_text(value.as_py())
    raise TypeError(f"expected a string, a number or a missing value, got {type(value).__name__}")


def iterate_texts(column: Iterable[Any]) -> Iterator[Any]:
    """Lazily apply `unwrap_text` to the items of `column`, which is any iterable but a string or a table."""
    if isinstance(column, str | bytes) or hasattr(column, "columns"):
        raise TypeError(f"expected a column of texts, got {type(column).__name__}")
    items = _iterate_arrow_values(column) if hasattr(column, "to_pylist") else column
    return (item if type(item) is str else unwrap_text(item) for item in items)


def _iterate_arrow_values(array: Any) -> Iterator[Any]:
    for start in range(0, len(array), BATCH_SIZE):
        yield from array.slice(start, BATCH_SIZE).to_pylist()


def create_text_column(template: Any, values: Iterable[Any]) -> Any:
    """Return `values` as a column of `template`'s library, with its name and index, or else as a list."""
    library_name, values = _get_library_name(template), list(values)
    if library_name is None:
        return values
    library = sys.modules[library_name]
    # A typed column that is not text, such as one of numbers or only nulls, has passed through unchanged.
    has_only_text = all(value is None or isinstance(value, str) for value in values)
    if library_name == "pandas":
        is_string_dtype = library.api.types.is_string_dtype(template.dtype)
        dtype = template.dtype if is_string_dtype else None
        return library.Series(values, _get_pandas_index(template), dtype, getattr(template, "name", None))
    if library_name == "polars":
        return library.Series(template.name, values, library.String if has_only_text else template.dtype)
    is_large = template.type == library.large_string()
    array = library.array(values, library.string() if has_only_text and not is_large else template.type)
    # `array` is already chunked if it exceeds 2 GB.
    needs_chunking = isinstance(template, library.ChunkedArray) and isinstance(array, library.Array)
    return library.chunked_array([array]) if needs_chunking else array


def create_table(template: Any, columns: Mapping[str, tuple[type, Sequence[Any]]]) -> Any:
    """Return a table of the library of the column `template`, with its index, or else a dict of lists.

    `columns` maps each name to a type, `str` or `float`, and the values.
    """
    library_name = _get_library_name(template)
    if library_name is None:
        return {name: list(values) for name, (_, values) in columns.items()}
    library = sys.modules[library_name]
    if library_name == "pandas":
        arrays = {
            name: library.Series(values, dtype=dtype).array for name, (dtype, values) in columns.items()
        }
        return library.DataFrame(arrays, _get_pandas_index(template))
    if library_name == "polars":
        return library.DataFrame(
            [library.Series(name, values, dtype) for name, (dtype, values) in columns.items()]
        )
    types = {str: library.string(), float: library.float64()}
    return library.table(
        {name: library.array(values, types[dtype]) for name, (dtype, values) in columns.items()}
    )


def _get_library_name(column: object) -> str | None:
    package_names = (base.__module__.partition(".")[0] for base in type(column).__mro__)
    return next((name for name in package_names if name in _LIBRARIES), None)


def _get_pandas_index(column: Any) -> Any:
    return getattr(column, "index", None)  # An `Index` or an extension array has none.
