"""The shipped English model."""

import json

import pytest
import spacy
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import lexitone
from lexitone.model.exports import mpqa_clues, vader_lexicon
from lexitone.model.scorer import SHIPPED
from lexitone.model.storage import open_model
from lexitone.resources.lexicons import POLARITY_READERS, read_mpqa
from lexitone.resources.sentences import read_labelled_sentences
from lexitone.stats import auc, tau


def polarity(text):
    return lexitone.score(text).polarity


def test_contractions():
    assert polarity("The soup isn't awful") == polarity("The soup isn’t awful") == polarity("The soup is not awful")
    assert polarity("The soup is not awful") > polarity("The soup is awful")


@pytest.mark.parametrize("phrase", ["no delays", "reduced pain", "a failed attack", "less crime", "without errors"])
def test_a_shifter_lifts_a_bad_thing(phrase):
    assert polarity(phrase) > polarity(phrase.split()[-1]) + 0.3


@pytest.mark.parametrize(
    "phrase", ["nobody enjoyed the trip", "lost hope", "a fatal disease", "war crime", "false hope"]
)
def test_negative_phrases(phrase):
    assert polarity(phrase) < -0.1


@pytest.mark.parametrize("phrase", ["a law firm", "the annual report", "a wooden table"])
def test_neutral_phrases(phrase):
    assert abs(polarity(phrase)) < 0.2


def test_a_denied_comparison_is_a_superlative():
    assert polarity("I couldn't be happier") > 0.3 and polarity("it could not be more helpful") > 0.3
    assert polarity("there is nothing worse") < -0.3 < 0 < polarity("nothing wrong")


def test_degrees():
    assert polarity("very good") > polarity("good") > polarity("could be good") > 0 > polarity("not good")


def test_an_opinion_is_more_subjective_than_a_fact():
    opinion, fact = lexitone.load().score_many(
        ["What a dreadful mistake", "The station opened in the north of the town"]
    )
    assert 1 > opinion.subjectivity > 0.5 > fact.subjectivity > 0


def test_repeating_a_text_keeps_its_score():
    assert lexitone.score("fine awful " * 20) == lexitone.score("fine awful")


@pytest.mark.parametrize("text", ["zxqv qqqzz", "", "  ", "...", None, float("nan")])
def test_no_known_word_gives_no_score(text):
    assert lexitone.score(text) == (None, None, 0)


def test_own_entries_match_as_one_unit(write):
    model = lexitone.load(
        own_words=write("own.csv", "term,polarity,subjectivity\nfed up,-0.7,0.9\nsick,0.8,\nzxqv,,0.1")
    )
    assert model.score("Fed  up") == (0.9, -0.7, 1)
    assert [word["word"] for word in model.explain("we are not fed up")[1]] == ["we", "are", "not", "fed up"]
    assert model.score("sick") == lexitone.score("sick")._replace(polarity=0.8)
    assert model.score("zxqv") == (0.1, None, 1)


def test_it_is_small_and_made_of_open_data():
    built_from = json.loads((SHIPPED / "model.json").read_bytes())["built_from"]
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 15e6
    assert {resource["open"] for resource in built_from["resources"]} == {True}
    assert built_from["tokens"]["read"] > 40e6 and not built_from["own_files"]


def test_it_keeps_its_figures(shared):
    gold = POLARITY_READERS["semeval"](shared / "benchmarks" / "SemEval2016-Task7-GeneralEnglish-test.txt")
    assert tau(list(gold.values()), [polarity(term) or 0 for term in gold]) >= 0.70
    labelled = read_labelled_sentences("checkthat", shared / "benchmarks" / "checkthat" / "dev_en.tsv")
    sides = [[lexitone.score(text).subjectivity or 0 for text, label in labelled if label == side] for side in (1, 0)]
    assert auc(*sides) >= 0.72


def test_vader_loads_the_export(write):
    description, words = open_model(SHIPPED)
    analyser = SentimentIntensityAnalyzer(str(write("vader.txt", vader_lexicon(words, description["grammar"]))))
    assert (
        analyser.polarity_scores("ghastly")["compound"] < -0.3 < 0 < analyser.polarity_scores("not ghastly")["compound"]
    )


def test_the_mpqa_export_reads_back(write):
    ranked = ["dreadful", "lovely", *["table"] * 12]
    clues = write("clues.tff", "".join(mpqa_clues(ranked, open_model(SHIPPED)[1])))
    assert read_mpqa(clues) == {"dreadful": ("strong", -1), "lovely": ("weak", 1)}


def test_the_spacy_component_survives_two_processes():
    nlp = spacy.blank("en")
    nlp.add_pipe("lexitone")
    texts = ["a lovely day", "an awful night", "zxqv"] * 2
    documents = list(nlp.pipe(texts, n_process=2, batch_size=2))
    assert [(doc._.subjectivity, doc._.polarity, doc._.coverage) for doc in documents] == list(
        map(lexitone.score, texts)
    )
    assert documents[1][1:2]._.polarity == polarity("awful")
