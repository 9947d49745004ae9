"""The fitness function of the sailfish search, vectorized over a population of feature subsets."""

import numpy as np
from sklearn.model_selection import StratifiedKFold
from sklearn.utils.class_weight import compute_sample_weight

from tnorm.classify.learning.sparse import BoolArray, FloatArray, IntArray, SparseMatrix, StringArray

FOLD_COUNT = 3
# The penalty for selecting every feature. It is proportional to the fraction selected.
_SIZE_PENALTY = 0.005


class NaiveBayesFitness:
    """The cross-validated macro-F1 of multinomial naive Bayes, minus a penalty on the subset's size.

    A `population` has one row per subset and one boolean column per feature. The model is not refitted for
    each subset, because the per-feature counts are the same and only the class totals differ.
    """

    def __init__(self, features: SparseMatrix, labels: StringArray, max_size: int, seed: int) -> None:
        self._max_size = max_size
        self._folds: list[tuple[SparseMatrix, FloatArray]] = []  # (test features, training counts)
        one_hot_labels = labels[:, None] == np.unique(labels)
        test_labels = []
        splitter = StratifiedKFold(FOLD_COUNT, shuffle=True, random_state=seed)
        for train_rows, test_rows in splitter.split(features, labels):
            sample_weights = compute_sample_weight("balanced", labels[train_rows])
            weighted_labels = one_hot_labels[train_rows] * sample_weights[:, None]
            smoothed_counts = (features[train_rows].T @ weighted_labels).T + 1
            self._folds.append((features[test_rows], smoothed_counts))
            test_labels.append(one_hot_labels[test_rows])
        self._one_hot_test_labels = np.vstack(test_labels)

    def __call__(self, population: BoolArray) -> FloatArray:
        """Return each subset's fitness. A size of 0 or above `max_size` has a penalty of at least 1."""
        sizes = population.sum(axis=1)
        size_penalty = _SIZE_PENALTY * sizes / population.shape[1]
        constraint_penalty = (sizes == 0) + np.maximum(sizes - self._max_size, 0)
        return np.asarray(self.compute_f1(population) - size_penalty - constraint_penalty)

    def compute_f1(self, population: BoolArray) -> FloatArray:
        """Return each subset's macro-F1 over the pooled predictions of all folds."""
        predictions = np.vstack(
            [_predict_classes(features, counts, population) for features, counts in self._folds]
        )
        class_scores = []
        for class_index, is_in_class in enumerate(self._one_hot_test_labels.T):
            is_predicted = predictions == class_index
            true_positives = is_predicted[is_in_class].sum(axis=0)
            class_scores.append(2 * true_positives / (is_predicted.sum(axis=0) + is_in_class.sum()))
        return np.asarray(np.mean(class_scores, axis=0))


def _predict_classes(features: SparseMatrix, counts: FloatArray, population: BoolArray) -> IntArray:
    """Return class indexes with shape (texts, subsets). `counts` has shape (classes, features)."""
    class_totals = np.maximum(counts @ population.T, 1)
    # The shape is (classes, features, subsets).
    log_likelihoods = np.log(counts)[:, :, None] - np.log(class_totals)[:, None, :]
    predictions, best_margins = np.zeros((features.shape[0], len(population)), np.intp), 0
    for class_index in range(1, len(counts)):
        # The log-likelihood of this class relative to class 0.
        margins = features @ (population.T * (log_likelihoods[class_index] - log_likelihoods[0]))
        predictions = np.where(margins > best_margins, class_index, predictions)
        best_margins = np.maximum(margins, best_margins)
    return predictions
