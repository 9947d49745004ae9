"""Selects a subset of the features, and scores it on held-out rows."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.feature_selection import chi2
from sklearn.model_selection import train_test_split

from tnorm.classify.features.extractor import FeatureExtractor
from tnorm.classify.labelled import Example
from tnorm.classify.learning.feature_selection import collect_unigrams
from tnorm.classify.learning.model_registry import Method, Model, validate_choice
from tnorm.classify.learning.sparse import FloatArray, IntArray, SparseMatrix, StringArray, count_terms
from tnorm.classify.tune.cross_validation import (
    DEFAULT_TOP_K,
    CountDataset,
    compute_test_f1,
    filter_examples,
    select_top_columns,
    validate_minimum,
)
from tnorm.classify.tune.fitness import FOLD_COUNT, NaiveBayesFitness
from tnorm.classify.tune.sailfish import run_sailfish_search
from tnorm.normalize.errors import InputError
from tnorm.normalize.files import FilePath, atomic_write
from tnorm.normalize.util.progress import track_progress

_TEST_FRACTION = 0.25
# The difference between the initial positions of the best and the worst feature by chi-square. The search
# adds uniform noise in [-1, 1].
_INITIAL_POSITION_RANGE = 4


class Score(NamedTuple):
    """The held-out result of one selection method."""

    method: str
    features: int
    """The number of selected features."""
    f1: float
    """Macro-F1, between 0 and 1."""


class Selection(NamedTuple):
    """The result of `select`."""

    features: list[str]
    """The selected entry names, in order of decreasing frequency."""
    scores: list[Score]
    """For all features, the requested method, and chi-square and random selection of the same size."""

    def write(self, path: FilePath) -> None:
        """Write one entry name per line."""
        with atomic_write(path) as file:
            file.writelines(f"{name}\n" for name in self.features)


def select(
    examples: Iterable[Example],
    method: Method = "sailfish",
    *,
    share: float = 0.5,
    model: Model = "bayes",
    top_k: int = DEFAULT_TOP_K,
    neutral: bool = False,
    seed: int = 0,
) -> Selection:
    """Select at most the fraction `share` of the `top_k` most frequent entries.

    Selection uses three quarters of `examples`, and `model` is scored on the remaining quarter.
    """
    validate_choice("method", method, Method)
    validate_choice("model", model, Model)
    validate_minimum("top_k", top_k, 1)
    validate_minimum("seed", seed, 0)
    if not 0 < share <= 1:
        raise InputError(f"share must be > 0 and <= 1, got {share}")
    # Each class needs one row per fitness fold after the test rows are removed.
    texts, labels = filter_examples(examples, neutral, min_class_size=FOLD_COUNT + 2)
    counts, entry_names = count_unigrams(texts)
    train_set, test_set = split_dataset(CountDataset(counts, labels), seed)
    columns = select_top_columns(train_set.counts, top_k)
    features = TfidfTransformer().fit_transform(train_set.counts[:, columns])
    size = max(1, int(share * len(columns)))
    columns_by_method = {"all": columns}
    for name in dict.fromkeys((method, "chi-square", "random")):
        columns_by_method[name] = columns[select_columns(name, features, train_set.labels, size, seed)]
        size = len(columns_by_method[name])  # the baselines select as many features as `method` did
    scores = [
        Score(name, len(selected), compute_test_f1(selected, train_set, test_set, model, seed))
        for name, selected in columns_by_method.items()
    ]
    return Selection([entry_names[column] for column in columns_by_method[method]], scores)


def count_unigrams(texts: list[str]) -> tuple[SparseMatrix, list[str]]:
    """Return the binary matrix of the single-term entries in each text, and the entry name of each column."""
    text_features = FeatureExtractor().extract_from_texts(track_progress(texts, "Repairing"))
    return count_terms(map(collect_unigrams, text_features))


def split_dataset(dataset: CountDataset, seed: int) -> tuple[CountDataset, CountDataset]:
    """Return a stratified training set and test set."""
    train_rows, test_rows = train_test_split(
        np.arange(len(dataset.labels)), test_size=_TEST_FRACTION, stratify=dataset.labels, random_state=seed
    )
    return dataset.select_rows(train_rows), dataset.select_rows(test_rows)


def select_columns(
    method: str, features: SparseMatrix, labels: StringArray, size: int, seed: int
) -> IntArray:
    """Return the indexes of `size` columns of `features`. The method "sailfish" may return fewer."""
    column_count = features.shape[1]
    if method == "random":
        return np.sort(np.random.default_rng(seed).choice(column_count, size, replace=False))
    ranks = rankdata(-chi2(features, labels)[0], "ordinal")
    if method == "chi-square":
        return np.flatnonzero(ranks <= size)
    # The position is positive for the `size` best columns. From a random position, the search ends with a
    # much lower F1 than chi-square.
    initial_position: FloatArray = (size + 0.5 - ranks) * _INITIAL_POSITION_RANGE / column_count
    fitness = NaiveBayesFitness(features, labels, size, seed)
    return np.flatnonzero(run_sailfish_search(fitness, initial_position, seed))
