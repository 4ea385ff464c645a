"""From scores to a study. Everything here is built on the Scorer interface alone."""
