"""Unigram, bigram, character and confusion-set models of standard Turkish."""
