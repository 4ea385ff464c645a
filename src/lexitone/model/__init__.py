"""The stored model: building it, loading it and scoring text with it."""
