"""The text-by-entry matrix on which a lexicon's weights are fitted."""

from array import array
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from tnorm.classify.features.extractor import TextFeatures
from tnorm.classify.features.lexicon_matcher import LexiconMatcher
from tnorm.classify.learning.sparse import SparseMatrix
from tnorm.classify.lexicon.settings import Settings
from tnorm.normalize.util.progress import track_progress

FITTED_SETTINGS = Settings(overlap=1, flipped=0.5, conceded=0.5, stressed=1.3, scale=3, damping=0.5)
"""The settings of a fitted lexicon before calibration.

Weights are stored divided by `scale`, so that the P(negative) values do not saturate at 0 and 1.
"""


def build_design_matrix(text_features: Sequence[TextFeatures], entry_names: Sequence[str]) -> SparseMatrix:
    """Return the factor that the classifier applies to each entry's weight (column) in each text (row)."""
    matcher = LexiconMatcher(entry_names)
    values, column_indexes, row_offsets = array("d"), array("i"), array("i", [0])
    for features in track_progress(text_features, "Matching"):
        factors = features.compute_weight_factors(FITTED_SETTINGS)
        for (entry_index, flipped), last_index in matcher.find_matches(features.terms).items():
            values.append((-FITTED_SETTINGS.flipped if flipped else 1.0) * factors[last_index])
            column_indexes.append(entry_index)
        row_offsets.append(len(values))
    return sparse.csr_array(
        (values, column_indexes, row_offsets), shape=(len(text_features), len(entry_names))
    )


def normalize_rows(matrix: SparseMatrix) -> SparseMatrix:
    """Divide each row by `match_count ** damping`, as the classifier divides a text's sum of weights."""
    match_counts = np.maximum(np.diff(matrix.indptr), 1)
    return sparse.csr_array(sparse.diags_array(match_counts**-FITTED_SETTINGS.damping) @ matrix)
