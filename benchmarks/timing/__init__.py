"""Inputs, peer libraries and process measurement for `benchmarks.speed`."""
