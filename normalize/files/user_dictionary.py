"""Reads the user dictionary: the word list that `--words` names."""

import re
import unicodedata
from functools import cache

lazy from rapidfuzz.distance import Indel

from tnorm.normalize.files.formats import FilePath
from tnorm.normalize.files.readers import is_comment, read_rows, skip_header
from tnorm.normalize.files.table import Row, normalize_column_name
from tnorm.normalize.files.text import create_line_error
from tnorm.variants.resources import read_resource_lists

# A comma or semicolon after a letter: several words in one cell.
_WORD_SEPARATOR_PATTERN = re.compile(r"[^\W\d][,;]")
_MIN_SPELLING_SIMILARITY = 0.6
"""Two cells at least this similar are spellings of one word: `dgr` and `doğru` have 0.75."""


def read_words(path: FilePath, encoding: str | None = None) -> list[str | tuple[str, str]]:
    """Read a word list into the form that `Normalizer(words=...)` takes.

    A row with one cell is a word to protect and to add to the vocabulary. A row with two cells is a
    `(source, target)` replacement. Further cells are ignored.
    """
    rows = _resolve_column_order(path, list(read_rows(path, encoding)))
    words: list[str | tuple[str, str]] = []
    for number, cells, _ in skip_header(rows, _is_header):
        source = _normalize_cell(cells[0])
        target = _normalize_cell(cells[1]) if len(cells) > 1 else ""
        if is_comment(source):
            continue
        if not source or (not target and _WORD_SEPARATOR_PATTERN.search(source)):
            cause = "expected one word per line, or a word and its replacement separated by a tab"
            raise create_line_error(path, number, cause)
        words.append((source, target) if target else source)
    return words


def _normalize_cell(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).split())


@cache
def _read_heading_words() -> dict[str, set[str]]:
    lists = read_resource_lists("tnorm.normalize.files", "headings.tsv")
    return {key: set(map(normalize_column_name, words)) for key, words in lists.items()}


def _is_heading(cell: str, key: str) -> bool:
    """Return whether the normalized `cell` is a heading of the `source` or the `target` column."""
    heading_words, words = _read_heading_words(), set(cell.split())
    specific_words = words - heading_words["generic"]
    return bool(words if key == "source" else specific_words) and specific_words <= heading_words[key]


def _is_header(first_cell: str, second_cell: str) -> bool:
    """Both cells must be headings, because a row such as `kelime<TAB>sözcük` is a replacement."""
    return _is_heading(first_cell, "source") and _is_heading(second_cell, "target")


def _resolve_column_order(path: FilePath, rows: list[Row]) -> list[Row]:
    """Swap the first two cells of `rows` if the header puts the replacement first.

    Raise `InputError` if the first row may be either a header or a replacement.
    """
    row = next((row for row in rows if not is_comment(row.cells[0])), None)
    if row is None or len(row.cells) < 2:
        return rows
    first, second = map(normalize_column_name, row.cells[:2])
    if _is_header(second, first):
        return [row if is_comment(row.cells[0]) else row._replace(cells=row.cells[1::-1]) for row in rows]
    has_one_heading = _is_heading(first, "source") != _is_heading(second, "target")
    is_synonym_pair = _is_heading(second, "source")
    is_spelling_pair = (
        has_one_heading and Indel.normalized_similarity(first, second) >= _MIN_SPELLING_SIMILARITY
    )
    if has_one_heading and not is_synonym_pair and not is_spelling_pair:
        hint = "start it with `# ` if it is a header, or else add the header `word<TAB>replacement` above it"
        raise create_line_error(
            path, row.number, f"{row.cells[0]!r} and {row.cells[1]!r} may be headings; {hint}"
        )
    return rows
