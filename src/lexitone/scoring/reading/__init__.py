"""The one front end: a text is repaired, and cut into the sentences that a model scores."""
