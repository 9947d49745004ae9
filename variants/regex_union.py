"""Builds a compact regular expression for a set of similar sequences, by factoring out their common parts.

`grep -P` limits a compiled pattern to 64 KiB, which a plain list of variants exceeds at a few words.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

type Sequences = frozenset[tuple[str, ...]]


def create_union_pattern(sequences: Iterable[tuple[str, ...]]) -> str:
    """Return a pattern that matches any of `sequences`, whose items are patterns without a top-level `|`.

    >>> create_union_pattern(map(tuple, ["guzel", "gzel", "quzel", "qzel"]))
    '(?:g|q)u?zel'
    """

    @cache
    def factor_sequences(sequences: Sequences) -> str:
        """Factor by the first item and by the last, and return the shorter result."""
        if len(sequences) == 1:
            return "".join(*sequences)
        return min(factor_by_end(sequences, 0), factor_by_end(sequences, -1), key=len)

    def factor_by_end(sequences: Sequences, end_index: int) -> str:
        remainders = defaultdict(set)
        for sequence in sequences - {()}:
            remainders[sequence[end_index]].add(sequence[:-1] if end_index else sequence[1:])
        items_by_pattern = defaultdict(list)
        for item in sorted(remainders):
            items_by_pattern[factor_sequences(frozenset(remainders[item]))].append(item)
        alternatives = [
            pattern + _join_alternatives(items) if end_index else _join_alternatives(items) + pattern
            for pattern, items in items_by_pattern.items()
        ]
        return _join_alternatives(alternatives, is_optional=() in sequences)

    return factor_sequences(frozenset(sequences))


def _join_alternatives(alternatives: list[str], is_optional: bool = False) -> str:
    if len(alternatives) == 1 and (not is_optional or len(alternatives[0]) == 1):
        return alternatives[0] + "?" * is_optional
    return f"(?:{'|'.join(alternatives)})" + "?" * is_optional
