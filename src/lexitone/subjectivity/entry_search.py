"""Look words and expressions up in a lexicon."""

import csv
import difflib
import lzma
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice, product
from pathlib import Path
from typing import Any

from lexitone.errors import LexitoneError
from lexitone.io.cells import number_of
from lexitone.io.files import PathLike
from lexitone.io.records import Record
from lexitone.io.streams import naming
from lexitone.subjectivity.stored_run import COLUMNS, COUNTED, counted_in, run_folder
from lexitone.text.grammar import base_forms, get_grammar
from lexitone.text.lookup import get_language
from lexitone.text.words import lower, lower_words, normalise

SHIPPED_LEXICON = Path(__file__).with_name("shipped")
LOOKUP_COLUMNS = (*COLUMNS, "query", "note", "quotations")
NEAR_WORDS, NEAR_LIKENESS, MAX_QUERY_CHARACTERS, MAX_FORMS = 4, 0.75, 100, 200


class Lexicon:
    """A run's lexicon, or the shipped English one. A row is parsed only when it is asked for."""

    def __init__(self, folder: PathLike | None = None) -> None:
        self.folder = run_folder(folder) if folder else SHIPPED_LEXICON
        code = counted_in(self.folder).get("language", {}).get("code") if folder else "en"
        self.language = get_language(code or "en")
        self.inflections = get_grammar(code)["inflections"] if code else {}
        self.stop_words = self.language.stop_words if code else ()
        self.entries: dict[str, list[tuple[str, str]]] = defaultdict(list)  # Each line with its file's header.
        for name in ("lexicon.tsv", "expressions.tsv"):
            header, *lines = self._lines(name) or [""]
            if name == "lexicon.tsv" and not header.startswith("word\tquoted\ttotal"):
                raise LexitoneError(
                    f"{self.folder} holds no lexicon.tsv as a run writes it; build the target `lexicon`"
                )
            for line in lines:
                self.entries[lower(line.partition("\t")[0], self.language)].append((header, line))
        self.quotations = self._lines("quotations.tsv")
        self.notes = []
        if not self.quotations:
            lack = "no percentiles, polarities, `loaded` or quotations; build the target `lexicon` again"
            self.notes.append(f"{self.folder} has {lack}.")
        elif not code:
            self.notes.append(f"{self.folder} lacks {COUNTED}, which says its language, so no other forms are sought.")

    def _lines(self, name: str) -> list[str]:
        with naming(path := self.folder / name):
            if (packed := self.folder / f"{name}.xz").is_file():
                data = lzma.decompress(packed.read_bytes())
            else:
                data = path.read_bytes() if path.is_file() else b""
            return [line.rstrip("\r") for line in data.decode("utf-8-sig").split("\n") if line]

    def _forms(self, key: str) -> Iterator[str]:
        """The term, and then what it may be an inflection of."""
        # The longest first: "wined" is from "wine", and not from "win".
        choices = [[word, *sorted(base_forms(word, self.inflections), key=len, reverse=True)] for word in key.split()]
        return chain(
            [key.replace(" ", "-"), key.replace("-", " ")], map(" ".join, islice(product(*choices), MAX_FORMS))
        )

    def _may_be_name(self, query: str) -> bool:
        return query.strip().istitle() and not self.language.capitalised_nouns

    def _key_of(self, key: str, query: str) -> str | None:
        if key in self.entries:
            return key
        if key in self.stop_words or self._may_be_name(query):  # "Sheer" is no form of "she", nor "jam" of "James".
            return None
        if found := next((form for form in self._forms(key) if form in self.entries), None):
            return found
        kin = (each for each in self.entries if key and each[:2] == key[:2] and key in self._forms(each))
        return max(kin, key=lambda each: self._entry(each, each)["total"], default=None)

    def _entry(self, key: str, spelt: str) -> Record:
        """German has "essen" and "Essen". The spelling that was asked for comes first, and then the commoner."""
        rows = [dict(zip(header.split("\t"), line.split("\t"), strict=False)) for header, line in self.entries[key]]
        entries: list[Record] = [
            {name: number_of(row.get(name)) for name in COLUMNS} | {"word": row["word"]} for row in rows
        ]
        for entry in entries:
            entry |= {name: int(entry[name] or 0) for name in ("quoted", "total")}
        return max(entries, key=lambda entry: (entry["word"] == spelt, entry["total"]))

    def _miss(self, key: str, query: str) -> str:
        if not any(map(str.isalpha, key)):
            return "not listed: it is no word"
        if all(word in self.stop_words for word in key.split()):
            return "not listed: stop words are left out"
        alike = (each for each in self.entries if abs(len(each) - len(key)) <= len(key) / 3)
        near = difflib.get_close_matches(key, alike, NEAR_WORDS, NEAR_LIKENESS)
        words = [word for word in key.split() if word in self.entries]
        offered = ", ".join(dict.fromkeys(filter(None, [self._key_of(key, key), *near, *words])))
        reason = "names are left out" if self._may_be_name(query) else "it is too rare in the corpus"
        return f"not listed: {reason}" + f"; near it: {offered}" * bool(offered)

    def look_up(self, queries: Iterable[str]) -> list[Record]:
        """A row for each query. One that is not found keeps its row, with no figures."""
        rows = []
        for query in queries:
            if len(query) > MAX_QUERY_CHARACTERS:
                raise LexitoneError(
                    f"a word or expression has at most {MAX_QUERY_CHARACTERS} characters; `score` takes texts"
                )
            key = " ".join(lower_words(query, self.language))
            if found := self._key_of(key, query):
                row = self._entry(found, normalise(query.strip()))
                row["note"] = None if found == key else f"'{query.strip()}' is not listed; this is the nearest form"
            else:
                row = dict.fromkeys(COLUMNS) | {"word": query, "note": self._miss(key, query)}
            rows.append((found, row | {"query": query}))
        wanted: dict[str | None, list[dict[str, Any]]] = {found: [] for found, _ in rows}
        for word, text, article in csv.reader(
            (line for line in self.quotations[1:] if line.partition("\t")[0] in wanted), "excel-tab"
        ):
            wanted[word].append({"text": text, "article": article})
        return [{name: (row | {"quotations": wanted[found]})[name] for name in LOOKUP_COLUMNS} for found, row in rows]
