"""Reads and writes the files of every command: plain text, CSV, TSV, JSON, JSON Lines, xlsx and Parquet."""

from tnorm.normalize.files.atomic import atomic_write
from tnorm.normalize.files.readers import read_rows, read_tables
from tnorm.normalize.files.table import TEXT_COLUMNS, Row, Table
from tnorm.normalize.files.text import FilePath, read_lines
from tnorm.normalize.files.user_dictionary import read_words

__all__ = [
    "TEXT_COLUMNS",
    "FilePath",
    "Row",
    "Table",
    "atomic_write",
    "read_lines",
    "read_rows",
    "read_tables",
    "read_words",
]
