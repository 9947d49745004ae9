"""Identifies file formats by extension and by magic number, including the unsupported ones."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import Literal

from tnorm.normalize.errors import InputError
from tnorm.variants.casing import lower_english

FilePath = str | os.PathLike[str]
TableFormat = Literal["text", "delimited", "jsonl", "json", "xlsx", "parquet"]

TSV_EXTENSIONS = (".tsv", ".tab")
DELIMITED_EXTENSIONS = (".csv", *TSV_EXTENSIONS)
BINARY_FORMATS = ("xlsx", "parquet")
FORMAT_BY_EXTENSION: dict[str, TableFormat] = {
    ".csv": "delimited",
    ".tsv": "delimited",
    ".tab": "delimited",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".xlsx": "xlsx",
    ".parquet": "parquet",
    ".parq": "parquet",
    ".pq": "parquet",
}
HTML_EXTENSIONS = (".html", ".htm")
"""Read as plain text, because markup passes through unchanged."""

# Plain text has no fixed extension, so the formats to reject are listed instead.
_UNSUPPORTED_EXTENSION_PATTERN = re.compile(
    r"""\.(?: xls|xlsb|xlsm|xlt[xm]?|f?ods|numbers | doc[xm]?|odt|rtf|pdf|pptx?|pages|epub | xml|ya?ml|toml
            | arrow|feather|ipc|orc|avro|h5|hdf5?|pkl|pickle|np[yz]|msgpack|bson | sav|dta|rds|rdata|sas7bdat
            | db|sqlite3?|duckdb|mdb|accdb|dbf | zip|tar|tgz|bz2|xz|zst|lz4|7z|rar | png|jpe?g|gif|svg )""",
    re.VERBOSE,
)
_DESCRIPTION_BY_MAGIC_NUMBER = {
    b"PK\x03\x04": "a zip archive or a workbook, not text; a workbook must be a file named *.xlsx",
    b"\xd0\xcf\x11\xe0": "a legacy or password-protected Office file; save it as xlsx or CSV",
    b"PAR1\x15": "Parquet, not text; Parquet must be a file named *.parquet",
    b"ARROW1\0": "an Arrow file; convert it to Parquet",
    b"Obj\x01": "an Avro file; convert it to Parquet",
    b"SQLite format 3\0": "an SQLite database; export the table as CSV",
    b"%PDF-1.": "a PDF document; extract its text first",
    b"{\\rtf1": "an RTF document; save it as plain text",
    b"\xfd7zXZ\0": "compressed with xz; decompress it first",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard; decompress it first",
    b"BZh91AY&SY": "compressed with bzip2; decompress it first",
}
_MIN_BINARY_NUL_RATIO = 0.1


def get_extension(path: FilePath) -> str:
    """Return the lower-case extension of `path`, ignoring a final `.gz`.

    >>> get_extension("reviews.CSV.gz")
    '.csv'
    """
    return Path(lower_english(os.fspath(path)).removesuffix(".gz")).suffix


def has_gzip_extension(path: FilePath) -> bool:
    return lower_english(os.fspath(path)).endswith(".gz")


def get_table_format(path: FilePath) -> TableFormat | None:
    """Return the table format that the extension of `path` names, or None if it names no format.

    Raise `InputError` if it names a format that is not supported.
    """
    extension = get_extension(path)
    if _UNSUPPORTED_EXTENSION_PATTERN.fullmatch(extension):
        supported = "plain text, .csv, .tsv, .json, .jsonl, .xlsx or .parquet"
        raise InputError(f"{path}: the {extension} format is not supported; use {supported}")
    table_format = FORMAT_BY_EXTENSION.get(extension)
    if table_format in BINARY_FORMATS and has_gzip_extension(path):
        raise InputError(f"{path}: {extension}.gz is not supported; {extension} is already compressed")
    return table_format


def validate_extension(path: FilePath, content: str, extensions: Collection[str]) -> None:
    """Raise `InputError` if the extension of `path` names a format and is not one of `extensions`.

    `content` describes the file in the message, as in "a lexicon".
    """
    extension = get_extension(path)
    is_format = extension in (*FORMAT_BY_EXTENSION, *HTML_EXTENSIONS)
    if (is_format or _UNSUPPORTED_EXTENSION_PATTERN.fullmatch(extension)) and extension not in extensions:
        raise InputError(f"{path}: {content} cannot be {extension}; use {' or '.join(extensions)}")


def describe_binary_format(first_bytes: bytes) -> str | None:
    """Return a description of the non-text format whose magic number starts `first_bytes`, or None."""
    formats = _DESCRIPTION_BY_MAGIC_NUMBER.items()
    return next((description for magic, description in formats if first_bytes.startswith(magic)), None)


def is_binary_data(text: str) -> bool:
    """Return whether decoded `text` has too many NUL characters to be text. Exports may have a stray one."""
    return text.count("\0") > max(2, _MIN_BINARY_NUL_RATIO * len(text))
