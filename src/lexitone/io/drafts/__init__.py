"""Drafts as prose, with the way back to each word's place in the source. One small reader for each format."""
