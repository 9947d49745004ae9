"""Tells look-alike words apart by the words around them: oldu and öldü, bende and ben de.

The build hides each such word in the corpora and fits a weight for each of its parts with each clue nearby.
A word's parts are its whole, its start and its end, which stand in for its root and its last suffix.
"""

from collections.abc import Sequence
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from tnorm.normalize.util.cache import BoundedCache
from tnorm.normalize.util.trie_table import map_file

SLOTS = 1 << 21
STEPS = 24
"""Steps of a stored weight to each unit of log odds."""
REACH = 4
"""Words to each side."""

Parts = tuple[Any, Any, Any]
"""Three hashes, or in the build three arrays of them."""


class Around(NamedTuple):
    near: list[Any]
    """What the next words show of the grammar."""
    topic: list[Any]
    """The starts of all the words."""
    agreement: list[Any]
    """The ends of those that follow, among which is the verb: ben de geldim, bende kaldı."""


def parts_as_clue(text: str) -> Parts:
    return (
        crc32(text.encode()) % SLOTS,
        crc32(text[:5].encode(), 1) % SLOTS,
        crc32(text[-3:].encode(), 2) % SLOTS,
    )


def parts_as_answer(text: str) -> Parts:
    return (
        crc32(text.encode(), 3) % SLOTS,
        crc32(text[:4].encode(), 4) % SLOTS,
        crc32(text[-3:].encode(), 5) % SLOTS,
    )


def clues(before: Sequence[Parts], after: Sequence[Parts]) -> Around:
    """Both sides run outwards."""
    left, right = before[0], after[0]
    near = [left[0] ^ 1, left[1] ^ 2, left[2] ^ 3, right[0] ^ 4, right[1] ^ 5, right[2] ^ 6]
    near += [before[1][2] ^ 7, after[1][2] ^ 8, after[1][0] ^ 9]
    return Around(near, [word[1] for word in (*before, *after)], [word[2] ^ 10 for word in after])


def slots(answer: Parts, around: Around) -> list[Any]:
    whole, start, end = answer
    found = [part ^ clue for part in answer for clue in around.near]
    found += [start ^ clue for clue in around.topic]
    return found + [part ^ clue for part in (whole, end) for clue in around.agreement]


class ConfusionSetClassifier:
    def __init__(self, model_directory: Path) -> None:
        self._weights = memoryview(map_file(model_directory / "clues.bin")).cast("b")
        self._as_clue = BoundedCache(parts_as_clue, 30_000, len).__getitem__
        self._as_answer = BoundedCache(parts_as_answer).__getitem__

    def __call__(self, answers: list[str], before: list[str], after: list[str]) -> list[float]:
        """For each answer, the log odds that the words around add to it, less the mean of those."""
        around = clues([*map(self._as_clue, before)], [*map(self._as_clue, after)])
        sums = [sum(itemgetter(*slots(self._as_answer(text), around))(self._weights)) for text in answers]
        mean = sum(sums) / len(sums)
        return [(total - mean) / STEPS for total in sums]
