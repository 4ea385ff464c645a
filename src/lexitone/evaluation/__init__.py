"""Benchmarks, development sets and the two theses' tables."""
