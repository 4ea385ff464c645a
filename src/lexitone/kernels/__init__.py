"""The Numba machinery."""
