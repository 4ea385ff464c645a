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

from lexitone.corpus.arrow_arrays import from_numpy, from_strings, to_numpy
from lexitone.corpus.article import Keyed
from lexitone.corpus.thesis_quotes import thesis_spans, thesis_word
from lexitone.kernels.chunks import END_OF_CHUNK, ChunkIndex, byte_roles
from lexitone.kernels.marking import kernel, suited
from lexitone.text.language import Language
from lexitone.text.quotes import QuoteScanner
from lexitone.text.spans import Paragraph, Span
from lexitone.text.words import lower, segmenter, words_and_ends

BATCH_CHARACTERS = 12_000_000  # For speed.
MAX_WORD_BYTES = 100
# No token holds these, and none ends a sentence. Without them, most chunks are bare words that need no look at all.
_SEPARATORS = string.punctuation.translate(str.maketrans("", "", ".,!?:'-"))
BYTE_ROLES = byte_roles(gaps=string.whitespace + _SEPARATORS, marks="!?:", stops=".,")
HYPHENATED = "^[A-Za-z0-9]+(-[A-Za-z0-9]+)+$"
THESIS_BYTE_ROLES = byte_roles(gaps=string.whitespace)
Arrays = tuple[np.ndarray, ...]


class Case(IntEnum):
    LOWER = 0
    INITIAL = 1  # Capitalised at the start of a sentence or span, where any word would be.
    CAPITAL = 2
    JUNK = 3  # Holds a digit, or is too long to be a word.


SENTENCE_END, EMPTY = len(Case), len(Case) + 1  # In place of a case, for the forms that are no token.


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
    index = ChunkIndex(THESIS_BYTE_ROLES if thesis else BYTE_ROLES)
    chunks = index.number([segment(text).encode(errors="replace") for _, text in spans])
    pieces = _clean(from_strings(chunks.new.split(bytes([END_OF_CHUNK]))[:-1]), language, thesis)
    forms, first_form = pieces.flatten(), to_numpy(pieces.offsets)
    vocabulary = _lower(forms, language).dictionary_encode()
    cases = _cases(forms, vocabulary.dictionary_decode(), language)

    uses = np.repeat(np.bincount(chunks.numbers, minlength=len(pieces)), np.diff(first_form))
    size = uses[cases <= Case.JUNK].sum()
    word, case, starts = np.empty(size, np.int32), np.empty(size, np.uint8), np.empty(size, np.uint8)
    offsets = np.zeros_like(chunks.offsets)
    of_forms = first_form, to_numpy(vocabulary.indices), cases
    suited(_lay_out, 0)((chunks.offsets, chunks.numbers), of_forms, (offsets, word, case, starts))
    if not thesis:
        case[starts.view(bool) & (case == Case.CAPITAL.value)] = Case.INITIAL
    kinds = np.frombuffer(bytes([kind for kind, _ in spans]), np.uint8)
    keys = np.array([each.key for each in articles], np.uint64)[article]
    result = Tokens(vocabulary.dictionary, article, keys, kinds, offsets, word, case, starts)
    if language.capitalised_nouns and not thesis:
        result.spellings = _irregular_spellings(forms, uses)
    return result


@kernel
def _lay_out(spans: Arrays, forms: Arrays, tokens: Arrays) -> None:
    """From each span's chunks and each chunk's forms, fill in each span's tokens."""
    first_chunk, chunks = spans
    first_form, form_words, form_cases = forms
    offsets, word, case, starts_sentence = tokens
    size = 0
    for span in range(len(offsets) - 1):
        is_first = True
        for at in range(first_chunk[span], first_chunk[span + 1]):
            for form in range(first_form[chunks[at]], first_form[chunks[at] + 1]):
                if form_cases[form] == SENTENCE_END:
                    is_first = True
                elif form_cases[form] != EMPTY:
                    word[size], case[size], starts_sentence[size] = form_words[form], form_cases[form], is_first
                    size, is_first = size + 1, False
        offsets[span + 1] = size


def _irregular_spellings(forms: pa.Array, counts: np.ndarray) -> dict[str, int]:
    capitalised = to_numpy(pc.utf8_is_upper(pc.utf8_slice_codeunits(forms, 0, 1)))
    rows = np.flatnonzero(capitalised & ~to_numpy(pc.equal(pc.utf8_title(forms), forms)))
    found: Counter[str] = Counter()
    for spelling, count in zip(forms.take(from_numpy(rows)).to_pylist(), counts[rows].tolist(), strict=True):
        found[spelling] += count
    return found


def _clean(chunks: pa.Array, language: Language, thesis: bool) -> pa.ListArray:
    """The tokens in each distinct chunk."""
    is_one_word = pc.utf8_is_alnum(chunks)
    if not thesis:
        is_one_word = pc.or_(is_one_word, pc.match_substring_regex(chunks, HYPHENATED))
    mixed = pc.invert(is_one_word)
    cleaned = [
        thesis_word(chunk) if thesis else " ".join(words_and_ends(chunk, language))
        for chunk in chunks.filter(mixed).to_pylist()
    ]
    return pc.ascii_split_whitespace(pc.replace_with_mask(chunks, mixed, from_strings(map(str.encode, cleaned))))


def _lower(forms: pa.Array, language: Language) -> pa.Array:
    if language.dotless_i:
        return from_strings(lower(form, language).encode() for form in forms.to_pylist())
    return pc.utf8_lower(forms)


def _cases(forms: pa.Array, lowered: pa.Array, language: Language) -> np.ndarray:
    capital = to_numpy(pc.utf8_is_upper(pc.utf8_slice_codeunits(forms, 0, 1)))
    ordinary = to_numpy(pc.is_in(lowered, from_strings(map(str.encode, language.capitalised_words))))
    cases = np.where(capital & ~ordinary, Case.CAPITAL, Case.LOWER).astype(np.uint8)
    size = to_numpy(pc.binary_length(forms))
    cases[to_numpy(pc.match_substring_regex(forms, r"\pN")) | (size > MAX_WORD_BYTES)] = Case.JUNK
    cases[to_numpy(pc.starts_with(forms, "."))] = SENTENCE_END
    cases[size == 0] = EMPTY
    return cases
