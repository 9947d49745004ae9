"""The data set, TF-IDF features and F1 score that grid search and feature selection share."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import f1_score

from tnorm.classify.labelled import LABELS, POLAR_LABELS, Example
from tnorm.classify.learning.model_registry import Model, fit_model
from tnorm.classify.learning.sparse import IntArray, SparseMatrix, StringArray, sum_columns
from tnorm.normalize.errors import InputError

DEFAULT_TOP_K = 5000


class CountDataset(NamedTuple):
    """A document-term count matrix, and the label of each row."""

    counts: SparseMatrix
    labels: StringArray

    def select_rows(self, row_indexes: IntArray) -> CountDataset:
        return CountDataset(self.counts[row_indexes], self.labels[row_indexes])


def filter_examples(
    examples: Iterable[Example], neutral: bool, min_class_size: int
) -> tuple[list[str], StringArray]:
    """Return the texts and labels of the polar examples, and of the neutral ones if `neutral` is true.

    Duplicates are removed, so that no example is in both a training set and a test set.
    """
    classes = LABELS if neutral else POLAR_LABELS
    rows = [(text, label) for text, label in dict.fromkeys(examples) if label in classes]
    class_sizes: Counter[str | None] = Counter(label for _, label in rows)
    for label in classes:
        if class_sizes[label] < min_class_size:
            raise InputError(
                f"tuning requires at least {min_class_size} distinct {label} texts, got {class_sizes[label]}"
            )
    return [text for text, _ in rows], np.array([label for _, label in rows])


def validate_minimum(parameter_name: str, value: int, minimum: int) -> None:
    if value < minimum:
        raise InputError(f"{parameter_name} must be >= {minimum}, got {value}")


def select_top_columns(counts: SparseMatrix, top_k: int) -> IntArray:
    """Return the columns of the `top_k` most frequent terms, in order of decreasing frequency."""
    frequencies = sum_columns(counts)
    if not frequencies.any():
        raise InputError("the texts contain no terms after preprocessing")
    return np.argsort(-frequencies, kind="stable")[: min(top_k, np.count_nonzero(frequencies))]


def compute_test_f1(
    columns: IntArray, train_set: CountDataset, test_set: CountDataset, model: Model, seed: int
) -> float:
    """Fit `model` on the TF-IDF of `columns` in `train_set`, and return its macro-F1 on `test_set`."""
    tfidf = TfidfTransformer()
    estimator = fit_model(model, tfidf.fit_transform(train_set.counts[:, columns]), train_set.labels, seed)
    predictions = estimator.predict(tfidf.transform(test_set.counts[:, columns]))
    return float(f1_score(test_set.labels, predictions, average="macro"))
