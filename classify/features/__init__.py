"""Feature extraction from normalized words, and matching against a lexicon."""
