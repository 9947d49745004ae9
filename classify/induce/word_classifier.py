"""Classifies words by their features, with a model that is fitted on the seeds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import expit, softmax
from sklearn.preprocessing import scale

from tnorm.classify.induce.features import SIMILARITY_FEATURES
from tnorm.classify.labelled import POLAR_LABELS
from tnorm.classify.learning.model_registry import Model, fit_model
from tnorm.classify.learning.sparse import FloatArray, StringArray

WordTask = Literal["ternary", "subjectivity", "polarity"]
"""The three classification tasks of Dehkharghani (2018)."""

CLASSES_BY_TASK: dict[WordTask, dict[str, str]] = {
    "ternary": {"positive": "positive", "negative": "negative", "neutral": "neutral"},
    "subjectivity": {"positive": "subjective", "negative": "subjective", "neutral": "objective"},
    "polarity": {"positive": "positive", "negative": "negative"},
}
"""For each task, maps a seed's label to its class."""

# With fewer seeds in a class, fitted weights are less accurate than equal weights.
_MIN_SEEDS_PER_CLASS = 20
# Without enough neutral seeds, a word is polar if its polarity has at least this probability.
_POLAR_CONFIDENCE_THRESHOLD = 0.9
# Log-odds per standard deviation of the equally weighted sum, so 0.75 deviations reach the threshold above.
_EQUAL_WEIGHT_SLOPE = 3


class WordPredictions(NamedTuple):
    """The predicted class of each word, and the probability of that class."""

    classes: StringArray
    confidences: FloatArray


def predict_word_labels(
    features: Mapping[str, FloatArray], labels: Sequence[str], model: Model, two_step: bool
) -> WordPredictions:
    """Predict positive, negative or neutral for each word. `labels` has "" for a word that is not a seed.

    With too few neutral seeds, only polarity is fitted. With too few polar seeds, nothing is fitted.
    """
    seed_counts = Counter(labels)
    if min(seed_counts[label] for label in POLAR_LABELS) < _MIN_SEEDS_PER_CLASS:
        polarity = _predict_with_equal_weights(features)
        is_polar = polarity.confidences >= _POLAR_CONFIDENCE_THRESHOLD
    elif seed_counts["neutral"] < _MIN_SEEDS_PER_CLASS:
        polarity = predict_task_classes(features, labels, "polarity", model)
        is_polar = polarity.confidences >= _POLAR_CONFIDENCE_THRESHOLD
    elif two_step:
        polarity = predict_task_classes(features, labels, "polarity", model)
        is_polar = predict_task_classes(features, labels, "subjectivity", model).classes == "subjective"
    else:
        return predict_task_classes(features, labels, "ternary", model)
    return WordPredictions(np.where(is_polar, polarity.classes, "neutral"), polarity.confidences)


def predict_task_classes(
    features: Mapping[str, FloatArray], labels: Sequence[str], task: WordTask, model: Model
) -> WordPredictions:
    """Fit `model` on the words whose label has a class in `task`, and predict a class for every word."""
    matrix = scale(np.hstack(list(features.values())))
    classes = np.array([CLASSES_BY_TASK[task].get(label, "") for label in labels])
    is_labelled = classes != ""
    estimator = fit_model(model, matrix[is_labelled], classes[is_labelled])
    if hasattr(estimator, "predict_proba"):
        probabilities = estimator.predict_proba(matrix)
    else:
        margins = estimator.decision_function(matrix)
        class_margins = margins if margins.ndim > 1 else np.column_stack([-margins, margins])
        probabilities = softmax(2 * class_margins, axis=1)
    return WordPredictions(estimator.classes_[probabilities.argmax(axis=1)], probabilities.max(axis=1))


def _predict_with_equal_weights(features: Mapping[str, FloatArray]) -> WordPredictions:
    """Predict polarity from the sum of each feature's positive minus negative column, at unit variance.

    The similarity features are excluded, because they are mostly noise with few seeds.
    """
    differences = [
        values[:, 0] - values[:, 1] for name, values in features.items() if name not in SIMILARITY_FEATURES
    ]
    scores = scale(scale(np.column_stack(differences), with_mean=False).sum(axis=1), with_mean=False)
    classes = np.where(scores > 0, "positive", "negative")
    return WordPredictions(classes, expit(_EQUAL_WEIGHT_SLOPE * np.abs(scores)))
