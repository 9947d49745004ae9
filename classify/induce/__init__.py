"""Induction of a polarity lexicon from a corpus and seed words (Dehkharghani 2018)."""

from tnorm.normalize.util.optional_dependencies import require_module

require_module("sklearn")

from tnorm.classify.induce.induction import induce  # noqa: E402
from tnorm.classify.induce.seeds import read_seeds  # noqa: E402
from tnorm.classify.induce.translations import Translations  # noqa: E402

__all__ = ["Translations", "induce", "read_seeds"]
