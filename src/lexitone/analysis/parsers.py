"""The spaCy pipeline for a user's texts."""

from collections.abc import Iterator, Sequence

from spacy.language import Language as Pipeline
from spacy.tokens import Doc

from lexitone.analysis.mentions import Finder, Mention, scored_mentions
from lexitone.analysis.phrases import PIECE_CHARACTERS, load_parser
from lexitone.errors import LexitoneError
from lexitone.resources.cache import fetch
from lexitone.resources.catalogue import Role, Shelf, with_role
from lexitone.scoring.scorer import Scorer
from lexitone.text.sentences import Extent, sentence_extents

# The parts of a sentence that can be judged. Others mostly say when or where: "at night", "for an hour".
NOT_TARGETS = ("npadvmod", "attr", "pd", "oprd")


def parser_for(name: str | None, language: str) -> Pipeline:
    """The named pipeline, or the catalogue's for the language, which is downloaded on first use."""
    if name:
        return load_parser(name)
    if not (listed := with_role(Role.PIPELINE, language)):
        raise LexitoneError(f"name a spaCy pipeline for the language '{language}' with --parser")
    return load_parser(fetch(Shelf().request(listed[0])))


def _nouns(sentence: Doc, shift: int) -> Iterator[tuple[str, Extent]]:
    """The key is the same for "battery", "the batteries" and "its new battery"."""
    for chunk in sentence.noun_chunks:
        head = chunk.root
        if head.pos_ not in ("NOUN", "PROPN") or head.dep_ in NOT_TARGETS or not head.text[0].isalpha():
            continue
        start = head.i
        while start > chunk.start and sentence[start - 1].dep_ == "compound" and sentence[start - 1].is_alpha:
            start -= 1
        span = sentence[start : head.i + 1]
        key = " ".join([*(token.text for token in span[:-1]), head.lemma_ or head.text]).lower()
        yield key, Extent(shift + span.start_char, shift + span.end_char)


def parser_finder(scorer: Scorer, name: str) -> Finder:
    pipeline = load_parser(name, lemmas=True)

    def find(texts: Sequence[str]) -> list[list[Mention]]:
        pieces = (  # The parser's memory grows with a text's length.
            (text[at : min(at + PIECE_CHARACTERS, end)], (row, at))
            for row, text in enumerate(texts)
            for start, end in sentence_extents(text)
            for at in range(start, end, PIECE_CHARACTERS)
        )
        found: list[list[tuple[str, Extent]]] = [[] for _ in texts]
        for sentence, (row, shift) in pipeline.pipe(pieces, as_tuples=True, batch_size=200):
            found[row] += _nouns(sentence, shift)
        return scored_mentions(scorer, texts, found)

    return find
