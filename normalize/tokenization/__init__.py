"""Tokenization and Unicode normalization."""
