"""Files and pickles that release 0.3.1 wrote still load, and give the results that it recorded."""

import json
import pickle
from pathlib import Path

import pytest

from tests.fixtures.release_0_3_1.generate import TEXTS, compute_results
from tnorm.classify import Classifier, Lexicon
from tnorm.classify.estimators import tokenize, tokenize_roots
from tnorm.normalize import Normalizer
from tnorm.normalize.files import read_words

FIXTURE_DIRECTORY = Path(__file__).parent / "fixtures" / "release_0_3_1"
EXPECTED_RESULTS = json.loads((FIXTURE_DIRECTORY / "expected.json").read_text("utf-8"))
PICKLE_NAMES = [name for name in EXPECTED_RESULTS if name != "lexicon_file"]


@pytest.fixture(autouse=True)
def enter_fixture_directory(monkeypatch):
    """Some pickles refer to `lexicon.tsv` by a relative path."""
    monkeypatch.chdir(FIXTURE_DIRECTORY)


def load_pickle(name):
    return pickle.loads(Path(f"{name}.pickle").read_bytes())


def compute_json_results(instance):
    return json.loads(json.dumps(compute_results(instance)))


@pytest.mark.parametrize("name", PICKLE_NAMES)
def test_pickle_gives_recorded_results(name):
    instance = load_pickle(name)
    assert compute_json_results(instance) == EXPECTED_RESULTS[name]
    assert compute_json_results(pickle.loads(pickle.dumps(instance))) == EXPECTED_RESULTS[name]


@pytest.mark.parametrize("file_name", ["lexicon.tsv", "lexicon.csv"])
def test_lexicon_file_gives_recorded_results(file_name):
    assert compute_json_results(Lexicon.read(file_name)) == EXPECTED_RESULTS["lexicon_file"]
    assert compute_json_results(Classifier(file_name)) == EXPECTED_RESULTS["classifier_path"]


def test_word_list_gives_recorded_results():
    normalizer = Normalizer(words=read_words("words.tsv"))
    assert compute_json_results(normalizer) == EXPECTED_RESULTS["normalizer_words"]


def test_pickled_packed_lexicon_classifies_like_its_file():
    lexicon = load_pickle("lexicon_packed")
    assert compute_json_results(Classifier(lexicon)) == EXPECTED_RESULTS["classifier_path"]


def test_pickled_default_classifier_uses_bundled_lexicon():
    assert compute_results(load_pickle("classifier_bundled")) == compute_results(Classifier(neutral=True))


def test_pickled_default_estimator_predicts_probabilities():
    estimator, texts = load_pickle("estimator_bundled"), TEXTS[:2]
    assert estimator.predict(texts).tolist() == [1, 0]
    expected = [result.probability for result in Classifier().many(texts)]
    assert estimator.predict_proba(texts)[:, 1].tolist() == expected


def test_pickled_unfitted_estimator_can_be_fitted():
    estimator = load_pickle("estimator_unfitted").fit(["iyi", "kötü"], [1, 0])
    assert (estimator.method, estimator.predict(["kotu", "iyi"]).tolist()) == ("counts", [0, 1])


def test_pickled_tokenizers_resolve_to_current_functions():
    assert load_pickle("tokenizers") == (tokenize, tokenize_roots)
