import pytest

from tests.classify.induce.helpers import SEEDS, generate_hotel_reviews, summarize_entries
from tnorm.classify import Classifier, Lexicon
from tnorm.classify.induce import induce
from tnorm.normalize.errors import InputError


@pytest.mark.parametrize("labelled", [True, False])
def test_cooccurrence_with_seeds_determines_polarity(labelled):
    reviews = generate_hotel_reviews()
    entries = summarize_entries(induce(reviews if labelled else [text for text, _ in reviews], SEEDS))
    assert {word: note for word, note in entries.items() if "seed" not in note} == {
        **dict.fromkeys(["temiz", "ferah", "şirin"], "+classifier"),
        **dict.fromkeys(["pis", "bayat", "kaba"], "-classifier"),
    }


def test_conjunctions_override_classifier_and_seeds_override_both():
    conjunction_texts = [f"{topic} güzel ama temiz" for topic in ("oda", "otel", "havuz", "yatak")] + [
        "harika ve berbat"
    ]
    entries = summarize_entries(induce(generate_hotel_reviews() + conjunction_texts, SEEDS))
    assert (entries["temiz"], entries["berbat"]) == ("-conjunction", "-seed")


@pytest.mark.parametrize(
    ("texts", "seeds", "message"),
    [
        ([], SEEDS, "no positive or negative seed occurs"),
        (["oda ferah"], SEEDS, "no positive or negative seed occurs"),
        (["güzel"], {"güzel": "positive"}, "one positive and one negative"),
        (["güzel"], SEEDS | {"iyi": "good"}, "expected positive, negative or neutral"),
    ],
)
def test_unusable_seeds_raise_input_error(texts, seeds, message):
    with pytest.raises(InputError, match=message):
        induce(texts, seeds)


def test_induce_command_writes_usable_lexicon(tnorm, tmp_path):
    (tmp_path / "hotels.txt").write_text("\n".join(text for text, _ in generate_hotel_reviews()), "utf-8")
    (tmp_path / "seeds.csv").write_text("word;label\nGÜZEL;olumlu\nkötü;olumsuz\n", "utf-8-sig")
    assert tnorm("induce", "hotels.txt", "--seeds", "seeds.csv", "-o", "out.tsv").returncode == 0
    assert summarize_entries(Lexicon.read(tmp_path / "out.tsv"))["bayat"] == "-classifier"
    assert Classifier(tmp_path / "out.tsv")("ekmekler bayatti").label == "negative"
    assert tnorm("classify", "--lexicon", "out.tsv", stdin="oda ferahtı\n").stdout.startswith("positive")
