"""The choices that the build has worked out ahead of time, for each form that is likely to be typed.

A form's line has a row for each choice: how its text differs from the form, then one character that numbers
its rule and traits in `choices.json`, and one for how far it trails the best. Forms that go wrong in the same
way thus share a line, and the table holds half as many again in the same room.
"""

import json
from collections import Counter
from collections.abc import Mapping
from itertools import takewhile
from pathlib import Path

from tnorm.normalize.candidates.diacritic_restorer import ASCII_TO_DIACRITIC
from tnorm.normalize.ranking.ranker import ScoredCandidate
from tnorm.normalize.util.cache import BoundedCache
from tnorm.normalize.util.trie_table import TrieTable, read_json

PrecomputedRow = tuple[str, tuple[str, int], int]
"""A choice's difference, its rule and traits, and its lag in steps."""

# A number is written as the character so many places after this one.
_ZERO = ord("0")
# Steps of a lag to each unit of log odds.
_STEPS = 4
_TWINS = ASCII_TO_DIACRITIC | {marked: plain for plain, marked in ASCII_TO_DIACRITIC.items()}


class PrecomputedCandidates:
    def __init__(self, model_directory: Path) -> None:
        self._line, self._kinds = (
            TrieTable(model_directory / "choices").get,
            read_json(model_directory / "choices.json"),
        )
        self._fields = BoundedCache(self._read_fields)

    def get_candidates(self, typed: str) -> list[ScoredCandidate]:
        """Best first. Empty for a form that was not foreseen."""
        if not (line := self._line(typed)):
            return []
        if len(line) == 2:
            # Half the distinct tokens of a text are right as they stand.
            score, rule, marks = self._fields[line]
            return [ScoredCandidate(score, typed, rule, marks)]
        choices = []
        for row in line.split("\t"):
            score, rule, marks = self._fields[row[-2:]]
            choices.append(ScoredCandidate(score, _apply(row[:-2], typed) if rule else typed, rule, marks))
        return choices

    def _read_fields(self, characters: str) -> tuple[float, str, int]:
        rule, marks = self._kinds[ord(characters[0]) - _ZERO]
        return (_ZERO - ord(characters[1])) / _STEPS, rule, marks


def as_rows(typed: str, choices: list[ScoredCandidate]) -> list[PrecomputedRow]:
    return [
        (_difference(typed, c.text), (c.rule, c.flags), round(_STEPS * (choices[0].score - c.score)))
        for c in choices
    ]


def write_decided(model_directory: Path, decided: Mapping[str, list[PrecomputedRow]]) -> None:
    kinds = Counter(kind for rows in decided.values() for _, kind, _ in rows)
    numbers = {kind: number for number, (kind, _) in enumerate(kinds.most_common())}
    lines = {
        typed: "\t".join(difference + _characters(numbers[kind], lag) for difference, kind, lag in rows)
        for typed, rows in decided.items()
    }
    TrieTable.write(model_directory / "choices", lines)
    (model_directory / "choices.json").write_text(json.dumps(list(numbers), separators=(",", ":")), "utf-8")


def _difference(typed: str, text: str) -> str:
    """The places of letters that gain or lose a diacritic. If more differs, then after a mark: how many
    letters stay at the start and at the end, and those that come between.

    >>> _difference("cok", "çok"), _difference("gelicem", "geleceğim")
    ('0', '!31eceği')
    """
    start = _shared(typed, text)
    end = _shared(typed[start:][::-1], text[start:][::-1])
    kept = [*range(start), *range(-end, 0)]
    places = _characters(*(at % len(typed) for at in kept if typed[at] != text[at]))
    if start == len(typed) == len(text):
        return places
    return f"{places}!{_characters(start, end)}{text[start : len(text) - end]}"


def _apply(difference: str, typed: str) -> str:
    places, _, rest = difference.partition("!")
    for place in places:
        at = ord(place) - _ZERO
        typed = f"{typed[:at]}{_TWINS[typed[at]]}{typed[at + 1 :]}"
    if not rest:
        return typed
    return f"{typed[: ord(rest[0]) - _ZERO]}{rest[2:]}{typed[len(typed) - ord(rest[1]) + _ZERO :]}"


def _shared(one: str, other: str) -> int:
    """The length of the start that they share, diacritics aside."""
    return sum(takewhile(bool, (b in (a, _TWINS.get(a)) for a, b in zip(one, other, strict=False))))


def _characters(*numbers: int) -> str:
    return "".join([chr(_ZERO + number) for number in numbers])
