import math
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.classify.helpers import create_classifier, list_matches, read_cases
from tnorm.classify import Classifier, Entry, Lexicon, classify
from tnorm.classify.features import extractor, lexicon_matcher
from tnorm.normalize import Normalizer

# The worked examples of Sütcü and Aytekin (2019): text, P(negative) by entry, and reported label.
PAPER_EXAMPLES = [
    (
        "bi ara tvde sık sık verilen we çok sempatik bi film olarak gördüm izlenmesi gereken ya da gerkmeyen "
        "film bu arada u an vanessa paradis çok sevgili korsan johnny deppin eşi rolündedir we 2 adet "
        "çocukları vardır mutluluklar dileriz",
        {
            "çok": 0.111991088,
            "sempatik": 0.462799907,
            "gereken": 0.606238745,
            "sevgili": 0.718546845,
            "sık sık": 0.735649124,
        },
        "negative",
    ),
    (
        "billy bob thornton nick nolte ve sean penn gibi isimlerin kadroda bulunması yetmiyormuş gibi bide "
        "döktürdükleri film film beni sıktı evet ama sadece psikolojik olarak kısacası başarılı bir kara "
        "film oliver stone un iyi işlerinden",
        {
            "iyi": 0.079452529,
            "başarılı": 0.220766411,
            "psikolojik": 0.70862983,
            "kara": 0.798007993,
            "ama": 0.839020825,
            "sadece": 0.933505058,
        },
        "negative",
    ),
    (
        "berbat bir yeniden çevrim mükemmel oyuncular var ama harcanmışlar hiç kendilerini senaryo yüzünden "
        "gösterememişler 7 yi kesinlikle hak etmiyor",
        {
            "kesinlikle": 0.0001,
            "mükemmel": 0.111991088,
            "var": 0.172251443,
            "berbat": 0.989842728,
            "ama": 0.839020825,
            "hiç": 0.965074367,
        },
        "positive",
    ),
]


@pytest.fixture
def random_texts():
    words = " ".join(text for _, text in read_cases("sentiment_more.tsv")).split() + list(".,/!:*İ\n")
    rng = random.Random(0)
    return [" ".join(rng.choices(words, k=rng.randrange(12))) for _ in range(600)]


@pytest.mark.parametrize(("label", "text"), read_cases("sentiment.tsv") + read_cases("sentiment_more.tsv"))
def test_bundled_lexicon_predicts_expected_label(label, text):
    assert classify(text).label == label


@pytest.mark.parametrize(("text", "entries", "label"), PAPER_EXAMPLES)
def test_paper_examples_are_reproduced(text, entries, label):
    result = create_classifier(entries, raw=True)(text)
    negative, positive = math.prod(entries.values()) / 2, math.prod(1 - p for p in entries.values()) / 2
    assert result.label == label
    assert result.probability == pytest.approx(positive / (positive + negative))
    assert {evidence.entry for evidence in result.evidence} == set(entries)


@pytest.mark.parametrize(
    ("entries", "text", "expected"),
    [
        ("mikemmel", "mikemmel", [("mikemmel", "mikemmel")]),
        ("şükufeli", "sukufeli", [("şükufeli", "sukufeli")]),
    ],
)
def test_lexicon_words_are_user_words_for_normalization(entries, text, expected):
    classifier = create_classifier(dict.fromkeys(entries.split(","), 0.2))
    assert list_matches(classifier, text) == expected


def test_flipped_match_has_opposite_weight():
    assert create_classifier({"güzel": 0.1})("güzel değil").probability == pytest.approx(0.1)


def test_zero_weights_are_unassigned_and_ties_are_negative():
    classifier = create_classifier({"iyi": 0.1, "kötü": 0.9, "film": 0.5})
    results = [classifier(text) for text in ("", "masa", "film", "iyi kötü")]
    assert [result.label for result in results] == ["unassigned"] * 3 + ["negative"]
    assert {result.probability for result in results} == {0.5}


def test_probabilities_0_and_1_have_finite_weights():
    assert create_classifier({"iyi": 0, "kötü": 1, "hoş": 0.2})("iyi kötü hoş").probability == pytest.approx(
        0.8
    )


def test_neutral_label_requires_neutral_option():
    lexicon = Lexicon({"orta": Entry(0.2, neutrality=3), "harika": Entry(0.2)})
    assert [Classifier(lexicon, neutral=True)(text).label for text in ("orta", "harika", "masa")] == [
        "neutral",
        "positive",
        "unassigned",
    ]
    assert Classifier(lexicon)("orta").label == "positive"
    assert Classifier(neutral=True)("idare eder, ne iyi ne kötü").label == "neutral"


def test_lemmatized_text_keeps_its_polarity():
    lemmatize = Normalizer(roots=True)
    assert [classify(lemmatize(text)).label for text in ("hiç beğenmedim", "çok beğendim")] == [
        "negative",
        "positive",
    ]


def test_missing_values_are_unassigned():
    labels = [result.label for result in Classifier().many(iter(["harika", None, math.nan]))]
    assert labels == ["positive", "unassigned", "unassigned"]


def test_batch_results_equal_single_text_results(random_texts):
    assert list(Classifier().many([*random_texts, None])) == [*map(classify, random_texts), classify("")]


def test_many_consumes_an_iterator_lazily():
    texts = iter(["harika", "berbat"])
    assert next(Classifier().many(texts)).label == "positive"
    assert list(texts) == ["berbat"]


def test_pickle_contains_only_constructor_arguments():
    data = pickle.dumps(Classifier(Lexicon.shipped(), neutral=True))
    assert len(data) < 500
    assert pickle.loads(data).neutral


def test_evidence_weights_sum_to_probability(random_texts):
    scale, damping = Lexicon.shipped().settings.scale, Lexicon.shipped().settings.damping
    for text in random_texts:
        result = classify(text)
        total = sum(evidence.weight for evidence in result.evidence)
        log_odds = scale * total / max(len(result.evidence), 1) ** damping
        assert result.probability == pytest.approx(1 / (1 + math.exp(-log_odds)))
        assert all(0 <= evidence.start < evidence.end <= len(text) for evidence in result.evidence)


def test_threads_match_serial_results_during_cache_eviction(random_texts, monkeypatch):
    expected = list(map(classify, random_texts))
    monkeypatch.setattr(extractor, "CACHE_SIZE", 20)
    monkeypatch.setattr(lexicon_matcher, "CACHE_SIZE", 20)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(Classifier(), random_texts)) == expected
