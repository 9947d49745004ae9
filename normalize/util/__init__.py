"""General utilities: caching, batching, parallelism, terminal output and trie storage."""
