import pytest

from tests.classify.induce.helpers import summarize_entries
from tnorm.classify.induce import induce, read_seeds
from tnorm.normalize.errors import InputError


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("iyi\tpositive\nİYİ\tnegative\n", "line 3: .*both positive and negative"),
        ("iyi\tpositive\nkötü\t\n", "line 3: .*no label"),
        ("%%\tpositive\n", "line 2: .*not a word"),
        ("iyi\tmaybe\n", "line 2: unknown label"),
    ],
)
def test_invalid_seed_error_has_line_number(tmp_path, rows, message):
    (tmp_path / "seeds.tsv").write_text("word\tlabel\n" + rows, "utf-8")
    with pytest.raises(InputError, match=message):
        read_seeds(tmp_path / "seeds.tsv")


def test_default_seeds_come_from_bundled_lexicon():
    texts = [
        "oda berbat",
        "manzara mükemmel",
        *(f"{topic} mavi ve iğrenç" for topic in ("su", "et", "çorba")),
    ]
    expected = {"berbat": "-seed", "mükemmel": "+seed", "mavi": "-conjunction"}
    assert summarize_entries(induce(texts)).items() >= expected.items()
