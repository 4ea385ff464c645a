"""Languages, cleaning, words, sentences and quotations."""
