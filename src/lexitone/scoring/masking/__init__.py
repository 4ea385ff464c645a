"""What stands round the context model: masks for names and groups, and the blend with a word model."""
