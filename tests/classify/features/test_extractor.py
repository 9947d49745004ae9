import pytest

from tests.classify.helpers import create_classifier, list_matches


@pytest.mark.parametrize(
    ("entries", "text", "expected"),
    [
        ("berbat,film", "#BerbatFilm", [("berbat", "#BerbatFilm"), ("film", "#BerbatFilm")]),
        ("güzel", "https://example.com/güzel @güzel", []),
    ],
)
def test_hashtags_are_segmented_and_protected_tokens_are_skipped(entries, text, expected):
    classifier = create_classifier(dict.fromkeys(entries.split(","), 0.2))
    assert list_matches(classifier, text) == expected


def test_raw_mode_only_lowercases_and_removes_punctuation_and_digits():
    classifier = create_classifier({"güzel": 0.1, "sıkıcı": 0.9, "sık sık": 0.6, "sık": 0.6}, raw=True)
    assert list_matches(classifier, "SIKICI,güzel123 değil") == [("sıkıcı", "SIKICI"), ("güzel", "güzel")]
    assert list_matches(classifier, "sık, sık") == [("sık sık", "sık, sık"), ("sık", "sık")]
    assert classifier("her film güzeldir, guzel").label == "unassigned"
