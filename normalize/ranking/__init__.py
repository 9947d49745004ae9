"""Context-free scoring and pruning of candidates."""
