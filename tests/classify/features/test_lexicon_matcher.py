import pytest

from tests.classify.helpers import create_classifier, list_matches
from tnorm.classify import Classifier, Entry, Lexicon, Settings


@pytest.mark.parametrize(
    ("entries", "text", "expected"),
    [
        ("güzel", "güzel güzeldi güzel", [("güzel", "güzel")]),
    ],
)
def test_repeated_entry_matches_once(entries, text, expected):
    classifier = create_classifier(dict.fromkeys(entries.split(","), 0.2))
    assert list_matches(classifier, text) == expected


@pytest.mark.parametrize(
    ("entries", "text", "expected"),
    [
        ("zaman kaybı", "zaman kaybıydı", [("zaman kaybı", "zaman kaybıydı")]),
        ("hayal kırıklığı", "hayal kırıklığına", [("hayal kırıklığı", "hayal kırıklığına")]),
        ("sık,sık sık", "sık sık", [("sık sık", "sık sık")]),
        ("fena,fena değil", "fena değildi", [("fena değil", "fena değildi")]),
        ("tavsiye et", "tavsiye etmedi", [("-tavsiye et", "tavsiye etmedi")]),
        ("bir daha asla,daha", "bir daha asla", [("bir daha asla", "bir daha asla")]),
        ("hiç * değil", "hiç iyi değil", [("hiç * değil", "hiç iyi değil")]),
        ("izle .", "bunu izleyin", [("izle .", "izleyin")]),
    ],
)
def test_phrase_matching(entries, text, expected):
    classifier = create_classifier(dict.fromkeys(entries.split(","), 0.2))
    assert list_matches(classifier, text) == expected


def test_negated_phrase_entry_takes_precedence_over_flipped_match():
    entries = {"beş para et": Entry(0.2), "beş para et_NEG": Entry(0.9)}
    for overlap in (0, 1):
        result = Classifier(Lexicon(entries, Settings(overlap=overlap)))("beş para etmez")
        assert [(item.entry, item.flipped) for item in result.evidence] == [("beş para et_NEG", False)]
        assert result.probability == pytest.approx(0.1)
