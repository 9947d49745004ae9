import pytest

from tests.classify.tune.helpers import generate_reviews
from tnorm.classify import Example
from tnorm.classify.tune import tune
from tnorm.normalize.errors import InputError


def test_required_steps_rank_first():
    """Only the emoticon predicts the label, and no space separates it from the preceding token."""
    emoticons = {"positive": ":)", "negative": ":("}
    rows = [Example(f"kutu {n}{emoticons[label]}", label) for n in range(100, 120) for label in emoticons]
    trials = tune(rows, folds=2)
    assert [trial.f1 for trial in trials] == sorted((trial.f1 for trial in trials), reverse=True)
    perfect_combinations = {trial.preprocessing for trial in trials if trial.f1 == 1}
    assert len(perfect_combinations) == 8
    assert all(steps.tokenization and not steps.punctuation_removal for steps in perfect_combinations)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tune([]), "at least 5 distinct positive texts, got 0"),
        (lambda: tune([Example("iyi", "positive"), Example("kötü", "negative")] * 9), "got 1"),
        (lambda: tune(generate_reviews(), folds=1), "folds must be >= 2, got 1"),
        (lambda: tune(generate_reviews(), model="forest"), "unknown model 'forest'"),
    ],
)
def test_invalid_arguments_raise_input_error(call, message):
    with pytest.raises(InputError, match=message):
        call()
