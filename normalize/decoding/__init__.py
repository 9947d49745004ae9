"""Selection of one hypothesis per token, using its context."""
