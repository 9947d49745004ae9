import pytest

from tests.classify.helpers import create_classifier, list_matches


@pytest.mark.parametrize(
    ("entries", "text", "expected"),
    [
        ("güzel", "film guzeldi", [("güzel", "guzeldi")]),
        ("güzel,güzeldir", "güzeldir", [("güzeldir", "güzeldir")]),
        ("başarı,başarısız", "başarısızlıkları", [("başarısız", "başarısızlıkları")]),
    ],
)
def test_word_matches_its_most_specific_entry(entries, text, expected):
    classifier = create_classifier(dict.fromkeys(entries.split(","), 0.2))
    assert list_matches(classifier, text) == expected


@pytest.mark.parametrize(
    ("entries", "text", "expected"),
    [
        ("başarı", "başarısızdı", [("-başarı", "başarısızdı")]),
        ("kullanışlı", "kullanışsız", [("-kullanışlı", "kullanışsız")]),
        ("mutsuz", "mutluyum", [("-mutsuz", "mutluyum")]),
        ("başarı", "başarısız değil", [("başarı", "başarısız değil")]),
    ],
)
def test_privative_suffix_flips_the_match(entries, text, expected):
    classifier = create_classifier(dict.fromkeys(entries.split(","), 0.2))
    assert list_matches(classifier, text) == expected


@pytest.mark.parametrize(
    ("entries", "text", "expected"),
    [
        ("beğen", "beğenmedim", [("-beğen", "beğenmedim")]),
        ("beğen", "beğen_NEG", [("-beğen", "beğen_NEG")]),
        ("beğenmek", "beğenemedik", [("-beğenmek", "beğenemedik")]),
        ("beğen,beğen_NEG", "beğenmedim", [("beğen_NEG", "beğenmedim")]),
        ("beğenmedim", "beğenmedim", [("beğenmedim", "beğenmedim")]),
        ("beğen", "beğenmedim değil", [("beğen", "beğenmedim değil")]),
    ],
)
def test_verbal_negation_flips_the_match(entries, text, expected):
    classifier = create_classifier(dict.fromkeys(entries.split(","), 0.2))
    assert list_matches(classifier, text) == expected


@pytest.mark.parametrize(
    ("entries", "text", "expected"),
    [
        ("on numara", "10 numara", [("on numara", "10 numara")]),
        ("yedi", "7 gün", []),
        ("👍,:(", "iyi 👍🏽👍 :-((", [("👍", "👍🏽👍"), (":(", ":-((")]),
    ],
)
def test_numbers_and_symbols_match_canonical_entries(entries, text, expected):
    classifier = create_classifier(dict.fromkeys(entries.split(","), 0.2))
    assert list_matches(classifier, text) == expected
