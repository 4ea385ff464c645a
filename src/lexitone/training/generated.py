"""Examples made from the patterns in generated.toml. They are model-labelled."""

import random
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

SLOT = re.compile(r"\{(\w+)\}")


class Generated(NamedTuple):
    text: str
    polarity: float
    subjectivity: float


class Patterns:
    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.table = tomllib.loads(Path(__file__).with_name("generated.toml").read_text(encoding="utf-8"))
        slots = self.table["slots"] | self.table["clauses"]["slots"]
        self.slots = {name: choices.split("|") for name, choices in slots.items()}

    def _filled(self, pattern: str) -> str:
        return SLOT.sub(lambda slot: self._filled(self.chance.choice(self.slots[slot[1]])), pattern)

    def _one_of(self, patterns: list[str]) -> str:
        text = " ".join(self._filled(self.chance.choice(patterns)).split())
        return re.sub(r"\ba (?=[aeio])", "an ", text.replace("a a ", "a ")).replace(" ?", "?")

    def examples(self, count: int) -> Iterator[Generated]:
        groups = self.table["patterns"]
        for group in self.chance.choices(groups, [group["share"] for group in groups], k=count):
            yield Generated(self._one_of(group["texts"]), group["polarity"], group["subjectivity"])

    def clause(self, tone: str) -> str:
        return self._one_of(self.table["clauses"][tone])
