"""The catalogue of outside data, its cache, and a reader for each of its formats."""
