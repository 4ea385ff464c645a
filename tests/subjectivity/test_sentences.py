import numpy as np
from helpers import FACTS, OPINIONS, made_up_articles

from lexitone.learning.vectors import Vectors
from lexitone.subjectivity.sentences import examples, word_values
from lexitone.text.lookup import get_language
from lexitone.text.spans import Paragraph

WORDS = OPINIONS + FACTS
VECTORS = Vectors(WORDS, np.eye(len(WORDS), dtype=np.float32))


def test_quoted_sentences_teach_what_the_lexicon_does_not_know():
    articles = [[Paragraph(text)] for text in made_up_articles(60).values()]
    training = list(examples(articles, get_language("en"), "default", 0))
    values = word_values(training, dict.fromkeys(WORDS, 0.25), (), VECTORS).set_index("word")["value"]
    assert values[OPINIONS].min() > 0 > values[FACTS].max()


def test_without_quotations_the_lexicon_decides_and_adjectives_add_to_it():
    estimates = {"dreadful": 0.3, "mill": 0.01, "river": 0.3}
    values = word_values([], estimates, {"dreadful"}, VECTORS).set_index("word")["value"]
    assert values["dreadful"] > values["river"] > values["mill"]
