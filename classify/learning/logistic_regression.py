"""Logistic regression with shared parameters, L2-regularized toward prior weights."""

from typing import NamedTuple

import numpy as np
from scipy import optimize, special

from tnorm.classify.learning.sparse import BoolArray, FloatArray, SparseMatrix

_LBFGS_OPTIONS = {"maxiter": 60, "maxcor": 5, "ftol": 1e-5}
# Approximately the mean of p(1 - p) at the optimum. It is used only in the preconditioner.
_MEAN_CURVATURE = 0.08


class WeightedDataset(NamedTuple):
    """A design matrix with a target between 0 and 1 and a sample weight for each row."""

    matrix: SparseMatrix
    targets: FloatArray
    sample_weights: FloatArray

    def select_rows(self, mask: BoolArray) -> WeightedDataset:
        return WeightedDataset(self.matrix[mask], self.targets[mask], self.sample_weights[mask])


def fit_logistic_regression(
    dataset: WeightedDataset, prior_weights: FloatArray, sharing_matrix: SparseMatrix
) -> FloatArray:
    """Return the MAP estimate of the weights `prior_weights + sharing_matrix @ parameters`.

    Each parameter has a standard normal prior.
    """
    matrix, targets, sample_weights = dataset
    # The optimizer works on `parameters / preconditioner`, which scales the Hessian's diagonal to about 1.
    squared_feature_sums = sharing_matrix.power(2).T @ (matrix.power(2).T @ sample_weights)
    preconditioner = (1 + _MEAN_CURVATURE * squared_feature_sums) ** -0.5

    def compute_loss_and_gradient(scaled_parameters: FloatArray) -> tuple[float, FloatArray]:
        parameters = scaled_parameters * preconditioner
        scores = matrix @ (prior_weights + sharing_matrix @ parameters)
        residuals = sample_weights * (special.expit(scores) - targets)
        loss = sample_weights @ (np.logaddexp(0, scores) - targets * scores) + parameters @ parameters / 2
        return loss, (sharing_matrix.T @ (matrix.T @ residuals) + parameters) * preconditioner

    result = optimize.minimize(
        compute_loss_and_gradient,
        np.zeros_like(preconditioner),
        jac=True,
        method="L-BFGS-B",
        options=_LBFGS_OPTIONS,
    )
    return np.asarray(prior_weights + sharing_matrix @ (result.x * preconditioner))


def compute_log_count_ratios(dataset: WeightedDataset, sharing_matrix: SparseMatrix) -> FloatArray:
    """Return each parameter's naive Bayes weight: log(count in class 1 / count in class 0).

    The counts are class-balanced and add-one smoothed. Flipped matches, which are negative, are not counted.
    """
    matrix, targets, sample_weights = dataset
    counts, sharing = matrix.maximum(0), sharing_matrix.maximum(0)
    # Rescaled so that an average match counts as 1, which is the unit of the smoothing.
    row_weights = sample_weights / max(counts.data.mean() if counts.nnz else 0, 1e-9)
    positive_counts = sharing.T @ (counts.T @ (row_weights * targets))
    negative_counts = sharing.T @ (counts.T @ (row_weights * (1 - targets)))
    balance = np.sqrt((positive_counts.sum() + 1) / (negative_counts.sum() + 1))
    return np.asarray(np.log((positive_counts / balance + 1) / (negative_counts * balance + 1)))
