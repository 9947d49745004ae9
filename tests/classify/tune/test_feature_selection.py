import json
import random

import pytest

from tests.classify.tune.helpers import INFORMATIVE_WORDS, generate_reviews
from tnorm.classify import (
    Example,
    Lexicon,
    read_entries,
)
from tnorm.classify.labelled import POLAR_LABELS
from tnorm.classify.tune import Preprocessing, select
from tnorm.normalize.errors import InputError


@pytest.mark.parametrize("model", ["bayes", "logistic", "svm", "network"])
def test_every_model_fits_three_classes(model):
    assert select(generate_reviews(), "chi-square", model=model, neutral=True).scores[0].f1 > 0.85


@pytest.mark.parametrize("method", ["sailfish", "chi-square"])
def test_selection_retains_informative_words_within_size_limit(method):
    selection = select(generate_reviews(), method, share=0.3)
    all_score, method_score, *baseline_scores = selection.scores
    assert set(selection.features) >= set(INFORMATIVE_WORDS["positive"])
    assert len(selection.features) == method_score.features <= 0.3 * all_score.features
    assert all(score.features == method_score.features for score in baseline_scores)
    assert method_score.f1 > 0.9
    assert selection == select(generate_reviews(), method, share=0.3)


@pytest.mark.parametrize("top_k", [1, 2, 3])
def test_sailfish_selects_one_feature_from_tiny_vocabulary(top_k):
    assert len(select(generate_reviews(), top_k=top_k).features) == 1


def test_selection_does_not_use_test_rows():
    """The labels are independent of the texts, so a high F1 would indicate leakage."""
    rng = random.Random(0)
    rows = [Example(" ".join(map(str, rng.sample(range(11, 999), 8))), label) for label in POLAR_LABELS * 200]
    assert select(rows, "chi-square", share=0.3).scores[1].f1 < 0.62


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: select(generate_reviews(), share=0), "share must be > 0"),
        (lambda: select(generate_reviews(), "best"), "unknown method 'best'"),
    ],
)
def test_invalid_arguments_raise_input_error(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_tune_command_writes_features_for_train_command(tnorm, tmp_path):
    (tmp_path / "r.tsv").write_text(
        "text\tlabel\n" + "".join(f"{text}\t{label}\n" for text, label in generate_reviews()), "utf-8"
    )
    ranked = tnorm("tune", "r.tsv", "--json", "--folds", 2).stdout
    assert all(ranked.count(json.dumps(step)) == 32 for step in Preprocessing._fields)
    assert tnorm("tune", "r.tsv", "--select", "sailfish", "-o", "features.txt").returncode == 0
    assert tnorm("train", "r.tsv", "--features", "features.txt", "-o", "lexicon.tsv").returncode == 0
    assert set(Lexicon.read(tmp_path / "lexicon.tsv").entries) == set(read_entries(tmp_path / "features.txt"))
