"""Restoration of capital letters and apostrophes."""
