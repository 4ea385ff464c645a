import random
from collections import Counter

import pandas as pd
import pytest

from lexitone.corpus.article import Keyed
from lexitone.corpus.tokens import Case, tokenise
from lexitone.subjectivity.evidence import merge_evidence, weigh_shard
from lexitone.subjectivity.expressions import ExpressionFinder, find_expressions
from lexitone.text.lookup import get_language
from lexitone.text.spans import Paragraph

FILLERS = [first + second + "x" for first in "bcdfghjklm" for second in "aeiouy"]


def tokens_of(texts):
    return tokenise([Keyed(at, [Paragraph(text)]) for at, text in enumerate(texts)], get_language("en"), "default")


def counted(texts, expressions, path):
    weigh_shard([tokens_of(texts)], ExpressionFinder(expressions, Case.INITIAL), path)
    evidence = merge_evidence([path], expressions)
    return dict(zip(evidence.words, zip(evidence.of("quoted"), evidence.of("total"), strict=True), strict=True))


def test_words_that_hold_together_are_found_and_never_across_a_sentences_end():
    chance = random.Random(0)
    inserts = ["waste of time", "nothing short of", "ends. Starts", "Grand Hotel", "of", "cruel, inhuman"]
    texts = [
        " ".join([*chance.choices(FILLERS, k=30), inserts[at % 6], *chance.choices([*FILLERS, "of"], k=30)])
        for at in range(120)
    ]
    uses = Counter(" ".join(texts).lower().replace(".", "").replace(",", "").split()).most_common()
    words = pd.DataFrame(uses, columns=["word", "total"]).assign(subjectivity=0.1)
    found = find_expressions([tokens_of(texts)], [Keyed(0, [*map(Paragraph, texts)])], words, Case.INITIAL)
    assert {"waste of time", "nothing short of"} <= set(found)
    assert not {"nothing short", "ends starts", "grand hotel", "cruel inhuman"} & set(found)


def test_neither_one_repeated_sentence_nor_a_chance_function_word_makes_an_expression():
    chance = random.Random(0)
    endings = ["of", "bax", "cex", "dix"]
    texts = [
        " ".join(
            [*chance.choices([*FILLERS, "of"], k=60), "lasting harm", endings[at % 4], *chance.choices(FILLERS, k=9)]
        )
        for at in range(80)
    ]
    texts += ["bax cex rain upon ruin"] * 10
    words = pd.DataFrame(Counter(" ".join(texts).split()).most_common(), columns=["word", "total"])
    words = pd.concat([words[words["word"].isin([*FILLERS, "of"])], words]).assign(subjectivity=0.1)
    found = find_expressions([tokens_of(texts)], [], words, Case.INITIAL)
    assert "lasting harm" in found and "lasting harm of" not in found
    assert not [each for each in found if "rain" in each or "ruin" in each]


def test_an_expression_does_not_end_before_its_noun():
    chance, nouns = random.Random(0), [f"{word}z" for word in FILLERS]
    inserts = [f"{insert} {noun}" for insert in ("adverse environmental", "acid rain dix") for noun in nouns]
    texts = [" ".join([*chance.choices(FILLERS[:45], k=40), insert]) for insert in inserts]
    words = pd.DataFrame(Counter(" ".join(texts).split()).most_common(), columns=["word", "total"])
    words = pd.concat([words[words["word"].isin(FILLERS)], words[~words["word"].isin(FILLERS)]])
    found = find_expressions([tokens_of(texts)], [], words.assign(subjectivity=0.1), Case.INITIAL)
    assert any(each.startswith("acid rain") for each in found) and "adverse environmental" not in found


def test_counts_keep_to_sentences_and_quotations(tmp_path):
    texts = ['A waste of time. He said "what a waste of time it was".', 'A waste. Of time. A "sad waste" of time.']
    assert counted(texts, ["sad waste", "waste of time"], tmp_path / "e") == {
        "sad waste": (1, 1),
        "waste of time": (1, 2),
    }


@pytest.mark.parametrize("seed", range(5))
def test_counts_agree_with_a_plain_search(seed, tmp_path):
    chance = random.Random(seed)
    sentences = [chance.choices(FILLERS[:3], k=chance.randint(1, 8)) for _ in range(60)]
    runs = Counter(
        " ".join(each[at : at + n]) for each in sentences for n in (2, 3, 4) for at in range(len(each) - n + 1)
    )
    found = counted([". ".join(map(" ".join, sentences))], sorted(runs), tmp_path / "e")
    assert {run: total for run, (_, total) in found.items()} == runs
