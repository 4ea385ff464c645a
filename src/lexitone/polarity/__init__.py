"""Learning each word's polarity."""
