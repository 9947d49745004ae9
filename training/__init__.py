"""Training of the bundled normalizer model and sentiment lexicon. Not part of the wheel."""
