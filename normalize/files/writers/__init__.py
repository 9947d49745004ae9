"""Writes input tables to the output in any table format, with the result columns appended to each row."""
