"""A table's mentions, one row each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from lexitone.analysis.aspect_names import aspect_names
from lexitone.analysis.mentions import Finder, Mention, listed_finder, model_finder
from lexitone.analysis.target_lists import TargetList, read_targets
from lexitone.errors import LexitoneError
from lexitone.io.records import Record
from lexitone.io.spool import Spool
from lexitone.io.texts import Texts, output_names
from lexitone.scoring.rows import EXPLANATION_WEIGHT, Item, scored_items
from lexitone.scoring.scorer import Scorer

COLUMNS = ("row", "sentence", "mention", "aspect", "polarity", "tone")


class Mentioning(NamedTuple):
    item: Item
    mentions: list[Mention]


@dataclass
class Search:
    scorer: Scorer
    find: Finder
    targets: list[str]  # The user's own, or none.

    @classmethod
    def of(cls, scorer: Scorer, targets: TargetList | None = None, parser: str | None = None) -> "Search":
        if targets is not None and parser:
            raise LexitoneError("--targets says what to look for, so there is nothing for --parser to find")
        if targets is not None:
            aliases = read_targets(targets)
            return cls(scorer, listed_finder(scorer, aliases), list(dict.fromkeys(aliases.values())))
        if parser:
            from lexitone.analysis.parsers import parser_finder

            return cls(scorer, parser_finder(scorer, parser), [])
        return cls(scorer, model_finder(scorer), [])

    def run(self, texts: Texts) -> Iterator[Mentioning]:
        """Each mention's `key` is then its aspect. Unless the targets are listed, that waits for the last text."""
        items = (Item(record, texts.text(record)) for record in texts.records)
        found = (
            Mentioning(*each)
            for each in scored_items(
                items, self.scorer, self.find, weight=EXPLANATION_WEIGHT, expected=texts.expected_rows
            )
        )
        if self.targets:
            return found
        held, spellings = Spool[Mentioning](), defaultdict[str, Counter[str]](Counter)
        for item, mentions in found:
            held.append(Mentioning(item, mentions))
            for mention in mentions:
                spellings[mention.key][_spelling(item.text, mention)] += 1
        return _named(held, aspect_names(spellings, self.scorer.model))


def _spelling(text: str, mention: Mention) -> str:
    """A sentence's first capital says little."""
    written = " ".join(text[slice(*mention.place)].split())
    return written.lower() if mention.place.start == mention.sentence.start and written[1:].islower() else written


def _named(found: Iterable[Mentioning], names: Mapping[str, str]) -> Iterator[Mentioning]:
    return (Mentioning(item, [each._replace(key=names[each.key]) for each in mentions]) for item, mentions in found)


def mention_table(texts: Texts, search: Search, keep_text: bool = True) -> tuple[list[str], Iterator[Record]]:
    """`row` counts the input's rows from 1."""
    kept = [name for name in texts.columns if keep_text or name != texts.text_column]
    names = output_names(kept, COLUMNS)

    def rows() -> Iterator[Record]:
        for number, ((record, text), mentions) in enumerate(search.run(texts), 1):
            own = {names[name]: value for name, value in record.items() if name in names}
            for aspect, place, sentence, *score in mentions:
                cells = number, text[slice(*sentence)], text[slice(*place)], aspect, *score
                yield own | dict(zip(COLUMNS, cells, strict=True))

    return [*names.values(), *COLUMNS], rows()
