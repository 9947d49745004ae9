"""Readers for the tab-separated data files that are bundled with each package."""

from importlib.resources import files


def read_resource_rows(package: str, name: str) -> list[list[str]]:
    """Return the rows of `data/<name>` in `package`, skipping blank lines and `#` comments."""
    text = files(package).joinpath("data", name).read_text("utf-8")
    return [line.split("\t") for line in text.splitlines() if line and not line.startswith("#")]


def read_resource_lists(package: str, name: str) -> dict[str, list[str]]:
    """Read rows of `key<TAB>space-separated items`. Rows with the same key are concatenated."""
    lists: dict[str, list[str]] = {}
    for key, items in read_resource_rows(package, name):
        lists.setdefault(key, []).extend(items.split())
    return lists
