"""The registry of outside data, and a reader for each of its formats."""
