import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold

from tnorm.classify.labelled import LABELS
from tnorm.classify.learning.model_registry import fit_model
from tnorm.classify.tune.fitness import FOLD_COUNT, NaiveBayesFitness


def test_vectorized_f1_equals_refitted_naive_bayes():
    rng = np.random.default_rng(0)
    features = csr_matrix(rng.random((90, 12)))
    labels = rng.choice(LABELS, 90, p=[0.5, 0.3, 0.2])
    population = rng.random((4, 12)) < 0.6
    for mask, f1 in zip(
        population, NaiveBayesFitness(features, labels, 12, seed=0).compute_f1(population), strict=True
    ):
        predictions = labels.copy()
        for train_rows, test_rows in StratifiedKFold(FOLD_COUNT, shuffle=True, random_state=0).split(
            features, labels
        ):
            estimator = fit_model("bayes", features[train_rows][:, mask], labels[train_rows])
            predictions[test_rows] = estimator.predict(features[test_rows][:, mask])
        assert f1 == pytest.approx(f1_score(labels, predictions, average="macro"))
