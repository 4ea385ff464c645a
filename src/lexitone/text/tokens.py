"""Apply the tokeniser in bulk. Python looks at each distinct chunk of text once, never at each word."""

import string
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from os import PathLike

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexitone.text.arrays import from_numpy, from_strings, to_numpy
from lexitone.text.language import Language
from lexitone.text.quotes import QuoteScanner
from lexitone.text.spans import Keyed, Paragraph, Span
from lexitone.text.thesis import thesis_spans, thesis_word
from lexitone.text.words import lower, segmenter, words_and_ends

BATCH_CHARACTERS = 12_000_000
MAX_WORD_BYTES = 100
# No token holds these, and none ends a sentence. Without them, most chunks are bare words that need no look at all.
_SEPARATORS = string.punctuation.translate(str.maketrans("", "", ".,!?:'-")).encode()
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))


class Case(IntEnum):
    LOWER = 0
    INITIAL = 1  # Capitalised at the start of a sentence or span, where any word would be.
    CAPITAL = 2
    JUNK = 3  # Holds a digit, or is too long to be a word.


@dataclass
class Tokens:
    """A batch of whole articles.

    `article`, `key`, `kind` and `offsets` describe spans; `word`, `case` and `starts_sentence` describe tokens.
    """

    vocabulary: pa.Array
    article: np.ndarray  # Its number in the batch.
    key: np.ndarray  # Its random number, by which articles are split into halves.
    kind: np.ndarray
    offsets: np.ndarray
    word: np.ndarray
    case: np.ndarray
    starts_sentence: np.ndarray
    spellings: dict[str, int] = field(default_factory=dict)  # Such as "USA", where capitalised words are kept.

    def per_token(self, span_values: np.ndarray) -> np.ndarray:
        return np.repeat(span_values, np.diff(self.offsets))

    def to_arrow(self) -> pa.RecordBatch:
        offsets = from_numpy(self.offsets)
        words = pa.DictionaryArray.from_arrays(from_numpy(self.word), self.vocabulary, safe=False)
        columns = [
            from_numpy(self.article),
            from_numpy(self.key),
            from_numpy(self.kind),
            pa.ListArray.from_arrays(offsets, words),
            pa.ListArray.from_arrays(offsets, from_numpy(self.case)),
            pa.ListArray.from_arrays(offsets, from_numpy(self.starts_sentence)),
        ]
        return pa.RecordBatch.from_arrays(columns, schema=TOKEN_SCHEMA)


TOKEN_SCHEMA = pa.schema(
    {
        "article": pa.int32(),
        "key": pa.uint64(),
        "kind": pa.uint8(),
        "words": pa.list_(pa.dictionary(pa.int32(), pa.string())),
        "cases": pa.list_(pa.uint8()),
        "starts": pa.list_(pa.uint8()),
    }
)


def read_tokens(path: str | PathLike[str]) -> Iterator[Tokens]:
    with pa.OSFile(str(path)) as file:
        for batch in pa.ipc.open_stream(file):
            words = batch["words"]
            of_spans = (batch["article"], batch["key"], batch["kind"], words.offsets)
            of_tokens = (words.values.indices, batch["cases"].values, batch["starts"].values)
            article, key, kind, offsets, word, case, starts = map(to_numpy, (*of_spans, *of_tokens))
            yield Tokens(words.values.dictionary, article, key, kind, offsets, word, case, starts)


def span_finder(language: Language, method: str) -> Callable[[Iterable[Paragraph]], list[Span]]:
    return thesis_spans if method == "thesis" else QuoteScanner(language).spans


def in_batches(articles: Iterable[Keyed]) -> Iterator[list[Keyed]]:
    batch, size = [], 0
    for article in articles:
        batch.append(article)
        size += sum(len(paragraph.text) for paragraph in article.paragraphs)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def tokenise(articles: Sequence[Keyed], language: Language, method: str) -> Tokens:
    find_spans, thesis = span_finder(language, method), method == "thesis"
    by_article = [find_spans(article.paragraphs) for article in articles]
    spans = [span for found in by_article for span in found]
    article = np.repeat(np.arange(len(articles), dtype=np.int32), [len(found) for found in by_article])
    segment = segmenter(language.segmenter)
    texts = [segment(text).encode(errors="replace") for _, text in spans]
    if not thesis:
        texts = [text.translate(_TO_SPACES).replace(b", ", b"  ") for text in texts]
    chunks = pc.ascii_split_whitespace(from_strings(texts))
    encoded = chunks.flatten().dictionary_encode()
    pieces = _clean(encoded.dictionary, language, thesis)
    forms = pieces.flatten()
    numbered = pa.ListArray.from_arrays(pieces.offsets, from_numpy(np.arange(len(forms), dtype=np.int32)))
    expanded = numbered.take(encoded.indices)
    form = to_numpy(expanded.flatten())
    offsets = to_numpy(expanded.offsets)[to_numpy(chunks.offsets)]

    size = to_numpy(pc.binary_length(forms))
    form, offsets = _keep((size > 0)[form], form, offsets)
    is_end = to_numpy(pc.starts_with(forms, "."))[form]
    initial = np.concatenate([[True], is_end])
    initial[offsets] = True
    vocabulary = _lower(forms, language).dictionary_encode()
    case = _cases(forms, vocabulary.dictionary_decode(), size, language)[form]
    if not thesis:
        case[initial[:-1] & (case == Case.CAPITAL)] = Case.INITIAL
    form, offsets = _keep(~is_end, form, offsets)
    kinds = np.array([kind for kind, _ in spans], np.uint8)
    word = to_numpy(vocabulary.indices)[form]
    keys = np.array([each.key for each in articles], np.uint64)[article]
    starts = initial[:-1][~is_end].astype(np.uint8)
    result = Tokens(vocabulary.dictionary, article, keys, kinds, offsets, word, case[~is_end], starts)
    if language.capitalised_nouns and not thesis:
        result.spellings = _irregular_spellings(forms, np.bincount(form, minlength=len(forms)))
    return result


def _irregular_spellings(forms: pa.Array, counts: np.ndarray) -> dict[str, int]:
    capitalised = to_numpy(pc.utf8_is_upper(pc.utf8_slice_codeunits(forms, 0, 1)))
    rows = np.flatnonzero(capitalised & ~to_numpy(pc.equal(pc.utf8_title(forms), forms)))
    found: Counter[str] = Counter()
    for spelling, count in zip(forms.take(from_numpy(rows)).to_pylist(), counts[rows].tolist(), strict=True):
        found[spelling] += count
    return found


def _keep(mask: np.ndarray, values: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return values[mask], (offsets - np.searchsorted(np.flatnonzero(~mask), offsets)).astype(np.int32)


def _clean(chunks: pa.Array, language: Language, thesis: bool) -> pa.ListArray:
    """The tokens in each distinct chunk."""
    mixed = pc.invert(pc.utf8_is_alnum(chunks))
    cleaned = [
        thesis_word(chunk) if thesis else " ".join(words_and_ends(chunk, language))
        for chunk in chunks.filter(mixed).to_pylist()
    ]
    return pc.ascii_split_whitespace(pc.replace_with_mask(chunks, mixed, from_strings(map(str.encode, cleaned))))


def _lower(forms: pa.Array, language: Language) -> pa.Array:
    if language.dotless_i:
        return from_strings(lower(form, language).encode() for form in forms.to_pylist())
    return pc.utf8_lower(forms)


def _cases(forms: pa.Array, lowered: pa.Array, size: np.ndarray, language: Language) -> np.ndarray:
    capital = to_numpy(pc.utf8_is_upper(pc.utf8_slice_codeunits(forms, 0, 1)))
    ordinary = to_numpy(pc.is_in(lowered, from_strings(map(str.encode, language.capitalised_words))))
    cases = np.where(capital & ~ordinary, Case.CAPITAL, Case.LOWER).astype(np.uint8)
    cases[to_numpy(pc.match_substring_regex(forms, r"\pN")) | (size > MAX_WORD_BYTES)] = Case.JUNK
    return cases
