"""The context model: a small sentence encoder that reads many languages."""
