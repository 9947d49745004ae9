"""Readers for model files. Tables are memory-mapped, so they open instantly and processes share them."""

import json
import mmap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import marisa_trie

_OFFSET_SIZE = 4


def map_file(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def replace_file(path: Path, content: bytes | bytearray) -> None:
    """Write `content` to a new inode, so that existing memory maps of `path` stay valid."""
    path.unlink(missing_ok=True)
    path.write_bytes(content)


class TrieTable:
    """A read-only mapping from strings to single-line strings, stored in two files.

    `<path>.keys` is a trie that assigns an id to each key. `<path>.values` has a 32-bit offset for each id,
    followed by the distinct values. These are newline-terminated, and sorted to improve compression.
    """

    def __init__(self, path: Path) -> None:
        self._keys = marisa_trie.Trie().mmap(str(path.with_suffix(".keys")))
        self._values = map_file(path.with_suffix(".values"))
        self._offsets = memoryview(self._values)[: _OFFSET_SIZE * len(self._keys)].cast("I")

    def __contains__(self, key: str) -> bool:
        return key in self._keys

    def get(self, key: str) -> str | None:
        key_id = self._keys.get(key)
        if key_id is None:
            return None
        start = self._offsets[key_id]
        return self._values[start : self._values.find(b"\n", start)].decode()

    def find_prefixes(self, text: str) -> list[str]:
        """Return the keys that are prefixes of `text`, shortest first."""
        prefixes: list[str] = self._keys.prefixes(text)
        return prefixes

    @staticmethod
    def write(path: Path, rows: Mapping[str, str]) -> None:
        keys = marisa_trie.Trie(list(rows), num_tries=2, cache_size=marisa_trie.HUGE_CACHE)
        content = bytearray(_OFFSET_SIZE * len(keys))
        offsets: dict[str, int] = {}
        for value in sorted(set(rows.values())):
            offsets[value] = len(content)
            content += f"{value}\n".encode()
        for key, value in rows.items():
            start = _OFFSET_SIZE * keys[key]
            content[start : start + _OFFSET_SIZE] = offsets[value].to_bytes(_OFFSET_SIZE, "little")
        replace_file(path.with_suffix(".keys"), keys.tobytes())
        # An empty file cannot be memory-mapped.
        replace_file(path.with_suffix(".values"), content or b"\n")
