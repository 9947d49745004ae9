"""Evaluation metrics for a lexicon, and their HTML report."""
