"""Morphological analysis, parse ranking and suffix generation."""
