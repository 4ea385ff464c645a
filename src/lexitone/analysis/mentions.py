"""Where texts name the things that they judge: as the model finds them, as a parser does, or from the user's list."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import regex

from lexitone.analysis.term_finder import TermFinder, term_key
from lexitone.errors import LexitoneError
from lexitone.scoring.reading.repair import NO_WORDS
from lexitone.scoring.scorer import Row, Scorer
from lexitone.scoring.scores import Word
from lexitone.text.guess import likeliest_language
from lexitone.text.lookup import in_any_language, language_row
from lexitone.text.sentences import Extent, covered

TARGET = 0.3  # From this chance up, a word names a target. Chosen on the restaurants' training rows.
CLITICS = regex.compile(
    r"(?i)(?:(?:[cdjlmnst]|qu|un|[dn]?[ae]ll|sull)['’])?(.+?)(?: ?['’](?:s|re|ve|ll|d|m))?", regex.DOTALL
)
LANGUAGE_SAMPLE = 500  # Characters.
ADDRESS_MARKS = re.compile("[@./:]")


class Mention(NamedTuple):
    key: str  # The same for all spellings of a thing. For a listed target, its name.
    place: Extent
    sentence: Extent
    polarity: float | None
    tone: str | None


Finder = Callable[[Sequence[str]], list[list[Mention]]]


def scored_mentions(
    scorer: Scorer, texts: Sequence[str], found: Sequence[Sequence[tuple[str, Extent]]]
) -> list[list[Mention]]:
    rows = scorer.towards(texts, [[place for _, place in each] for each in found])
    return [
        [
            Mention(
                key,
                place,
                Extent(min(row.start, place.start), max(row.end, place.end)),
                row.score.polarity,
                row.score.tone,
            )
            for (key, place), row in zip(named, scored, strict=True)
        ]
        for named, scored in zip(found, rows, strict=True)
    ]


def listed_finder(scorer: Scorer, targets: Mapping[str, str]) -> Finder:
    terms = TermFinder(targets)
    dropped = {key for key in targets if not scorer.reader.repair(key).text}

    def named(text: str) -> list[tuple[str, Extent]]:
        """A name inside an address or a user name is no mention."""
        found = list(terms.find(text))
        is_address = covered(len(text), (each.span() for each in NO_WORDS.finditer(text))) if found else b""
        return [(key, place) for key, place in found if key in dropped or not is_address[place.start]]

    def find(texts: Sequence[str]) -> list[list[Mention]]:
        found = list(map(named, texts))
        shown = [
            _as_words(text, [at for key, at in each if key in dropped]) for text, each in zip(texts, found, strict=True)
        ]
        return scored_mentions(scorer, shown, [[(targets[key], place) for key, place in each] for each in found])

    return find


def _as_words(text: str, places: Sequence[Extent]) -> str:
    """Repair would drop an alias such as a user name or a site's address. No character moves."""
    pieces, position = [], 0
    for start, end in places:
        pieces += [text[position:start], ADDRESS_MARKS.sub(" ", text[start:end])]
        position = end
    return "".join([*pieces, text[position:]])


def model_finder(scorer: Scorer, least: float = TARGET) -> Finder:
    if not scorer.model.marks_words:
        raise LexitoneError("finding aspects needs the default model; with this one, give --targets or --parser")
    small_words = _SmallWords(scorer)

    def mentions(text: str, sentence: Row) -> Iterator[Mention]:
        for run in _runs(text, sentence.words, least):
            if words := small_words.trimmed(run, text[sentence.start : sentence.end]):
                place = Extent(*(CLITICS.fullmatch(text, words[0].start, words[-1].end)).span(1))
                score = scorer.model.target_cut_offs.score(None, fmean(word.towards or 0.0 for word in words), 1)
                yield Mention(term_key(text[slice(*place)]), place, Extent(*sentence[:2]), score.polarity, score.tone)

    def find(texts: Sequence[str]) -> list[list[Mention]]:
        results = zip(texts, scorer.results(texts, explain=True), strict=True)
        found = [[each for row in result.sentences for each in mentions(text, row)] for text, result in results]
        if scorer.own_words:  # These move the tone towards a target, which takes further passes.
            return scored_mentions(scorer, texts, [[each[:2] for each in row] for row in found])
        return found

    return find


class _SmallWords:
    def __init__(self, scorer: Scorer) -> None:
        self.english, self.anywhere = set(scorer.model.function_words()), set(in_any_language("common_words"))

    def trimmed(self, run: list[Word], sentence: str) -> list[Word]:
        """Without the articles, pronouns and numbers at its ends."""
        names = [at for at, word in enumerate(run) if self._names_something(word.word, sentence)]
        return run[names[0] : names[-1] + 1] if names else []

    def _names_something(self, word: str, sentence: str) -> bool:
        """A "hat" is a thing, except in German."""
        core = CLITICS.fullmatch(word)[1]
        if not any(map(str.isalpha, core)) or (core.isupper() and len(core) > 1):
            return core.isupper()
        language = likeliest_language(sentence[:LANGUAGE_SAMPLE]) if core.lower() in self.anywhere else None
        own = language_row(language).get("common_words", "").split() if language else []
        return core.lower() not in self.english and core.lower() not in own


def _runs(text: str, words: Sequence[Word], least: float) -> Iterator[list[Word]]:
    """Targets with nothing but spaces between them are one."""
    run: list[Word] = []
    for word in (word for word in words if (word.target or 0) >= least):
        if run and text[run[-1].end : word.start].strip(" &"):
            yield run
            run = []
        run.append(word)
    yield run
