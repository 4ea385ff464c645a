"""All that runs on a user's text. It imports only `io` and `text`, and no training library."""
