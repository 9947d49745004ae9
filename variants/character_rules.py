"""Single-character noise rules (`data/letters.tsv`) and keyboard adjacency (`data/keyboard.tsv`).

Here and throughout tnorm, `source` is the text as typed and `target` is its standard spelling. A cost is the
negative natural log of a rate.
"""

from math import log
from typing import NamedTuple

from tnorm.variants.resources import read_resource_rows


class CharacterRule(NamedTuple):
    """The letter `target` is typed as `source`. Both are `*` in a rule that applies to any letter."""

    name: str
    source: str
    target: str
    cost: float


def _compute_adjacent_keys() -> dict[str, str]:
    """Map each key to the keys that touch it. Each row is offset by half a key from the row above."""
    rows = [row for [row] in read_resource_rows("tnorm.variants", "keyboard.tsv")]
    positions = {key: (x + y / 2, y) for y, row in enumerate(rows) for x, key in enumerate(row)}
    return {
        key: "".join(
            other
            for other, (other_x, other_y) in positions.items()
            if other != key and abs(x - other_x) <= 1 and abs(y - other_y) <= 1
        )
        for key, (x, y) in positions.items()
    }


CHARACTER_RULES = [
    CharacterRule(name, source, target, -log(float(rate)))
    for name, target, source, rate in read_resource_rows("tnorm.variants", "letters.tsv")
]
WILDCARD_COSTS = {rule.name: rule.cost for rule in CHARACTER_RULES if rule.target == "*"}
"""The cost of each rule that applies to any letter, by rule name."""
ADJACENT_KEYS = _compute_adjacent_keys()
