import random

import numpy as np
import pandas as pd
from helpers import FACTS

from lexitone.evaluation.polarity_ablation import score_terms
from lexitone.learning.vectors import Vectors
from lexitone.polarity.distillation import Distiller
from lexitone.polarity.entries import polarity_entries
from lexitone.text.grammar import get_grammar
from lexitone.text.lookup import get_language

PRIORS = dict.fromkeys(FACTS, 0.0) | {"lovely": 0.6, "garden": 0.6, "overpriced": 0.0}
VERDICTS = {"lovely": 0.8, "garden": 0.0, "overpriced": -0.8, "not lovely": -0.8}
SETTING = get_grammar("en"), get_language("en")
ENTRIES = polarity_entries(PRIORS, set(), *SETTING)


def distilled(sentences):
    chance = random.Random(0)
    rows = [
        (" ".join([*chance.choices(FACTS, k=4), word]), VERDICTS[word])
        for word in chance.choices(list(VERDICTS), k=sentences)
    ]
    vectors = Vectors(list(PRIORS), np.eye(len(PRIORS), dtype=np.float32))
    distiller = Distiller(pd.DataFrame(rows, columns=["text", "polarity"]), ENTRIES, vectors, *SETTING)
    return distiller.distilled(ENTRIES, {"lovely", "garden", *FACTS})


def test_sentences_teach_a_missing_polarity_and_that_a_pleasant_thing_is_no_praise():
    texts = [f"harbour mill river {word}" for word in VERDICTS]
    lovely, garden, overpriced, denied = score_terms(texts, entries := distilled(2000), *SETTING).values()
    assert lovely > 0.4 and abs(garden) < 0.1 and overpriced < -0.4 and denied < 0
    assert entries["garden"].polarity == entries["lovely"].polarity == 0.6  # People rated these.


def test_a_few_sentences_teach_nothing():
    assert distilled(100) == ENTRIES
