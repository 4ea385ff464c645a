"""Bytes to rows and documents, and back: one reader for each format, for every caller."""
