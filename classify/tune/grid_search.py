"""Cross-validates and ranks every combination of preprocessing steps."""

import time
from collections.abc import Iterable, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from sklearn.model_selection import StratifiedKFold

from tnorm.classify.labelled import Example
from tnorm.classify.learning.model_registry import Model, validate_choice
from tnorm.classify.learning.sparse import IntArray
from tnorm.classify.tune.cross_validation import (
    DEFAULT_TOP_K,
    CountDataset,
    compute_test_f1,
    filter_examples,
    select_top_columns,
    validate_minimum,
)
from tnorm.classify.tune.preprocessing import COMBINATION_COUNT, Preprocessing, iterate_count_matrices
from tnorm.normalize.util.progress import track_progress


class Trial(NamedTuple):
    """The cross-validation result of one combination."""

    preprocessing: Preprocessing
    f1: float
    """The mean macro-F1 over the folds, between 0 and 1."""
    spread: float
    """The standard deviation of macro-F1 over the folds."""
    seconds: float
    """The CPU time for TF-IDF weighting, fitting and prediction in all folds."""

    def as_dict(self) -> dict[str, bool | float]:
        return {**self.preprocessing._asdict(), "f1": self.f1, "spread": self.spread, "seconds": self.seconds}


def tune(
    examples: Iterable[Example],
    *,
    model: Model = "bayes",
    top_k: int = DEFAULT_TOP_K,
    folds: int = 5,
    neutral: bool = False,
    seed: int = 0,
) -> list[Trial]:
    """Return a trial for each of the 32 combinations, in order of decreasing F1.

    All trials use the same folds. Neutral examples are included only if `neutral` is true.
    """
    validate_choice("model", model, Model)
    validate_minimum("top_k", top_k, 1)
    validate_minimum("folds", folds, 2)
    validate_minimum("seed", seed, 0)
    texts, labels = filter_examples(examples, neutral, min_class_size=folds)
    splits = list(StratifiedKFold(folds, shuffle=True, random_state=seed).split(texts, labels))
    trials = []
    for preprocessing, counts in track_progress(
        iterate_count_matrices(texts), "Cross-validating", COMBINATION_COUNT
    ):
        start_time = time.process_time()
        scores = _cross_validate(CountDataset(counts, labels), splits, model, top_k, seed)
        trials.append(Trial(preprocessing, fmean(scores), stdev(scores), time.process_time() - start_time))
    return sorted(trials, key=lambda trial: -trial.f1)


def _cross_validate(
    dataset: CountDataset, splits: Sequence[tuple[IntArray, IntArray]], model: Model, top_k: int, seed: int
) -> list[float]:
    """Return the macro-F1 of each split."""
    scores = []
    for train_rows, test_rows in splits:
        train_set, test_set = dataset.select_rows(train_rows), dataset.select_rows(test_rows)
        columns = select_top_columns(train_set.counts, top_k)
        scores.append(compute_test_f1(columns, train_set, test_set, model, seed))
    return scores
