"""Terminal tables."""

import pytest

from tnorm.normalize.util.terminal import format_table


def test_cells_are_not_interpreted_as_markup():
    rows = [["[bold]", "count"], ["[red]a :smile:", "1"]]
    assert format_table(rows).splitlines() == ["[bold]          count", "[red]a :smile:      1"]


@pytest.mark.parametrize("variables", [{"COLUMNS": "20"}, {"FORCE_COLOR": "1", "TERM": "dumb"}], ids=str)
def test_table_does_not_depend_on_terminal_settings(monkeypatch, variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    rows = [["a", "b"], ["x" * 60, "y" * 60]]
    assert format_table(rows).splitlines() == ["a" + "b".rjust(121), "  ".join(rows[1])]
