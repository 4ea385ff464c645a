"""What the context model makes of the corpus's words, and of a sample of its sentences."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice

import numpy as np
import pandas as pd

from lexitone.corpus.article import Keyed
from lexitone.corpus.tokens import span_finder
from lexitone.io.processes import batched
from lexitone.learning.draws import chance_of
from lexitone.scoring.context.context_model import ContextModel
from lexitone.scoring.reading.repair import Repairer
from lexitone.subjectivity.evidence import slices_of
from lexitone.subjectivity.lexicon import folded
from lexitone.text.guess import expected_script, script_of
from lexitone.text.language import Language
from lexitone.text.sentences import sentences
from lexitone.text.spans import Kind, displayed
from lexitone.text.words import lower, segmenter, words_and_ends

MIN_USES, SIDE_SHARE = 3, 0.75
BATCH_SENTENCES = 2000  # For speed.
MIN_MARKED_TOTAL, MARKED_USES, ROUGH_WORD = 10, 4, re.compile(r"\w+(?:['-]\w+)*")
MIN_PIECE_LETTERS, PLAINLY_POLAR = 4, 0.5
SENTENCE_WORDS = range(3, 41)
CHARACTERS_PER_WORD = 3  # In a script without spaces.
MAX_PROSE_PER_QUOTATION = 3
# In any language the commonest words are function words. Alone, one may pass for a word of another language.
FUNCTION_WORDS, MIN_CORPUS_WORDS = 60, 100_000
PLAIN = {"subjectivity": 0.2, "polarity": 0.0}


def rate_terms(model: ContextModel, terms: Sequence[str]) -> pd.DataFrame:
    """A row for each term that the model can read."""
    rated = [(term, *score[:2]) for term, score in zip(terms, model.score(terms), strict=True) if score.coverage]
    return pd.DataFrame(rated, columns=["word", *PLAIN])


def rate_vocabulary(model: ContextModel, counts: pd.DataFrame, most: int, charged: Sequence[str]) -> pd.DataFrame:
    """`counts` has the most frequent word first. The `charged` words have a capital, so the counts lack them."""
    rated = rate_terms(model, [*counts["word"][counts["total"] >= MIN_USES].head(most), *charged])
    if counts["total"].sum() >= MIN_CORPUS_WORDS:
        is_function_word = rated["word"].isin(counts["word"].head(FUNCTION_WORDS))
        rated = rated.assign(**{name: rated[name].mask(is_function_word, value) for name, value in PLAIN.items()})
    return rated


def fill_vocabulary(
    model: ContextModel, rated: pd.DataFrame, written: Iterable[str], language: Language, most: int
) -> pd.DataFrame:
    """An encyclopedia's few articles lack words such as "orribile". Up to `most` words in all, the model rates more.

    They are those of the `written` sentences, and then its own pieces, whose language is unknown, if they are polar.
    """
    segment, script = segmenter(language.segmenter), expected_script(language.code)
    words = (word for text in written for word in words_and_ends(segment(text), language) if word[0].isalpha())
    sure = Counter(word if language.capitalised_nouns else lower(word, language) for word in words)
    pieces = (each for each in model.pieces.whole_words() if len(each) >= MIN_PIECE_LETTERS and each == each.lower())
    offered = dict.fromkeys([*dict(sure.most_common()), *(each for each in pieces if script_of(each) == script)])
    known = set(folded(rated["word"], language))
    new = (word for word in offered if lower(word, language) not in known)
    more = rate_terms(model, list(islice(new, max(most - len(rated), 0))))
    return pd.concat([rated, more[more["word"].isin(sure) | (more["polarity"].abs() >= PLAINLY_POLAR)]])


def words_to_mark(counts: pd.DataFrame, language: Language) -> set[str]:
    return set(folded(counts["word"][counts["total"] >= MIN_MARKED_TOTAL], language))


def _covering(texts: Iterable[str], skipped: int, wanted: Collection[str], language: Language) -> Iterator[str]:
    """Past the first `skipped` texts, those with a wanted word that has too few uses so far."""
    needed, segment = dict.fromkeys(wanted, MARKED_USES), segmenter(language.segmenter)
    for at, text in enumerate(texts):
        words = needed.keys() & ROUGH_WORD.findall(
            segment(text).lower() if language.capitalised_nouns else segment(text)
        )
        for word in words:
            needed[word] -= 1
            if not needed[word]:
                del needed[word]
        if words and at >= skipped:
            yield text


def draw_sentences(
    articles: Iterable[Keyed], language: Language, method: str, most: int, wanted: Collection[str], most_marked: int
) -> pd.DataFrame:
    """Quoted and unquoted sentences, in equal numbers where there are enough; and more with the `wanted` words."""
    find_spans = span_finder(language, method)
    found: dict[bool, dict[str, int]] = {True: {}, False: {}}
    for key, paragraphs in articles:
        for kind, span in find_spans(paragraphs):
            for text in sentences(span) if kind != Kind.TITLE else ():
                if (len(text) // CHARACTERS_PER_WORD if language.segmenter else text.count(" ") + 1) in SENTENCE_WORDS:
                    found[kind != Kind.PROSE][text] = key
    quoted = heapq.nsmallest(most // 2, found[True], key=chance_of)
    unquoted, size = sorted(found[False], key=chance_of), min(most // 2, MAX_PROSE_PER_QUOTATION * len(quoted))
    prose = [*unquoted[:size], *islice(_covering(unquoted, size, wanted, language), most_marked)]
    keys = np.array([*map(found[True].get, quoted), *map(found[False].get, prose)], np.uint64)
    texts = [" ".join(displayed(text).split()) for text in quoted + prose]
    return pd.DataFrame({"text": texts, "quoted": np.arange(len(keys)) < len(quoted), "slice": slices_of(keys)})


def read_sentences(model: ContextModel, drawn: pd.DataFrame, language: Language) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The sentences with their scores; and for each word, its unquoted `uses` and the sum of how `loaded` they are."""
    scores, uses, loaded = [], Counter[str](), defaultdict[str, float](float)
    repair = Repairer(model.familiarity).repair
    batches = batched((repair(text).text for text in drawn["text"]), BATCH_SENTENCES)
    for is_quoted, (score, words) in zip(
        drawn["quoted"], chain.from_iterable(map(model.scores_and_words, batches)), strict=True
    ):
        scores.append(score[:2])
        for at, word in enumerate(words if score.coverage and not is_quoted else ()):
            if word.word[0].isalpha() and (language.capitalised_nouns or not at or not word.word[0].isupper()):
                uses[key := lower(word.word, language)] += 1
                loaded[key] += word.loaded
    marks = pd.DataFrame({"word": list(uses), "uses": list(uses.values()), "loaded": list(loaded.values())})
    return drawn.join(pd.DataFrame(scores, columns=list(PLAIN), dtype=float)), marks


def opinion_ratings(rated: pd.DataFrame) -> pd.Series:
    """How far each term carries opinion by itself: it takes a side, and it reads as an opinion."""
    means = (SIDE_SHARE * rated["polarity"].abs() + (1 - SIDE_SHARE) * rated["subjectivity"]).astype(float)
    return means.groupby(rated["word"]).mean()
