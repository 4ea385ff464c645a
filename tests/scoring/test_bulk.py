"""A large batch takes another path through the word model, and must get the very same scores."""

import csv
import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexitone
from lexitone.kernels import chunks
from lexitone.scoring.word import word_model
from lexitone.scoring.word.unit_arrays import UNIT, RecordMaker, as_records
from lexitone.text.guess import foreignness, other_language

HERE = Path(__file__).parent
WORDS = """not never very too but lost great reduced could be better good awful lovely plan the of a I He she Muslim US
Us Trump Bill Hope Supreme Court Savage Savage's Best Worst Pain J ? Mr . . , ! (
isn't cant DONT John's pain-free Anglo-Saxon U.S. 1,000 fed up waste war
crime said walked zzqx der und nicht le les αβγ плохо 😡 😀 :) <3 goooood #NotHappy &amp; @ann a.com ’s n't " — \ud800
""".split()
SIGNS = [
    *"a n N t s u x X D T w ww o oo É éé com org co de br 3 amp ; : = ' ` - ^ _ . , ( )".split(),
    *"? ! [ … ﬁ Ã Â À ° – 。 “ < > # @ & / * ’ ‑ 😀".split(),
    *"   \n\t\xa0\u00ad\u200d\u0301\ufe0f\U0001f3fb",
]
OWN_WORDS = {"fed up": -0.7, "very": 0.3, "Trump": (0.2, 0.9), "great plan": {"subjectivity": 0.1}, "😀": -1}


def made_up(count):
    chance = random.Random(count)
    return [" ".join(chance.choices(WORDS, k=chance.randrange(16))) for _ in range(count)]


def rows(scores):
    return [score.row() for score in scores]


@pytest.fixture(scope="module")
def model():
    return lexitone.load(fast=True)


@pytest.mark.parametrize("options", [{}, {"own_words": OWN_WORDS}, {"folder": HERE / "format-1"}], ids=str)
def test_a_text_scores_the_same_alone_and_in_bulk(options, monkeypatch):
    with (HERE / "sentences.tsv").open(encoding="utf-8") as file:
        texts = [cell for row in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE) for cell in row]
    texts += made_up(6000)
    model = lexitone.load(fast="folder" not in options, **options)
    alone = rows(map(model.score, texts))
    inner = getattr(model.model, "inner", model.model)
    assert not inner.batch_scorers
    monkeypatch.setattr(word_model, "UNCOMPILED_CHARACTERS", 0)
    assert rows(model.score_batch(texts)) == alone and inner.batch_scorers
    assert rows(pickle.loads(pickle.dumps(model)).score_batch(texts[::-1])) == alone[::-1]


def test_threads_a_full_index_and_long_texts_change_nothing(monkeypatch):
    monkeypatch.setattr(chunks, "FIRST_CAPACITY", 256)
    monkeypatch.setattr(word_model, "UNCOMPILED_CHARACTERS", 0)
    monkeypatch.setattr(word_model, "GROUP_CHARACTERS", 8000)
    monkeypatch.setattr(word_model, "BULK_CHARACTERS", range(2000, 10_000))
    model = lexitone.load(fast=True)
    batches = [[f"{text} w{size}x{at % 90}" for at, text in enumerate(made_up(size))] for size in range(300, 312)]
    batches[0].append("fine awful " * 1000)
    with ThreadPoolExecutor(3) as pool:
        together = list(map(rows, pool.map(model.score_batch, batches)))
    assert model.model.batch_scorers and together == [rows(map(model.score, batch)) for batch in batches]


def test_records_are_what_the_units_are(model):
    vocabulary = model.model.finder.vocabulary
    terms = [term for term in [*list(model.model.table)[::50], *vocabulary.listed_terms()] if " " not in term]
    written = [spelling for term in terms for spelling in (term, term.title(), term.upper())] + WORDS
    _, records, offsets = RecordMaker(vocabulary, model.model.table).of_chunks(written)
    units = [vocabulary.chunk_units[chunk] for chunk in written]
    assert list(offsets[1:] - offsets[:-1]) == list(map(len, units))
    expected = as_records(unit for each in units for unit in each)
    assert [name for name in UNIT.names if (records[name] != expected[name]).any()] == []


def test_screening_passes_only_texts_that_reading_gives_back(model):
    chance = random.Random(0)
    signs = ["".join(chance.choices(SIGNS, k=chance.randrange(1, 5))) for _ in range(40_000)]
    signs += [
        "a.com",
        "www.a",
        "http://a",
        "a.uk/b",
        "/u/ann",
        "T.T",
        "do n't",
        "a -- b",
        "=)",
        "ÉÉé",
        "Ã©",
        "[removed]",
    ]
    frames = [
        "{} the plain words round it go on",
        "the plain words {} round it go on",
        "The plain words round it go on {}",
    ]
    texts = [chance.choice(frames).format(each) for each in signs] + ["", "The Words Of A Heading Go On And On", "a"]
    readings = model.reader.read_unless_plain(texts)
    passed = [text for text, each in zip(texts, readings, strict=True) if not each]
    assert len(passed) > 5000
    assert [text for text in passed if [each.shown for each in model.reader.read(text).sentences] != [text]] == []
    assert all(
        each.sentences == model.reader.read(text).sentences for text, each in zip(texts, readings, strict=True) if each
    )


@given(
    st.lists(st.sampled_from("the a in of der und le de word αβγδ и плохо 12".split())), st.sampled_from(["en", "ru"])
)
def test_foreignness_misses_no_other_language(words, code):
    assert max(map(sum, foreignness(words, code))) > 0 or not other_language(Counter(words), code)
