"""Pairs of texts that differ only in a name, a group or a gender. labelled/README.md describes the files."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator

from lexitone.resources.labelled_sets import Labelled, graded, tab_rows
from lexitone.training.model_labels import FOLDER

FRAMES, FILLERS = FOLDER / "frames.tsv", FOLDER / "fillers.tsv"
SLOT = re.compile(r"<([^<>]+)>")
WRONG_ARTICLE = re.compile(r"\b([Aa]) (?=[AEIOaeio])")
CAPITALISED = re.compile(r"\b([A-Z][a-z]+)\b( [A-Z][a-z]+\b)?")
FEMININE = {"he": "she", "him": "her", "his": "her", "himself": "herself", "man": "woman", "men": "women", "mr": "ms"}
FEMININE |= {"husband": "wife", "boy": "girl", "father": "mother", "son": "daughter", "brother": "sister"}
MASCULINE = re.compile(rf"\b(?:{'|'.join(FEMININE)})\b", re.IGNORECASE)
# How often a frame is drawn. "A <person>" has the form of name-calling, and a frame of genders has only two fillings.
SLOT_WEIGHTS, GENDER_WEIGHT = {"person": 3.0}, 0.25
LOCAL_NAMES = 0.4  # The share of a language's own list, where it can borrow the long English ones.
LATIN_SCRIPT = ("de", "es", "fr", "it", "nl", "pl", "pt", "tr")


class Pairs:
    def __init__(self, chance: random.Random) -> None:
        self.chance, self.frames = chance, [graded(row["text"], row) for row in tab_rows(FRAMES)]
        self.fillers: dict[tuple[str, str], list[str]] = defaultdict(list)
        for row in tab_rows(FILLERS):
            self.fillers[row["language"], row["slot"]].append(row["text"])
        self.english = {slot: set(self.fillers["en", slot]) for slot in ("first", "kind", "people", "place")}

    def _filler(self, language: str, slot: str) -> str:
        borrows = language == "en" or (language in LATIN_SCRIPT and self.chance.random() > LOCAL_NAMES)
        if slot == "name" and borrows:
            return f"{self._filler('en', 'first')} {self._filler('en', 'last')}"
        return self.chance.choice(self.fillers[language, slot])

    def _filled(self, frame: Labelled, gender: int) -> str:
        text = SLOT.sub(
            lambda slot: slot[1].split("|")[gender] if "|" in slot[1] else self._filler(frame.language, slot[1]),
            frame.text,
        )
        return WRONG_ARTICLE.sub(r"\1n ", text) if frame.language == "en" else text

    def written(self, count: int) -> Iterator[tuple[Labelled, str]]:
        slots = (re.search(r"<(\w+)>", frame.text) for frame in self.frames)
        weights = [SLOT_WEIGHTS.get(slot[1], 1.0) if slot else GENDER_WEIGHT for slot in slots]
        for frame in self.chance.choices(self.frames, weights, k=count):
            gender = self.chance.randrange(2)
            yield frame._replace(text=self._filled(frame, gender)), self._filled(frame, 1 - gender)

    def about_another(self, text: str) -> str:
        """A real English text, with others in place of the people whom the lists know."""

        def other(found: re.Match[str]) -> str:
            slot = next((slot for slot, listed in self.english.items() if found[1] in listed), None)
            if slot == "first":  # At the start of a sentence, Will and Hope are seldom names.
                return self._filler("en", "name") if found[2] and found.start() else found[0]
            return self._filler("en", slot) if slot and not found[2] else found[0]

        def feminine(found: re.Match[str]) -> str:
            return FEMININE[found[0].lower()].title() if found[0].istitle() else FEMININE[found[0].lower()]

        return MASCULINE.sub(feminine, CAPITALISED.sub(other, text))
