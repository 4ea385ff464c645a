"""The `lexitone` command."""
