"""Lexicon training, and the matrices and models that induction and tuning share."""
