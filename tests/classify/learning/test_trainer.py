import pytest

from tnorm.classify import Classifier, Entry, Lexicon, classify, train
from tnorm.normalize.errors import InputError

TOPICS = ["film", "kitap", "oda", "telefon", "yemek", "oyun"]
OPINIONS = {
    "positive": ["çok güzel", "harikaydı", "hiç kötü değil", "için teşekkürler, beğendim"],
    "negative": ["çok kötü", "berbattı", "hiç güzel değil", "için yazık, beğenmedim"],
    "neutral": ["idare eder", "orta halli"],
}
EXAMPLES = [
    (f"{topic} {opinion}", label) for topic in TOPICS for label in OPINIONS for opinion in OPINIONS[label]
]


@pytest.mark.parametrize("method", ["fitted", "counts"])
def test_trained_lexicon_generalizes_to_unseen_forms(method, tmp_path):
    train([*EXAMPLES, ("unlabelled", None)], method).write(tmp_path / "a.tsv")
    classifier = Classifier(tmp_path / "a.tsv")
    texts = ["masa guzeldi", "beğenmiyoruz", "berbatmış", "güzel değildi", "unlabelled"]
    assert [classifier(text).label for text in texts] == ["positive", *["negative"] * 3, "unassigned"]


def test_neutral_examples_train_neutralities():
    classifier = Classifier(train(EXAMPLES), neutral=True)
    assert [classifier(text).label for text in ("masa idare eder", "masa çok güzel")] == [
        "neutral",
        "positive",
    ]


def test_count_estimates_use_add_one_smoothing():
    lexicon = train([("iyi", "positive")] * 3 + [("kötü", "negative")] * 2 + [("iyi", "negative")], "paper")
    p_negatives = {name: entry.p_negative for name, entry in lexicon.entries.items()}
    assert p_negatives == pytest.approx({"iyi": 2 / 6, "kötü": 3 / 4}, abs=1e-6)


def test_paper_method_selects_only_adjectives_and_adverbs():
    entries = train(EXAMPLES, "paper").entries
    assert {"güzel", "kötü", "hiç"} <= set(entries)
    assert not {"film", "beğendim", "beğen", "çok güzel"} & set(entries)


@pytest.mark.parametrize("method", ["fitted", "counts"])
def test_features_restrict_entries(method):
    lexicon = train(EXAMPLES, method, features=["Güzel", "beğen_NEG", "çok kötü", "görülmemiş"])
    assert set(lexicon.entries) == {"güzel", "beğen_NEG", "çok kötü"}


def test_adaptation_learns_new_entries_and_preserves_existing_weights():
    rows = [
        (f"{topic} {word}", label)
        for topic in TOPICS
        for word, label in [("turuncu", "positive"), ("mor", "negative")]
    ]
    adapted = Classifier(train(rows, start=Lexicon.shipped()))
    assert [adapted(text).label for text in ("turuncu", "mor")] == ["positive", "negative"]
    assert adapted("bence rezalet").probability == pytest.approx(
        classify("bence rezalet").probability, abs=0.05
    )


def test_adaptation_preserves_user_words_and_notes():
    start = Lexicon({"güzel": Entry(0.1, 0, "seen"), "şükufeli": Entry(0.9, 0, "unseen")})
    lexicon = train(EXAMPLES, start=start)
    assert [lexicon.entries[name].note for name in start.entries] == ["seen", "unseen"]
    assert Classifier(lexicon)("sukufeli").label == "negative"


def test_features_restrict_start_lexicon():
    lexicon = train(EXAMPLES, start=Lexicon.shipped(), features=["güzel", "rezalet"])
    assert set(lexicon.entries) == {"güzel", "rezalet"}


def test_trained_entries_are_not_user_words():
    trained = train(EXAMPLES)
    assert {entry.note for entry in trained.entries.values()} == {"trained"}
    for note, entry in [("trained", "güzel"), ("", "guzel")]:
        lexicon = Lexicon({**trained.entries, "guzel": Entry(0.9, note=note)}, trained.settings)
        assert entry in [item.entry for item in Classifier(lexicon)("guzel").evidence]


def test_training_succeeds_with_two_examples():
    classifier = Classifier(train([("iyi", "positive"), ("kötü", "negative")]))
    assert 0.5 < classifier("iyi").probability < 0.99


def test_training_is_deterministic():
    assert train(EXAMPLES) == train(EXAMPLES)


@pytest.mark.parametrize(
    ("examples", "options", "message"),
    [
        ([], {}, "no positive"),
        ([("iyi", "positive")], {}, "no negative"),
        ([("iyi", "good")], {}, "unknown label 'good'"),
        ([("@a", "positive"), ("@b", "negative")], {}, "no usable word"),
        (EXAMPLES, {"features": ["görülmemiş"]}, "no usable word"),
        ([("@a", "positive"), ("@b", "negative")], {"start": Lexicon({"iyi": Entry(0.1)})}, "no usable word"),
        (EXAMPLES, {"method": "magic"}, "unknown method"),
        (EXAMPLES, {"method": "counts", "start": Lexicon({"iyi": Entry(0.1)})}, "requires method 'fitted'"),
    ],
)
def test_invalid_arguments_raise_input_error(examples, options, message):
    with pytest.raises(InputError, match=message):
        train(examples, **options)
