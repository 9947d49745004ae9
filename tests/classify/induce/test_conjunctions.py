import pytest

from tests.classify.induce.helpers import SEEDS, summarize_entries
from tnorm.classify.induce import induce


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ferah ve güzel", "+conjunction"),
        ("güzel ve ferah", "+conjunction"),
        ("ferah ve kötü", "-conjunction"),
        ("kötü ve ferah", "-conjunction"),
        ("ferah ama kötü", "+conjunction"),
        ("kötü ama ferah", "+conjunction"),
        ("ferah ama güzel", "-conjunction"),
        ("güzel ama ferah", "-conjunction"),
        ("güzel fakat çok ferahtı", "-conjunction"),
    ],
)
def test_conjunction_with_seed_determines_polarity(text, expected):
    assert summarize_entries(induce([text], SEEDS, min_count=1))["ferah"] == expected


@pytest.mark.parametrize("texts", [["ferah ve güzel değil"], ["ferah ve güzel", "ferah ve kötü"]])
def test_negated_or_conflicting_conjunctions_are_ignored(texts):
    assert "conjunction" not in summarize_entries(induce(texts, SEEDS, min_count=1)).get("ferah", "")
