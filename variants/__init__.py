"""The noise model: Turkish orthography and the rules by which it is misspelled."""

lazy from tnorm.variants.generator import variants, variants_regex
lazy from tnorm.variants.noise import Noise

__all__ = ["Noise", "variants", "variants_regex"]
