"""Prints benchmark results as the Markdown tables in `docs/benchmarks/`."""

from collections.abc import Iterable, Iterator, Sequence

Table = Iterator[Sequence[str]]
"""A header row followed by data rows."""


def print_table(title: str | None, rows: Iterable[Sequence[str]]) -> None:
    """Print `rows`, of which the first is the header. Each row is flushed as soon as it is computed."""
    print(f"\n### {title}\n")
    for index, row in enumerate(rows):
        print(f"| {' | '.join(row)} |", flush=True)
        if index == 0:
            print("|---" * len(row) + "|")


def format_percent(fraction: float, digits: int = 1) -> str:
    """Format `fraction` as a percentage, without the percent sign."""
    return f"{100 * fraction:.{digits}f}"
