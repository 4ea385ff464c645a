"""Draw texts at random, without a seed."""

import hashlib


def chance_of(text: str) -> bytes:
    """A random order that depends on the text alone, so that a grown corpus keeps most of its draw."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest()
