import pytest

from tests.classify.helpers import create_classifier, list_matches
from tnorm.classify import Settings


@pytest.mark.parametrize(
    ("entries", "text", "expected"),
    [
        ("güzel", "güzel de değildi", [("-güzel", "güzel de değildi")]),
        ("güzel", "güzel bir film değil", [("-güzel", "güzel bir film değil")]),
        ("güzel", "güzel olmamış", [("-güzel", "güzel olmamış")]),
        ("güzel", "güzel değil mi?", [("güzel", "güzel")]),
        ("güzel", "güzel, pahalı değil", [("güzel", "güzel")]),
        ("güzel", "güzel ve pahalı değil", [("güzel", "güzel")]),
        ("güzel", "sadece güzel değil, ucuz da", [("güzel", "güzel")]),
        ("güzel", "güzel olmasa da", [("-güzel", "güzel olmasa")]),
        ("sorun", "sorun yoktu", [("-sorun", "sorun yoktu")]),
        ("güzel", "daha güzeli yok", [("güzel", "güzeli")]),
        ("iyi,ucuz", "ne iyi ne de ucuz", [("-iyi", "ne iyi"), ("-ucuz", "ne de ucuz")]),
        ("iyi,hoş", "ne iyi, ne hoş", [("iyi", "iyi"), ("hoş", "hoş")]),
        ("iyi", "ne iyi ettin de geldin ne var", [("iyi", "iyi")]),
    ],
)
def test_negation_scope(entries, text, expected):
    classifier = create_classifier(dict.fromkeys(entries.split(","), 0.2))
    assert list_matches(classifier, text) == expected


@pytest.mark.parametrize("conjunction", ["ama", ", fakat", ". Ancak"])
def test_clause_after_contrast_determines_label(conjunction):
    classifier = create_classifier({"iyi": 0.1, "kötü": 0.9})
    assert classifier(f"oyuncular iyi {conjunction} film kötü").label == "negative"
    assert classifier(f"oyuncular kötü {conjunction} film iyi").label == "positive"


@pytest.mark.parametrize("text", ["çok güzel", "güzelll"])
def test_intensifier_and_elongation_multiply_weight(text):
    assert create_classifier({"güzel": 0.25}, Settings(stressed=2))(text).probability == pytest.approx(0.9)
