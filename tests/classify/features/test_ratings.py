import pytest

from tests.classify.helpers import create_classifier, list_matches, read_cases


@pytest.mark.parametrize(("text", "rating", "span"), read_cases("ratings.tsv"))
def test_rating_recognition(text, rating, span):
    classifier = create_classifier({f"[{score}{scale}]": 0.2 for score in range(11) for scale in ("", "/10")})
    assert list_matches(classifier, text) == ([(rating, span)] if rating else [])
