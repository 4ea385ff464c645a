"""Readers that turn every distribution of Wikipedia into articles of paragraphs."""
