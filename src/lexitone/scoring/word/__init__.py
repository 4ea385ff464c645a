"""The word model: a word list and a grammar."""
