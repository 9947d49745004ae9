"""Training of the normalizer's fitted components and precomputed table."""
