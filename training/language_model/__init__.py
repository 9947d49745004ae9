"""Estimation of the language models."""
