import numpy as np
import pytest

from tnorm.classify.induce.word_classifier import predict_task_classes


@pytest.mark.parametrize("model", ["logistic", "svm", "network"])
@pytest.mark.parametrize(
    ("task", "expected"),
    [
        ("ternary", ["positive", "negative", "neutral"]),
        ("subjectivity", ["subjective", "subjective", "objective"]),
        ("polarity", ["positive", "negative"]),
    ],
)
def test_every_model_fits_every_task(model, task, expected):
    values = np.tile([[1, 0], [0, 1], [0, 0]], (31, 1)) + np.random.default_rng(0).normal(0, 0.1, (93, 2))
    labels = ["", "", ""] + ["positive", "negative", "neutral"] * 30
    predictions = predict_task_classes({"feature": values}, labels, task, model)
    assert predictions.classes[: len(expected)].tolist() == expected
    assert all(0.5 < confidence <= 1 for confidence in predictions.confidences[: len(expected)])
