"""Fits a lexicon's weights by logistic regression with a naive Bayes prior.

The model is the classifier's scoring rule: the sum of the matched weights, divided by the square root of the
match count. A parameter's prior mean is a fraction of its naive Bayes log-count ratio, and its prior variance
is proportional to the magnitude of that ratio. Related entries share parameters (`parameter_sharing.py`).

The constants were chosen by four-fold cross-validation on the training files of the bundled lexicon.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from tnorm.classify.features.extractor import TextFeatures
from tnorm.classify.learning.design_matrix import FITTED_SETTINGS, build_design_matrix, normalize_rows
from tnorm.classify.learning.feature_selection import get_base_entry
from tnorm.classify.learning.logistic_regression import (
    WeightedDataset,
    compute_log_count_ratios,
    fit_logistic_regression,
)
from tnorm.classify.learning.parameter_sharing import ParameterSharing
from tnorm.classify.learning.sparse import BoolArray, FloatArray, SparseMatrix
from tnorm.classify.lexicon.entry import TRAINED_NOTE, Entry
from tnorm.classify.lexicon.entry_syntax import WILDCARD
from tnorm.classify.lexicon.lexicon import Lexicon
from tnorm.classify.lexicon.settings import Settings
from tnorm.normalize.util.progress import track_progress

MAX_NEW_ENTRY_COUNT = 200_000

# The prior mean, as a fraction of the naive Bayes log-count ratio.
_NAIVE_BAYES_FRACTION = 0.7
# The prior standard deviation of a parameter whose log-count ratio is 1.
_PRIOR_STD = 1.4
# Replaces _PRIOR_STD when a trained lexicon is adapted. Chosen by adapting from product to film reviews.
_ADAPTATION_PRIOR_STD = 3.0
# Multiplies the prior mean and standard deviation of skip-grams.
_SKIP_GRAM_PRIOR_FACTOR = 0.6
# Added to every absolute weight in pruning, so that frequent entries are retained for their neutrality.
_IMPORTANCE_OFFSET = 0.05
_FOLD_COUNT = 3
_CALIBRATION_PRIOR_STD = 0.3
_MIN_CALIBRATION_FACTOR = 0.1


class DataSource(NamedTuple):
    """The data set that a text comes from, and a factor on the sample weights of its texts."""

    name: str = ""
    weight: float = 1.0


class _LabelEncoding(NamedTuple):
    target: float
    class_weight: float


_POLARITY_ENCODINGS = {
    "positive": _LabelEncoding(target=1.0, class_weight=1.0),
    "negative": _LabelEncoding(target=0.0, class_weight=1.15),
    "neutral": _LabelEncoding(target=0.5, class_weight=0.15),
}
_NEUTRALITY_ENCODINGS = {
    "positive": _LabelEncoding(target=0.0, class_weight=1.0),
    "negative": _LabelEncoding(target=0.0, class_weight=1.0),
    "neutral": _LabelEncoding(target=1.0, class_weight=1.2),
}

type _Stratum = tuple[DataSource, str]
"""A text's source and label."""


class _PolarityModel(NamedTuple):
    weights: FloatArray
    fallback_matrix: SparseMatrix
    """Redirects the matches of pruned entries to their bases. Its diagonal marks the retained entries."""

    def compute_scores(self, matrix: SparseMatrix) -> FloatArray:
        return np.asarray(normalize_rows(matrix @ self.fallback_matrix) @ self.weights)


def fit_lexicon(
    text_features: Sequence[TextFeatures],
    labels: Sequence[str],
    entry_names: Sequence[str],
    start: Lexicon | None = None,
    sources: Sequence[DataSource] | None = None,
) -> Lexicon:
    """Fit the weights of `entry_names`, calibrate them, and fit neutralities if any label is "neutral".

    `start` provides prior weights. The result has all its entries and at most `MAX_NEW_ENTRY_COUNT` others.
    """
    matrix, entry_names = _drop_unmatched_entries(
        build_design_matrix(text_features, entry_names), entry_names, start
    )
    if not entry_names:
        return Lexicon({})
    sharing = ParameterSharing(entry_names)
    prior_weights, neutralities = sharing.look_up_priors(start)
    strata = list(zip(sources or [DataSource()] * len(labels), labels, strict=True))

    dataset = _build_dataset(matrix, strata, _POLARITY_ENCODINGS)
    trainer = _PolarityTrainer(sharing, prior_weights, start)
    held_out_scores = trainer.compute_held_out_scores(dataset)
    model = trainer.fit_model(dataset)
    calibration_factor = _fit_calibration_factor(dataset, held_out_scores, strata)
    settings = FITTED_SETTINGS._replace(scale=round(FITTED_SETTINGS.scale * calibration_factor, 3))

    if start:
        settings = _replace_neutral_settings(
            settings, start.settings.neutral_bias, start.settings.neutral_slope
        )
    if "neutral" in labels:
        margins = abs(held_out_scores) * calibration_factor
        dataset = _build_neutrality_dataset(abs(matrix) @ model.fallback_matrix, margins, strata)
        neutralities, settings = _fit_neutralities(dataset, sharing, neutralities, settings)
    return Lexicon(_build_entries(entry_names, model, neutralities, start), settings)


class _PolarityTrainer:
    """Fits and prunes the polarity weights."""

    def __init__(self, sharing: ParameterSharing, prior_weights: FloatArray, start: Lexicon | None) -> None:
        start_entries = start.entries if start else {}
        self._sharing, self._prior_weights = sharing, prior_weights
        # `overlap` is set in trained lexicons, and not in plain word lists.
        self._prior_std = _ADAPTATION_PRIOR_STD if start and start.settings.overlap else _PRIOR_STD
        self._is_in_start = np.array([name in start_entries for name in sharing.entry_names])
        self._prior_factors = np.array(
            [_SKIP_GRAM_PRIOR_FACTOR if WILDCARD in name.split(" ") else 1 for name in sharing.entry_names]
        )

    def fit_model(self, dataset: WeightedDataset) -> _PolarityModel:
        sharing_matrix = self._sharing.matrix
        dataset = dataset._replace(matrix=normalize_rows(dataset.matrix))
        ratios = compute_log_count_ratios(dataset, sharing_matrix)
        naive_bayes_weights = sharing_matrix @ (self._prior_factors * ratios)
        prior_means = self._prior_weights + _NAIVE_BAYES_FRACTION * naive_bayes_weights
        prior_stds = sparse.diags_array(self._prior_std * self._prior_factors * np.sqrt(abs(ratios)))
        weights = fit_logistic_regression(dataset, prior_means, sharing_matrix @ prior_stds)
        is_retained = self._select_entries(dataset, weights)
        return _PolarityModel(weights, self._sharing.build_fallback_matrix(is_retained))

    def compute_held_out_scores(self, dataset: WeightedDataset) -> FloatArray:
        """Return each row's score from a model that was fitted on the other folds."""
        folds = np.random.default_rng(0).permutation(len(dataset.targets)) % _FOLD_COUNT
        scores = np.zeros(len(folds))
        for fold in track_progress(range(_FOLD_COUNT), "Fitting"):
            is_held_out = folds == fold
            model = self.fit_model(dataset.select_rows(~is_held_out))
            scores[is_held_out] = model.compute_scores(dataset.matrix[is_held_out])
        return scores

    def _select_entries(self, dataset: WeightedDataset, weights: FloatArray) -> BoolArray:
        """Return a mask of the starting lexicon's entries and the most important new entries.

        Importance is |weight - base weight| * sqrt(frequency). A base's frequency includes its inflections.
        """
        entry_frequencies = abs(dataset.matrix).sign().T @ dataset.sample_weights
        frequencies = self._sharing.matrix.maximum(0).T @ entry_frequencies
        magnitudes = abs(self._sharing.subtract_base_weights(weights)) + _IMPORTANCE_OFFSET
        importance = np.where(self._is_in_start, 0, magnitudes * np.sqrt(frequencies))
        threshold = (
            np.sort(importance)[-MAX_NEW_ENTRY_COUNT - 1] if len(importance) > MAX_NEW_ENTRY_COUNT else 0
        )
        return np.asarray(self._is_in_start | (importance > threshold))


def _drop_unmatched_entries(
    matrix: SparseMatrix, entry_names: Sequence[str], start: Lexicon | None
) -> tuple[SparseMatrix, list[str]]:
    """Drop the columns of the entries of `start` that are neither matched nor the base of a matched one."""
    if not start:
        return matrix, list(entry_names)
    matched = {entry_names[index] for index in np.unique(matrix.indices).tolist()}
    matched |= {get_base_entry(name) for name in matched if name in start.entries}
    columns = [
        index for index, name in enumerate(entry_names) if name in matched or name not in start.entries
    ]
    return matrix[:, columns], [entry_names[index] for index in columns]


def _build_dataset(
    matrix: SparseMatrix, strata: Sequence[_Stratum], encodings: Mapping[str, _LabelEncoding]
) -> WeightedDataset:
    """Weight the rows so that each stratum totals `source.weight * sqrt(source size) * class_weight`."""
    source_sizes = Counter(source for source, _ in strata)
    weights_by_stratum = {
        (source, label): source.weight * source_sizes[source] ** 0.5 * encodings[label].class_weight / size
        for (source, label), size in Counter(strata).items()
    }
    sample_weights = np.array([weights_by_stratum[stratum] for stratum in strata])
    targets = np.array([encodings[label].target for _, label in strata])
    return WeightedDataset(matrix, targets, sample_weights / sample_weights.mean())


def _fit_calibration_factor(
    dataset: WeightedDataset, held_out_scores: FloatArray, strata: Sequence[_Stratum]
) -> float:
    """Return the factor that converts scores to calibrated log-odds, regularized toward 1.

    Neutral texts and down-weighted sources, whose labels are noisy, are excluded.
    """
    mask = np.array([source.weight >= 1 and label != "neutral" for source, label in strata])
    score_dataset = dataset._replace(matrix=sparse.csr_array(held_out_scores[:, None])).select_rows(mask)
    (factor,) = fit_logistic_regression(
        score_dataset, np.ones(1), sparse.csr_array([[_CALIBRATION_PRIOR_STD]])
    )
    return max(float(factor), _MIN_CALIBRATION_FACTOR)


def _build_neutrality_dataset(
    match_matrix: SparseMatrix, margins: FloatArray, strata: Sequence[_Stratum]
) -> WeightedDataset:
    """Append columns for `neutral_bias` and `neutral_slope`, and drop the sources that have no neutral text.

    `margins` holds the absolute polarity log-odds of each text.
    """
    bias_and_slope_columns = np.column_stack([np.ones_like(margins), -margins])
    matrix = sparse.hstack([normalize_rows(match_matrix.sign()), bias_and_slope_columns], format="csr")
    ternary_sources = {source for source, label in strata if label == "neutral"}
    rows = [row for row, (source, _) in enumerate(strata) if source in ternary_sources]
    return _build_dataset(matrix[rows], [strata[row] for row in rows], _NEUTRALITY_ENCODINGS)


def _fit_neutralities(
    dataset: WeightedDataset, sharing: ParameterSharing, prior_neutralities: FloatArray, settings: Settings
) -> tuple[FloatArray, Settings]:
    """Return the entries' neutralities, and `settings` with the fitted `neutral_bias` and `neutral_slope`."""
    sharing_matrix = sparse.block_diag([sharing.matrix.maximum(0), sparse.eye_array(2)], format="csr")
    prior_weights = np.append(prior_neutralities, [settings.neutral_bias, settings.neutral_slope])
    weights = fit_logistic_regression(dataset, prior_weights, sharing_matrix)
    bias, slope = weights[-2:].tolist()
    return weights[:-2], _replace_neutral_settings(settings, bias, slope)


def _replace_neutral_settings(settings: Settings, bias: float, slope: float) -> Settings:
    return settings._replace(neutral_bias=round(bias, 3), neutral_slope=round(max(slope, 0), 3))


def _build_entries(
    entry_names: Sequence[str], model: _PolarityModel, neutralities: FloatArray, start: Lexicon | None
) -> dict[str, Entry]:
    """Return the rescaled entries of `start`, updated with the retained entries of `model`."""
    entries = _rescale_entries(start) if start else {}
    p_negatives, rounded_neutralities = _convert_to_p_negatives(model.weights), neutralities.round(2).tolist()
    for index in np.flatnonzero(model.fallback_matrix.diagonal()).tolist():
        name = entry_names[index]
        note = entries[name].note if name in entries else TRAINED_NOTE
        entries[name] = Entry(p_negatives[index], rounded_neutralities[index], note)
    return entries


def _rescale_entries(lexicon: Lexicon) -> dict[str, Entry]:
    """Convert the entries from the lexicon's own `scale` to that of `FITTED_SETTINGS`."""
    weights = np.array([entry.weight * lexicon.settings.scale for entry in lexicon.entries.values()])
    rows = zip(lexicon.entries.items(), _convert_to_p_negatives(weights), strict=True)
    return {name: Entry(p_negative, entry.neutrality, entry.note) for (name, entry), p_negative in rows}


def _convert_to_p_negatives(weights: FloatArray) -> list[float]:
    return list(special.expit(-weights / FITTED_SETTINGS.scale).round(3).clip(0.001, 0.999).tolist())
