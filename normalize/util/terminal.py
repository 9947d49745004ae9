"""Formats terminal output: colored spans and tables."""

import os
from collections.abc import Iterable, Mapping, Sequence

lazy import rich.table
lazy from rich.console import Console
lazy from rich.style import Style

GREEN, RED, YELLOW = "green", "red", "yellow"

_MAX_UNWRAPPED_HEADING_LENGTH = 8
_CONSOLE_WIDTH = 10_000
"""Wider than any table, so that rich never truncates a cell to fit the terminal."""


def is_color_enabled() -> bool:
    """Return whether stdout is a terminal and neither `NO_COLOR` nor `TERM=dumb` is set."""
    return os.isatty(1) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def colorize_text(text: str, color: str) -> str:
    """Wrap `text` in the ANSI escape codes for `color`."""
    return Style.parse(color).render(text)


def replace_spans(text: str, replacements: Iterable[tuple[int, int, str]]) -> str:
    """Apply `(start, end, replacement)` triples, sorted by `start`. Skip one that overlaps an earlier one.

    >>> replace_spans("cok iyi", [(0, 3, "[çok]"), (2, 7, "?")])
    '[çok] iyi'
    """
    segments: list[str] = []
    offset = 0
    for start, end, replacement in replacements:
        if start >= offset:
            segments += text[offset:start], replacement
            offset = end
    return "".join(segments) + text[offset:]


def format_table(rows: Sequence[Sequence[str]]) -> str:
    """Format `rows`, of which the first is the header, as plain text.

    The first column is left-aligned and the others are right-aligned. A long heading wraps.

    >>> print(format_table([["stage", "newly assigned"], ["+ roots", "12"]]))
                newly
    stage    assigned
    + roots        12
    """
    table = rich.table.Table(box=None, pad_edge=False)
    for index, (heading, *cells) in enumerate(zip(*rows, strict=True)):
        width = max(min(len(heading), _MAX_UNWRAPPED_HEADING_LENGTH), *map(len, [*heading.split(), *cells]))
        table.add_column(heading, justify="right" if index else "left", width=width)
    for row in rows[1:]:
        table.add_row(*row)
    console = Console(width=_CONSOLE_WIDTH, force_terminal=False, markup=False, emoji=False)
    lines = console.render_lines(table, pad=False)
    return "\n".join("".join(segment.text for segment in line).rstrip() for line in lines)


def format_records(records: Sequence[Mapping[str, object]], decimals: int) -> str:
    """Format `records` as a table with one column per key, and floats rounded to `decimals` digits.

    >>> print(format_records([{"stemming": True, "macro_f1": 0.91237, "spread": None}], 3))
    stemming  macro f1  spread
    on           0.912       -
    """
    header = [key.replace("_", " ") for key in records[0]]
    rows = [[_format_cell(value, decimals) for value in record.values()] for record in records]
    return format_table([header, *rows])


def _format_cell(value: object, decimals: int) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, float):
        return f"{value:.{decimals}f}"
    return "-" if value is None else str(value)
