"""Documents as paragraphs. One small reader for each format."""
