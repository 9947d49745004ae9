"""Compilation of the morphological automaton and estimation of its probabilities."""
