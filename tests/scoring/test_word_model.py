"""The shipped English word model."""

import json

import pytest
import spacy
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import lexitone
from lexitone.learning.stats import auc, tau
from lexitone.resources.labelled_sets import read_checkthat
from lexitone.resources.lexicons import read_mpqa, read_rated_terms
from lexitone.scoring.manifest import SHIPPED_WORDS
from lexitone.scoring.word.storage import open_model
from lexitone.subjectivity.exports import mpqa_clues, vader_lexicon

MODEL = lexitone.load(fast=True)
score = MODEL.score


def polarity(text):
    return score(text).polarity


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
    opinion, fact = MODEL.score_many(["What a dreadful mistake", "The station opened in the north of the town"])
    assert 1 > opinion.subjectivity > 0.5 > fact.subjectivity > 0


def test_repeating_a_text_keeps_its_score():
    assert score("fine awful " * 20) == score("fine awful")


@pytest.mark.parametrize("text", ["zxqv qqqzz", "", "  ", "...", None, float("nan")])
def test_no_known_word_gives_no_score(text):
    assert score(text) == (None, None, 0)


def test_own_entries_match_as_one_unit(write):
    model = lexitone.load(
        fast=True, own_words=write("own.csv", "term,polarity,subjectivity\nfed up,-0.7,0.9\nsick,0.8,\nzxqv,,0.1")
    )
    assert model.score("Fed  up") == (0.9, -0.7, 1)
    assert [word["word"] for word in model.explain("we are not fed up")[1]] == ["we", "are", "not", "fed up"]
    assert model.score("sick") == (score("sick").subjectivity, 0.8, 1)
    assert model.score("zxqv") == (0.1, None, 1)


def test_it_is_small_and_made_of_open_data():
    built_from = json.loads((SHIPPED_WORDS / "model.json").read_bytes())["built_from"]
    assert sum(path.stat().st_size for path in SHIPPED_WORDS.iterdir()) < 15e6
    assert {resource["open"] for resource in built_from["resources"]} == {True}
    assert built_from["tokens"]["read"] > 40e6 and not built_from["own_files"]


def test_it_keeps_its_figures(shared):
    gold = read_rated_terms(shared / "benchmarks" / "SemEval2016-Task7-GeneralEnglish-test.txt", (0, 1))
    assert tau(list(gold.values()), [polarity(term) or 0 for term in gold]) >= 0.70
    labelled = read_checkthat(shared / "benchmarks" / "checkthat" / "dev_en.tsv")
    sides = [[score(row.text).subjectivity or 0 for row in labelled if row.subjective == side] for side in (1, 0)]
    assert auc(*sides) >= 0.72


def test_vader_loads_the_export(write):
    description, words = open_model(SHIPPED_WORDS)
    analyser = SentimentIntensityAnalyzer(str(write("vader.txt", vader_lexicon(words, description["grammar"]))))
    assert (
        analyser.polarity_scores("ghastly")["compound"] < -0.3 < 0 < analyser.polarity_scores("not ghastly")["compound"]
    )


def test_the_mpqa_export_reads_back(write):
    ranked = ["dreadful", "lovely", *["table"] * 12]
    clues = write("clues.tff", "".join(mpqa_clues(ranked, open_model(SHIPPED_WORDS)[1])))
    assert read_mpqa(clues) == {"dreadful": ("strong", -1), "lovely": ("weak", 1)}


def test_the_spacy_component_survives_two_processes():
    nlp = spacy.blank("en")
    nlp.add_pipe("lexitone", config={"fast": True})
    texts = ["a lovely day", "an awful night", "zxqv"] * 2
    documents = list(nlp.pipe(texts, n_process=2, batch_size=2))
    assert [(doc._.subjectivity, doc._.polarity, doc._.coverage) for doc in documents] == list(map(score, texts))
    assert documents[1][1:2]._.polarity == polarity("awful")


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("not a U.S. success", "not a US success"),
        ("no U.K. delays", "no UK delays"),
        ("no 1,000 delays", "no 1000 delays"),
        ("not 3.5 good days", "not 3 good days"),
    ],
)
def test_a_dot_or_comma_inside_a_token_ends_no_negation(text, same):
    assert score(text) == score(same)


@pytest.mark.parametrize(
    ("text", "alike"),
    [
        ("an unsuccessful attack", "a failed attack"),
        ("an abortive raid", "a failed raid"),
        ("gave up hope", "lost hope"),
        ("abandoned hope", "lost hope"),
        ("We never had a bother", "no bother"),
    ],
)
def test_shifters_that_mean_the_same_score_alike(text, alike):
    assert polarity(text) == pytest.approx(polarity(alike), abs=0.2)


def test_a_denied_comparison_is_a_rule_and_not_a_list():
    assert len([term for term in MODEL.model.table if term.startswith(("nothing ", "could not be "))]) < 20
    assert polarity("nothing butcher") > polarity("butcher") and polarity("never been prouder") > 0.2


def test_the_vader_export_rates_no_group_and_no_name():
    description, words = open_model(SHIPPED_WORDS)
    rated = {line.split("\t")[0] for line in vader_lexicon(words, description["grammar"]).split("\n")}
    assert "dreadful" in rated
    assert not rated & {"muslim", "christian", "jew", "gay", "black", "blind", "disabled", "trump", "hitler", "woman"}


def test_a_text_in_another_language_gets_no_score():
    assert score("Die Regierung war gut") == score("La comida no es muy buena") == (None, None, 0)
    assert polarity("Soldiers die in war") < 0
