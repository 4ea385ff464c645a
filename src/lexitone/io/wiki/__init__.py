"""Wikitext to paragraphs, for dumps and for single pages."""
