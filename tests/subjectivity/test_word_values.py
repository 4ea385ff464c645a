import random

import numpy as np
import pandas as pd
import pytest
from helpers import FACTS, OPINIONS

from lexitone.learning.vectors import Vectors
from lexitone.subjectivity.word_values import word_values
from lexitone.text.grammar import get_grammar
from lexitone.text.lookup import get_language

WORDS = [*OPINIONS, *FACTS, "i"]
REST = get_grammar("en"), Vectors(WORDS, np.eye(len(WORDS), dtype=np.float32)), get_language("en")


@pytest.mark.parametrize("is_read", [True, False], ids=["rated", "only quoted"])
def test_sentences_teach_what_the_lexicon_does_not_know_but_not_that_i_is_an_opinion(is_read):
    chance = random.Random(0)
    texts = [" ".join(["I"] * (at % 2) + chance.choices(OPINIONS if at % 2 else FACTS, k=6)) for at in range(400)]
    quoted = np.arange(400) % 2 == 1
    rated = pd.DataFrame({"text": texts, "quoted": quoted, "subjectivity": 0.1 + 0.8 * quoted if is_read else np.nan})
    values = word_values(rated, dict.fromkeys(WORDS, 0.25), (), *REST).set_index("word")["value"]
    assert values[OPINIONS].min() > 0 > values[[*FACTS, "i"]].max()


def test_without_sentences_the_lexicon_decides():
    values = word_values(pd.DataFrame(), {"dreadful": 0.3, "mill": 0.01}, (), *REST).set_index("word")["value"]
    assert values["dreadful"] > 0 > values["mill"]
