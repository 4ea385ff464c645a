"""Learning each word's subjectivity: counts, the Quote Score and the estimate."""
