"""Reads labelled texts whose labels are words, class numbers or ratings."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import chain, pairwise, repeat
from typing import Literal, NamedTuple, cast

from tnorm.normalize.errors import InputError
from tnorm.normalize.files import TEXT_COLUMNS, FilePath, Table, read_tables
from tnorm.normalize.files.table import normalize_column_name, truncate_text
from tnorm.variants.resources import read_resource_rows

Label = Literal["positive", "negative", "neutral"]

LABELS: tuple[Label, ...] = ("positive", "negative", "neutral")
POLAR_LABELS: tuple[Label, ...] = ("positive", "negative")
LABEL_SIGNS = {"positive": 1, "negative": -1, "neutral": 0}
NUMERIC_LABEL_SCHEMES: tuple[dict[float, Label], ...] = (
    {0: "negative", 1: "positive"},
    {-1: "negative", 0: "neutral", 1: "positive"},
)
"""The class numberings that need no explicit mapping, in order of precedence."""

_STAR_COLUMNS = ("stars", "star", "yıldız", "yıldız sayısı")
_LABEL_COLUMNS = ("label", "etiket", "sentiment", "duygu", "polarity", "class", "sınıf")
_RATING_COLUMNS = ("rating", "puan", "score", "skor")
_PREDICTION_COLUMNS = ("label", "probability")
"""The adjacent columns that `tnorm classify` adds."""
_MISSING_LABELS = ("nan", "na", "n/a", "#n/a", "<na>", "null", "\\n")
"""How pandas, R, Excel and databases export a missing value, normalized by `normalize_column_name`."""
_STAR_SCALE = 5
_NUMBER_PATTERN = re.compile(
    r"(?P<value>[-+]?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?)"
    r"(?: ?(?P<stars>y[ıi]ld[ıi]z|stars?)| ?/ ?(?P<scale>[1-9]\d*))?",
    re.IGNORECASE,
)


class Example(NamedTuple):
    """A text and its label, which is None for an unlabelled text."""

    text: str
    label: Label | None


class _LabelledRow(NamedTuple):
    number: int
    text: str
    label_cell: str


class _NumericCell(NamedTuple):
    value: float
    scale: float | None
    """The maximum rating, if the cell states it."""


type _ParsedCell = str | _NumericCell


def read_labelled(
    paths: FilePath | Iterable[FilePath],
    *,
    column: str | None = None,
    label_column: str | None = None,
    labels: Mapping[str, str] | None = None,
    scale: float | None = None,
    encoding: str | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
    require_labels: bool = False,
    on_label_column: Callable[[str, str], None] | None = None,
) -> list[Example]:
    """Read examples from tables or plain text, skipping rows with no text.

    `labels` maps the file's label values to classes, as in `{"2": "positive"}`. With `scale`, numeric labels
    are ratings from 0 to `scale`. With `require_labels`, a file without a label column raises `InputError`.
    `on_label_column` receives the name of each table that has a label column, and that column's name.
    """
    label_mapping = {_parse_cell(value): _parse_label_word(word) for value, word in (labels or {}).items()}
    read_file = partial(
        read_tables,
        column_names=(column,) if column else TEXT_COLUMNS,
        encoding=encoding,
        header_row=header_row,
        sheet=sheet,
        allow_plain_text=not (column or label_column or require_labels),
    )
    examples: list[Example] = []
    for table in chain.from_iterable(
        map(read_file, [paths] if isinstance(paths, str | os.PathLike) else paths)
    ):
        text_index = table.select_text_column(column)
        label_index = _find_label_column(table, label_column, require_labels)
        rows = [row for row in _iterate_rows(table, text_index, label_index) if row.text.strip()]
        cell_labels = {}
        if label_index is not None:
            cell_labels = _resolve_labels(table, rows, label_index, label_mapping, scale)
            if on_label_column:
                on_label_column(table.display_name, table.column_names[label_index])
        examples += (Example(row.text, cell_labels.get(row.label_cell)) for row in rows)
    return examples


def parse_labels(option: str) -> dict[str, str]:
    """Parse the value of `--labels`.

    >>> parse_labels("0=negative, 2=olumlu")
    {'0': 'negative', '2': 'olumlu'}
    """
    pairs = [pair.rpartition("=") for pair in option.split(",")]
    if not all(value.strip() for value, _, _ in pairs):
        raise InputError(f"--labels: expected pairs such as 0=negative,1=neutral,2=positive, got {option!r}")
    return {value.strip(): word.strip() for value, _, word in pairs}


def look_up_label(word: str) -> Label | None:
    """Return the label that `word` names in Turkish or English, or None.

    >>> look_up_label("OLUMLU."), look_up_label("belki")
    ('positive', None)
    """
    return _read_label_words().get(normalize_column_name(word))


@cache
def _read_label_words() -> dict[str, Label]:
    rows = read_resource_rows("tnorm.classify", "labels.tsv")
    return {normalize_column_name(word): cast(Label, label) for label, *words in rows for word in words}


def _parse_label_word(word: str) -> Label:
    if (label := look_up_label(word)) is None:
        raise InputError(f"--labels: {word!r} is not positive, negative or neutral")
    return label


def _find_label_column(table: Table, name: str | None, required: bool) -> int | None:
    """Return the index of the column `name` or, by default, of a label column that tnorm did not add."""
    if name:
        return table.require_column((name,))
    names: tuple[str, ...] = _LABEL_COLUMNS + _STAR_COLUMNS + _RATING_COLUMNS
    if _PREDICTION_COLUMNS in pairwise(table.normalized_names):
        names = tuple(name for name in names if name not in _PREDICTION_COLUMNS)
        if table.find_column(names) is None:
            cause = "the column 'label' is tnorm's own output; name the true labels with --label-column"
            raise table.create_error(table.header.number, cause)
    if required or table.find_column(names) is not None:
        return table.require_column(names, "--label-column")
    return None


def _iterate_rows(table: Table, text_index: int, label_index: int | None) -> Iterator[_LabelledRow]:
    for batch in table.batches:
        label_cells = repeat("") if label_index is None else table.extract_texts(batch, label_index)
        yield from map(
            _LabelledRow, batch.row_numbers, table.extract_texts(batch, text_index), label_cells, strict=False
        )


def _parse_cell(cell: str) -> _ParsedCell:
    """Parse a label cell as a number or a rating, or else normalize it as a word.

    >>> _parse_cell("4,5"), _parse_cell("8/10")
    (_NumericCell(value=4.5, scale=None), _NumericCell(value=8.0, scale=10.0))
    >>> _parse_cell("★★☆☆☆"), _parse_cell("Olumlu.")
    (_NumericCell(value=2, scale=5), 'olumlu')
    """
    text = unicodedata.normalize("NFKC", cell).replace("\ufe0f", "").replace("−", "-").strip()
    if text and not text.strip("★⭐☆"):
        return _NumericCell(len(text.replace("☆", "")), max(len(text), _STAR_SCALE))
    if match := _NUMBER_PATTERN.fullmatch(text):
        value = float(match["value"].replace(",", "."))
        if match["stars"]:
            return _NumericCell(value, _STAR_SCALE)
        return _NumericCell(value, float(match["scale"]) if match["scale"] else None)
    return normalize_column_name(text) or text


def _resolve_labels(
    table: Table,
    rows: list[_LabelledRow],
    label_index: int,
    label_mapping: Mapping[_ParsedCell, Label],
    scale: float | None,
) -> dict[str, Label]:
    """Map each distinct non-empty label cell to its label. The first unresolved cell raises `InputError`.

    Without `label_mapping` or `scale`, the meaning of numbers is inferred from the whole column.
    """
    first_row_numbers: dict[str, int] = {}
    for row in rows:
        if row.label_cell.strip():
            first_row_numbers.setdefault(row.label_cell, row.number)
    parsed_cells = {
        cell: parsed
        for cell in first_row_numbers
        if (parsed := _parse_cell(cell)) in label_mapping or parsed not in _MISSING_LABELS
    }
    unscaled_values: set[float] = set()
    if not label_mapping and not scale:
        numeric_cells = (parsed for parsed in parsed_cells.values() if isinstance(parsed, _NumericCell))
        if unscaled_values := {parsed.value for parsed in numeric_cells if parsed.scale is None}:
            label_mapping, scale = _infer_numeric_scheme(table.normalized_names[label_index], unscaled_values)
    cell_labels = {}
    for cell, parsed in parsed_cells.items():
        label = label_mapping.get(parsed) or (
            _read_label_words().get(parsed) if isinstance(parsed, str) else _convert_rating(parsed, scale)
        )
        if label is None:
            raise table.create_error(
                first_row_numbers[cell], _format_label_error(cell, parsed, unscaled_values, scale)
            )
        cell_labels[cell] = label
    return cell_labels


def _infer_numeric_scheme(
    column_name: str, values: set[float]
) -> tuple[dict[_ParsedCell, Label], float | None]:
    """Return a label mapping for class numbers, a scale for ratings, or neither if `values` is ambiguous."""
    if column_name in map(normalize_column_name, _STAR_COLUMNS):
        return {}, None if values in ({0}, {0, 1}) else _STAR_SCALE
    if column_name in _RATING_COLUMNS and values in ({0}, {1}):
        return {}, None
    for scheme in NUMERIC_LABEL_SCHEMES:
        if values <= scheme.keys():
            return {_NumericCell(value, None): label for value, label in scheme.items()}, None
    return {}, _STAR_SCALE if min(values) >= 0 and _STAR_SCALE - 1 < max(values) <= _STAR_SCALE else None


def _convert_rating(rating: _NumericCell, default_scale: float | None) -> Label | None:
    """Return positive from 4/5, negative up to 2/5, neutral in between, and None if out of range."""
    scale = rating.scale or default_scale
    if scale is None or not 0 <= rating.value <= scale:
        return None
    if rating.value * 5 >= scale * 4:
        return "positive"
    return "negative" if rating.value * 5 <= scale * 2 else "neutral"


def _format_label_error(
    cell: str, parsed: _ParsedCell, unscaled_values: set[float], default_scale: float | None
) -> str:
    value = repr(truncate_text(cell))
    if isinstance(parsed, str):
        hint = "use positive, negative or neutral, or map it with --labels VALUE=positive,…"
        return f"unknown label {value}; {hint}"
    if scale := parsed.scale or default_scale:
        return f"the rating {value} is not between 0 and {scale:g}; set the maximum rating with --scale"
    if not unscaled_values:
        return f"--labels has no mapping for {value}"
    hint = "use --scale N for ratings out of N, or --labels as in 0=negative,1=neutral,2=positive"
    return f"labels from {min(unscaled_values):g} to {max(unscaled_values):g} are ambiguous; {hint}"
