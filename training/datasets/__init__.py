"""Corpora, labels and synthetic training data."""
