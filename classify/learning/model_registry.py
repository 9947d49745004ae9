"""The scikit-learn models that induction and tuning can use, by name."""

import math
import warnings
from typing import Any, Literal, get_args

lazy from sklearn.exceptions import ConvergenceWarning
lazy from sklearn.linear_model import LogisticRegression
lazy from sklearn.naive_bayes import MultinomialNB
lazy from sklearn.neural_network import MLPClassifier
lazy from sklearn.svm import LinearSVC
lazy from sklearn.utils.class_weight import compute_sample_weight

from tnorm.normalize.errors import InputError

WordModel = Literal["logistic", "svm", "network"]
"""The models that classify words in induction."""
Model = Literal["bayes", WordModel]
"""The models that classify texts in tuning."""
Method = Literal["sailfish", "chi-square", "random"]
"""The feature selection methods."""

# The network is trained for about this many minibatches. With more, it overfits.
_NETWORK_STEP_COUNT = 200
# MLPClassifier's default.
_NETWORK_BATCH_SIZE = 200


def validate_choice(parameter_name: str, value: str, literal_type: Any) -> None:
    """Raise `InputError` if `value` is not one of the values of `literal_type`."""
    if value not in (choices := get_args(literal_type)):
        raise InputError(f"unknown {parameter_name} {value!r}; expected one of {', '.join(choices)}")


def fit_model(model: Model, features: Any, labels: Any, seed: int = 0, balanced: bool = True) -> Any:
    """Return a fitted estimator. If `balanced` is true, every class has the same total sample weight."""
    estimator = _create_estimator(model, len(labels), seed)
    sample_weights = compute_sample_weight("balanced", labels) if balanced else None
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        return estimator.fit(features, labels, sample_weight=sample_weights)


def _create_estimator(model: Model, row_count: int, seed: int) -> Any:
    match model:
        case "bayes":
            return MultinomialNB()
        case "logistic":
            return LogisticRegression(max_iter=1000)
        case "svm":
            return LinearSVC(C=0.3, random_state=seed)
        case "network":
            epoch_count = math.ceil(_NETWORK_STEP_COUNT / math.ceil(row_count / _NETWORK_BATCH_SIZE))
            return MLPClassifier(
                (16,), learning_rate_init=0.01, alpha=0.01, max_iter=epoch_count, random_state=seed
            )
