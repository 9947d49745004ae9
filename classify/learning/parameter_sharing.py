"""Parameter sharing between related entries, so that rare forms are smoothed toward frequent ones."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from tnorm.classify.learning.design_matrix import FITTED_SETTINGS
from tnorm.classify.learning.feature_selection import get_base_entry
from tnorm.classify.learning.sparse import BoolArray, FloatArray, SparseMatrix
from tnorm.classify.lexicon.lexicon import Lexicon
from tnorm.normalize.tokenization.tokenizer import NEGATION_SUFFIX


class ParameterSharing:
    """Links each entry to its base and to its non-negated form: `güzeldi` and `güzel_NEG` to `güzel`.

    All arrays are indexed like `entry_names`.
    """

    def __init__(self, entry_names: Sequence[str]) -> None:
        self.entry_names = entry_names
        self._base_names = [get_base_entry(name) for name in entry_names]
        indexes = {name: index for index, name in enumerate(entry_names)}
        self._base_links = _build_link_matrix(self._base_names, indexes)
        negation_links = _build_link_matrix(
            [name.removesuffix(NEGATION_SUFFIX) for name in entry_names], indexes
        )
        self_and_base = sparse.eye_array(len(entry_names), format="csr") + self._base_links
        self.matrix = sparse.csr_array(
            self_and_base - FITTED_SETTINGS.flipped * (self_and_base @ negation_links)
        )
        """Cell (i, j) is the coefficient of entry j's parameter in entry i's weight."""

    def subtract_base_weights(self, weights: FloatArray) -> FloatArray:
        """Return each entry's weight minus that of its base, if the base is another entry."""
        return np.asarray(weights - self._base_links @ weights)

    def build_fallback_matrix(self, is_retained: BoolArray) -> SparseMatrix:
        """Return a matrix that maps each retained entry to itself, and a pruned one to its retained base."""
        retained = sparse.diags_array(is_retained.astype(float))
        pruned = sparse.diags_array((~is_retained).astype(float))
        return sparse.csr_array(retained + pruned @ self._base_links @ retained)

    def look_up_priors(self, start: Lexicon | None) -> tuple[FloatArray, FloatArray]:
        """Return each entry's weight and neutrality in `start`, falling back to its base and then to 0."""
        weights, neutralities = np.zeros((2, len(self.entry_names)))
        if start is not None:
            for index, (name, base_name) in enumerate(zip(self.entry_names, self._base_names, strict=True)):
                if prior := _look_up_prior(start, name) or _look_up_prior(start, base_name):
                    weights[index], neutralities[index] = prior
        return weights, neutralities


def _look_up_prior(lexicon: Lexicon, name: str) -> tuple[float, float] | None:
    """Return the scaled weight and the neutrality of `name`, or those of its non-negated form, flipped."""
    for key, factor in (name, 1.0), (name.removesuffix(NEGATION_SUFFIX), -FITTED_SETTINGS.flipped):
        if entry := lexicon.entries.get(key):
            return entry.weight * lexicon.settings.scale * factor, entry.neutrality
    return None


def _build_link_matrix(related_names: Sequence[str], indexes: dict[str, int]) -> SparseMatrix:
    """Return a square matrix with 1 at (i, j) if `related_names[i]` is entry j, and j is not i."""
    size = len(related_names)
    rows = np.arange(size)
    columns = np.array([indexes.get(name, -1) for name in related_names], int)
    is_linked = (columns >= 0) & (columns != rows)
    return sparse.csr_array(
        (np.ones(is_linked.sum()), (rows[is_linked], columns[is_linked])), shape=(size, size)
    )
