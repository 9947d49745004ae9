"""Fits a conditional logit model: a linear scorer with a softmax over the options of each instance."""

from array import array
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from tnorm.normalize.ranking.linear_model import Features

_DEFAULT_L2_PENALTY = 0.5
# A feature name with `=` refers to one word or letter, and one with `@` is an interaction. Both are sparse,
# so they are regularized more strongly.
_L2_PENALTY_BY_MARKER = {"=": 2.0, "@": 6.0}
# Weights at or below this magnitude are not stored.
_PRUNING_THRESHOLD = 0.04


class RankingInstance(NamedTuple):
    options: list[Features]
    gold_index: int
    weight: float = 1.0


def fit_conditional_logit(
    instances: Iterable[RankingInstance], prior_weights: Mapping[str, float]
) -> dict[str, float]:
    """Maximize the likelihood, with each weight L2-regularized toward `prior_weights` or else toward 0."""
    # The feature matrix has one row per option, in CSR format.
    columns_by_name = {name: column for column, name in enumerate(prior_weights)}
    columns, values, row_offsets = array("i"), array("d"), [0]
    first_rows, gold_rows, weights = [], [], []
    for options, gold_index, weight in instances:
        first_rows.append(len(row_offsets) - 1)
        gold_rows.append(first_rows[-1] + gold_index)
        weights.append(weight)
        for features in options:
            columns.extend([columns_by_name.setdefault(name, len(columns_by_name)) for name in features])
            values.extend(features.values())
            row_offsets.append(len(columns))
    if not first_rows:
        return dict(prior_weights)
    names, row_count = list(columns_by_name), len(row_offsets) - 1
    matrix = csr_array((values, columns, row_offsets), shape=(row_count, len(names)))
    instance_starts, option_counts = np.array(first_rows), np.diff([*first_rows, row_count])
    instance_weights, targets = np.array(weights), np.zeros(row_count)
    row_weights = np.repeat(instance_weights, option_counts)
    targets[gold_rows] = instance_weights
    priors = np.array([prior_weights.get(name, 0.0) for name in names])
    penalties = np.array([_get_l2_penalty(name) for name in names])
    # Diagonal preconditioning balances frequent and rare features, and converges several times faster.
    scales = 1 / np.sqrt(penalties + 0.01 * (matrix.power(2).T @ row_weights))

    def compute_loss_and_gradient(parameters: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        offsets = parameters * scales
        scores = matrix @ (priors + offsets)
        log_partitions = np.logaddexp.reduceat(scores, instance_starts)
        expected = np.exp(scores - np.repeat(log_partitions, option_counts)) * row_weights
        loss = instance_weights @ log_partitions - targets @ scores + penalties @ offsets**2 / 2
        return loss, (matrix.T @ (expected - targets) + penalties * offsets) * scales

    result = minimize(
        compute_loss_and_gradient, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"maxiter": 400}
    )
    return {
        name: round(weight, 2 if "=" in name else 3)
        for name, weight in sorted(zip(names, (priors + result.x * scales).tolist(), strict=True))
        if abs(weight) > _PRUNING_THRESHOLD
    }


def _get_l2_penalty(name: str) -> float:
    penalties = [penalty for marker, penalty in _L2_PENALTY_BY_MARKER.items() if marker in name]
    return max(penalties, default=_DEFAULT_L2_PENALTY)
