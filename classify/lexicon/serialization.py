"""Reads and writes the lexicon file format, which docs/lexicon.md specifies."""

import gzip
import math
import re
from array import array
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from io import BytesIO
from itertools import islice, takewhile

from tnorm.classify.lexicon.entry import TRAINED_NOTE, Entry
from tnorm.classify.lexicon.entry_syntax import canonicalize_entry
from tnorm.classify.lexicon.settings import Settings
from tnorm.normalize.errors import InputError
from tnorm.normalize.files import FilePath, atomic_write, read_rows
from tnorm.normalize.files.delimited import join
from tnorm.normalize.files.readers import is_comment, skip_header
from tnorm.normalize.files.table import normalize_column_name
from tnorm.normalize.files.text import create_line_error, get_extension

FORMAT_VERSION = 1

_COLUMN_COMMENT = "# entry\tP(negative)\tneutrality\tnote\n"
_ENTRY_COLUMN_NAMES = ("entry", "word", "term", "kelime", "sözcük", "terim")
_VERSION_PATTERN = re.compile(r"#\s*tnorm lexicon\D*(\d+)")
_SETTING_PATTERN = re.compile(r"#\s*set\s+(\S+)\s*=\s*(.*)")
_MAX_SETTING_VALUE = 1000


class PackedEntries(Mapping[str, Entry]):
    """The entries of a gzipped lexicon that training wrote, read without validation.

    A classifier needs only the numeric columns and one pass over the names, so the names stay compressed
    until the first lookup by name. Pickles store the attribute names.
    """

    def __init__(self, gzip_bytes: bytes) -> None:
        self._packed = gzip_bytes
        self.comments = list(takewhile(lambda line: line != _COLUMN_COMMENT, self._iterate_lines()))
        self.p_negatives, self.neutralities = array("d"), array("d")
        for line in self._iterate_entry_lines():
            _, p_negative, neutrality, *_ = (line + "\t").split("\t", 3)
            self.p_negatives.append(float(p_negative))
            self.neutralities.append(float(neutrality or 0))

    def parse_settings(self) -> Settings:
        settings: dict[str, float] = {}
        for comment in self.comments:
            settings |= _parse_comment(comment)
        return Settings(**settings)

    def __len__(self) -> int:
        return len(self.p_negatives)

    def __iter__(self) -> Iterator[str]:
        return (line[: line.index("\t")] for line in self._iterate_entry_lines())

    def __getitem__(self, name: str) -> Entry:
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, Entry]:
        rows = zip(self, self.p_negatives, self.neutralities, strict=True)
        return {name: Entry(p_negative, neutrality, TRAINED_NOTE) for name, p_negative, neutrality in rows}

    def _iterate_lines(self) -> Iterator[str]:
        return gzip.open(BytesIO(self._packed), "rt", encoding="utf-8")

    def _iterate_entry_lines(self) -> Iterator[str]:
        return islice(self._iterate_lines(), len(self.comments) + 1, None)


def read_lexicon(path: FilePath, encoding: str | None = None) -> tuple[dict[str, Entry], Settings]:
    """Read and validate a lexicon file. A malformed row raises `InputError` with its line number."""
    entries: dict[str, Entry] = {}
    settings: dict[str, float] = {}
    for row in skip_header(list(read_rows(path, encoding)), _is_header):
        try:
            _parse_row(row.cells, entries, settings)
        except ValueError as error:
            raise create_line_error(path, row.number, str(error)) from None
    if not entries:
        raise InputError(f"{path}: the lexicon has no entries")
    return entries, Settings(**settings)


def read_entries(path: FilePath, encoding: str | None = None) -> list[str]:
    """Read entry names, one per line, such as the features that `tnorm tune --select` writes."""
    names = []
    for row in read_rows(path, encoding):
        if is_comment(row.cells[0]):
            continue
        try:
            names.append(canonicalize_entry(row.cells[0]))
        except ValueError as error:
            raise create_line_error(path, row.number, str(error)) from None
    return names


def write_lexicon(path: FilePath, entries: Mapping[str, Entry], settings: Settings) -> None:
    """Write the version, the settings that differ from their defaults, and the entries sorted by name."""
    extension = get_extension(path)
    if extension == ".xlsx":
        raise InputError(f"{path}: cannot write a lexicon as .xlsx; use .tsv, or .csv for Excel")
    delimiter, decimal_separator, encoding = (
        (";", ",", "utf-8-sig") if extension == ".csv" else ("\t", ".", "utf-8")
    )
    with atomic_write(path, encoding) as file:
        file.write(f"# tnorm lexicon version {FORMAT_VERSION}\n")
        for name, value, default in zip(Settings._fields, settings, Settings(), strict=True):
            if value != default:
                file.write(f"# set {name} = {value:g}\n")
        file.write(_COLUMN_COMMENT.replace("\t", delimiter))
        for name, entry in sorted(entries.items()):
            cells = [name, *_format_entry(entry, decimal_separator)]
            file.write(join(cells, delimiter).rstrip(delimiter) + "\n")


def _format_entry(entry: Entry, decimal_separator: str) -> list[str]:
    numbers = f"{entry.p_negative:.9g}", f"{round(entry.neutrality, 4):g}" if entry.neutrality else ""
    return [*(number.replace(".", decimal_separator) for number in numbers), " ".join(entry.note.split())]


def _is_header(first_cell: str, second_cell: str) -> bool:
    return first_cell in map(normalize_column_name, _ENTRY_COLUMN_NAMES) and second_cell[:1].isalpha()


def _parse_row(cells: Sequence[str], entries: dict[str, Entry], settings: dict[str, float]) -> None:
    """Add the row's entry to `entries`, or its setting to `settings`."""
    name, p_negative, neutrality, *note_cells = *cells, "", ""
    if name.startswith("#") and (is_comment(name) or not p_negative):
        settings.update(_parse_comment(name))
        return
    entry = _parse_entry(p_negative, neutrality, " ".join(note_cells).strip())
    name = canonicalize_entry(name)
    first_entry = entries.setdefault(name, entry)
    if (first_entry.p_negative, first_entry.neutrality) != (entry.p_negative, entry.neutrality):
        raise ValueError(f"{name!r} is listed twice, with different values")


def _parse_comment(comment: str) -> dict[str, float]:
    """Return the setting that `comment` assigns, if any. An unsupported version raises `ValueError`."""
    if (version := _VERSION_PATTERN.match(comment)) and int(version[1]) != FORMAT_VERSION:
        raise ValueError(f"unsupported lexicon version {version[1]}; expected version {FORMAT_VERSION}")
    if not (assignment := _SETTING_PATTERN.match(comment)):
        return {}
    name, text = assignment.groups()
    if name not in Settings._fields:
        raise ValueError(f"unknown setting {name!r}; expected one of {', '.join(Settings._fields)}")
    value = _parse_number(text, name)
    max_value = 1 if name == "damping" else _MAX_SETTING_VALUE
    if name != "neutral_bias" and not 0 <= value <= max_value:
        raise ValueError(f"{name} must be between 0 and {max_value}, got {text}")
    return {name: value}


def _parse_entry(p_negative_cell: str, neutrality_cell: str, note: str) -> Entry:
    if not p_negative_cell:
        raise ValueError("expected an entry, a tab and P(negative)")
    if neutrality_cell[:1].isalpha() and not note:  # the row omits the neutrality column
        neutrality_cell, note = "", neutrality_cell
    p_negative = _parse_number(p_negative_cell, "P(negative)")
    if not 0 <= p_negative <= 1:
        raise ValueError(f"P(negative) must be between 0 and 1, got {p_negative_cell}")
    return Entry(p_negative, _parse_number(neutrality_cell, "neutrality") if neutrality_cell else 0.0, note)


def _parse_number(cell: str, field_name: str) -> float:
    """Parse a finite number that may have a decimal comma or a percent sign."""
    try:
        value = float(cell.replace(",", ".").strip("% ")) / (100 if "%" in cell else 1)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f"{field_name} must be a number, got {cell!r}")
    return value
