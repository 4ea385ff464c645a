"""What the context model makes of the corpus's words, and of a sample of its sentences."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from lexitone.corpus.article import Keyed
from lexitone.corpus.tokens import span_finder
from lexitone.io.processes import batched
from lexitone.learning.draws import chance_of
from lexitone.scoring.context.context_model import ContextModel
from lexitone.scoring.reading.repair import Repairer
from lexitone.subjectivity.evidence import slices_of
from lexitone.text.language import Language
from lexitone.text.sentences import sentences
from lexitone.text.spans import Kind, displayed

MIN_USES, BATCH_SENTENCES = 3, 2000
SENTENCE_WORDS = range(3, 31)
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


def draw_sentences(articles: Iterable[Keyed], language: Language, method: str, most: int) -> pd.DataFrame:
    """Quoted and unquoted sentences, in equal numbers where there are enough."""
    find_spans = span_finder(language, method)
    found: dict[bool, dict[str, int]] = {True: {}, False: {}}
    for key, paragraphs in articles:
        for kind, span in find_spans(paragraphs):
            for text in sentences(span) if kind != Kind.TITLE else ():
                if (len(text) // CHARACTERS_PER_WORD if language.segmenter else text.count(" ") + 1) in SENTENCE_WORDS:
                    found[kind != Kind.PROSE][text] = key
    quoted = heapq.nsmallest(most // 2, found[True], key=chance_of)
    prose = heapq.nsmallest(min(most // 2, MAX_PROSE_PER_QUOTATION * len(quoted)), found[False], key=chance_of)
    keys = np.array([*map(found[True].get, quoted), *map(found[False].get, prose)], np.uint64)
    texts = [" ".join(displayed(text).split()) for text in quoted + prose]
    return pd.DataFrame({"text": texts, "quoted": np.arange(len(keys)) < len(quoted), "slice": slices_of(keys)})


def read_sentences(model: ContextModel, texts: Sequence[str]) -> tuple[list[float | None], pd.DataFrame]:
    """Each sentence's subjectivity; and for each word, its `uses` and the sum of how `loaded` they are."""
    subjectivities, uses, loaded = [], Counter[str](), defaultdict[str, float](float)
    repair = Repairer(model.familiarity).repair
    for batch in batched((repair(text).text for text in texts), BATCH_SENTENCES):
        for score, words in model.scores_and_words(batch):
            subjectivities.append(score.subjectivity)
            for word in (word for word in words if word.word[0].isalpha() and score.coverage):
                uses[word.word.lower()] += 1
                loaded[word.word.lower()] += word.loaded
    return subjectivities, pd.DataFrame(
        {"word": list(uses), "uses": list(uses.values()), "loaded": list(loaded.values())}
    )


def opinion_ratings(rated: pd.DataFrame) -> pd.Series:
    """How far each term carries opinion by itself: it reads as one, and it takes a side."""
    means = (rated["subjectivity"] + rated["polarity"].abs()).astype(float) / 2
    return means.groupby(rated["word"]).mean()
