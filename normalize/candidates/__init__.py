"""Candidate generation: the standard spellings that a typed word may stand for."""
