"""Counts, Quote Score, the estimate, and comparison with other lexicons."""
