"""Preprocessing search and feature selection for a labelled data set (Ayana et al. 2025)."""

from tnorm.normalize.util.optional_dependencies import require_module

require_module("sklearn")

from tnorm.classify.tune.feature_selection import Score, Selection, select  # noqa: E402
from tnorm.classify.tune.grid_search import Trial, tune  # noqa: E402
from tnorm.classify.tune.preprocessing import Preprocessing  # noqa: E402

__all__ = ["Preprocessing", "Score", "Selection", "Trial", "select", "tune"]
