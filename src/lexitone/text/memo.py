"""A cache for functions of one word. A hit is a plain dict lookup, which `map` does without any Python."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")
# Typing mistakes and ids keep bringing new words, so the cache is emptied when it is full.
MAX_KEYS, MAX_KEY_CHARACTERS = 250_000, 60


class Memo(dict[str, Value]):
    def __init__(self, function: Callable[[str], Value]) -> None:
        self.function = function

    def __missing__(self, key: str) -> Value:
        value = self.function(key)
        if len(self) >= MAX_KEYS:
            self.clear()
        if len(key) <= MAX_KEY_CHARACTERS:
            self[key] = value
        return value
