"""Token hypotheses and the boundaries between tokens."""
