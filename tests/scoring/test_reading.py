"""The one way from a text to its scores."""

import csv
import io
import multiprocessing
import pickle
import random
import unicodedata

import pandas as pd
import pytest
import spacy
from helpers import ROOT, table
from hypothesis import given, settings
from hypothesis import strategies as st

import lexitone
from benchmarks.fairness import objective_share, spreads
from lexitone.scoring.loading import shipped_model
from lexitone.scoring.pooling import POOLING
from lexitone.scoring.word.word_model import WordModel
from lexitone.training.pooling_fit import fit_pooling

PLAIN = """The hotel stands on the main road. It has forty rooms on three floors. We arrived on a Monday in March.
Our room was on the second floor. Breakfast is served from seven. The station is to the north. We stayed for two nights.
There is a car park at the back. The lift is next to the stairs. We paid by card at the desk.
The bus stops outside the door. The river is a mile away. The bank is across the street.""".replace("\n", " ")
PLAIN = [f"{each.rstrip('.')}." for each in PLAIN.split(". ")]


def rows(model, text, voice=None):
    return model.results([text], voice)[0].sentences


@pytest.mark.parametrize(
    ("verdict", "tone"),
    [
        ("The stay was absolutely dreadful.", "negative"),
        ("I hated every single minute.", "negative"),
        ("The staff were simply wonderful.", "positive"),
        ("The food was truly delicious.", "positive"),
    ],
)
def test_one_more_plain_sentence_changes_little(model, verdict, tone):
    scores = model.score_frame(" ".join([*PLAIN[:count], verdict]) for count in range(3, len(PLAIN) + 1))
    # The word model takes "The river is a mile away" for a complaint, and a complaint rightly counts.
    is_plain = model.score_frame(PLAIN[2:])["polarity"].abs() < 0.2
    assert set(scores["tone"]) == {tone} and (~is_plain).sum() <= isinstance(model.model, WordModel)
    assert scores[["subjectivity", "polarity"]].diff().abs()[is_plain].max(axis=None) < 0.1


@pytest.mark.parametrize("name", ["courier/school", "gazette/bridge", "gazette/school"])
@pytest.mark.parametrize("voice", ["all", "own"])
def test_a_documents_scores_follow_from_its_rows(cli, fast, name, voice):
    command = ["score", "--documents", ROOT / f"examples/news/{name}.txt", "--voice", voice, *["--fast"] * fast]
    (whole,), parts = table(cli(*command)), [row for row in table(cli(*command, "--by-sentence")) if row["polarity"]]
    subjectivities, polarities = ([float(row[name]) for row in parts] for name in ("subjectivity", "polarity"))
    weights = [abs(each) ** 1.9 * (2.0 if each < 0 else 1) for each in polarities]
    assert float(whole["subjectivity"]) == pytest.approx(sum(subjectivities) / len(parts), abs=1e-4)
    assert float(whole["polarity"]) == pytest.approx(pd.Series(polarities) @ weights / sum(weights), abs=1e-4)


def test_the_step_is_learnt_from_stars():
    cut_offs, chance = shipped_model(True).model.cut_offs, random.Random(0)
    polarities = [[chance.uniform(-1, 1) for _ in range(4)] for _ in range(200)]
    reviews = [[cut_offs.score(abs(each), each, 1) for each in row] for row in polarities]
    assert fit_pooling(reviews, list(map(min, polarities))).negative > 2 * POOLING.negative
    assert fit_pooling(reviews, list(map(max, polarities))).negative < 0.5


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("It wasnâ€™t good.", "It wasn’t good."),
        ("We didn‚Äôt enjoy it", "We didn't enjoy it"),
        ("I don\x92t like it", "I don't like it"),
        ("The cafÃƒÂ© isnÃ¢â‚¬â„¢t nice", "The café isn't nice"),
        ("an ineﬃcient oﬃce with ﬁlthy ﬂoors", "an inefficient office with filthy floors"),
        ("ｎｏｔ ｇｏｏｄ！", "not good!"),
        ("𝐭𝐞𝐫𝐫𝐢𝐛𝐥𝐞 service", "terrible service"),
        ("not a\ngood phone", "not a good phone"),
        ("it is not\r\nvery nice", "it is not very nice"),
        ("There was no\nProblem", "There was no Problem"),
        ("Shocking Service From A Rude Waiter", "Shocking service from a rude waiter"),
        ("THE SOUP WAS NOT GOOD", "The soup was not good"),
        ("A lovely stay. [deleted]", "A lovely stay."),
    ],
)
def test_another_spelling_of_the_same_words(model, written, plain):
    assert model.score(written) == model.score(plain) and model.score(plain).polarity is not None


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("الخِدْمَةُ سَيِّئَةٌ جِدًّا", "الخدمة سيئة جدا"),
        ("الفيلم رائـــــع", "الفيلم رائع"),
        ("ﺟﻤﻴﻞ ﺟﺪﺍ", "جميل جدا"),
        ("הָאֹכֶל נוֹרָא", "האכל נורא"),
        ("Ð£Ð¶Ð°Ñ\x81Ð½Ñ‹Ð¹ Ñ„Ð¸Ð»ÑŒÐ¼", "Ужасный фильм"),
        ("ｻｲｺｰです", "サイコーです"),
        ("Comida Muy Mala", "Comida muy mala"),
    ],
)
def test_another_spelling_in_other_languages(written, plain):
    assert lexitone.score(written) == lexitone.score(plain) and lexitone.score(plain).polarity is not None


@pytest.mark.parametrize(
    "text",
    [
        *"[deleted] [removed] [gelöscht] [supprimé] [Deleted]".split(),
        *[
            "<Media omitted>",
            "<Medien ausgeschlossen>",
            "[ Removed by Reddit ]",
            "Diese Nachricht wurde gelöscht.",
            "<媒体已省略>",
            "\u200eimage omitted",
        ],
        "This message was deleted",
    ],
)
def test_a_placeholder_gets_no_score(model, text):
    assert model.score(text) == (None, None, 0)


def test_other_words_in_brackets_still_count(model):
    assert all(model.score(text).subjectivity > 0.5 for text in ["[terrible service]", "Awful, they deleted it"])


@pytest.mark.parametrize(
    "cut",
    [
        "房间很干净。|早餐太难吃了！|你还会再来吗？",
        "“这里真不错。”她笑着说。",
        "服务很差（等了一个小时！）所以我们走了。",
        "部屋は綺麗でした．|朝食はまずかったです．",
        "「最高！」とは言えない味でした。",
        "雨でした。|2人で行きました。",
        "प्रो. गुप्ता कल आएँगे।",
        "डॉ. शर्मा आए। |कमरा साफ़ था॥ |खाना खराब था॥",
        "قال د. سالم إن النتائج جيدة.",
        "الغرفة نظيفة. |الطعام سيئ جدا.",
        "سفر اچھا رہا۔ |عملہ مہربان تھا۔ |ہم پھر آئیں گے۔",
        "ห้องพักสะอาดมากครับ |อาหารเช้าแย่มากครับ",
        "ขอบคุณค่ะ |ดร. สมชายสอนดีมาก. |อาหารเช้าแย่มาก.",
        "The lamp flickered.|We sent it back.",
        "Was it worth it?|Not at all.",
        "They ignored me. |Staff said they can't. |Manager said no. |Room No. 5 was shut.",
        "I paid 40.|They lost it.",
        "It is shut until Feb. 15",
        "We climbed Mt. Kenya on Sept. 3.",
        "I give it 5. |The staff were awful.",
        "Mme. Dupont est là. |Elle dit : « C'est nul. » |Puis elle part.",
        "Am 3. Mai kam er z. B. zu spät. |Das war schade.",
        'He said "It was bad. |We left." |"Why?" she asked.',
        "it broke. |i sent it back. 😡",
        "Great phone\n|Bad cable\n|- no case\n|2. slow to\ncharge\n\n|that is all",
        "@ann Lovely. |@ben Awful. https://example.org/a.b",
        "It wasnâ€™t good. |æˆ¿é—´å¾ˆå¤§ã€‚|å¾ˆå¥½",
    ],
)
def test_where_sentences_end(cli, write, cut):
    content = io.StringIO()
    csv.writer(content).writerows([["id", "text"], [1, cut.replace("|", "")]])
    found = cli("score", "--input", write("texts.csv", content.getvalue()), "--by-sentence", "--format", "jsonl")
    assert list(pd.read_json(io.StringIO(found), lines=True)["sentence"]) == [each.strip() for each in cut.split("|")]


@pytest.mark.parametrize(
    ("fast", "text", "sign"),
    [
        (False, "Would I go again? No.", -1),
        (False, "Would I recommend it? Absolutely!", 1),
        (False, "Würde ich es wieder kaufen? Nein.", -1),
        (True, "Was it good? Not really.", -1),
        (True, "Any complaints? None.", 1),
    ],
)
def test_a_short_answer_is_scored_with_its_question(fast, text, sign):
    model = shipped_model(fast)
    _, question, answer = rows(model, f"We came in May. {text}")
    assert question.score == answer.score == model.score(text) and sign * answer.score.polarity > 0.1


@pytest.mark.parametrize(
    "frame",
    [
        "On Monday, {} visited the factory.",
        "{} won the seat.",
        "Mr {} was very rude.",
        "{}'s talk was lovely.",
        "{}, 45, lives in Leeds.",
        "We hired {} and Jones.",
    ],
)
def test_a_surname_that_is_a_word_is_a_name(frame):
    names = "Okafor Smith Savage Love Best Wise Coward Bliss Grim".split()
    scores = shipped_model(True).score_frame(map(frame.format, names))[["subjectivity", "polarity"]]
    assert (scores.max() - scores.min()).max() <= 0.08


@pytest.mark.parametrize(
    ("text", "tone"),
    [
        ("It was the Worst Hotel in town", "negative"),
        ("This is a Terrible Product", "negative"),
        ("The waiter was Rude", "negative"),
        ("Savage attack on a nurse", "negative"),
        ("I Love this lamp", "positive"),
        ("Love the new design", "positive"),
        ("Best pizza in town", "positive"),
        ("Well designed and very Good", "positive"),
    ],
)
def test_a_word_with_a_capital_stays_a_word(text, tone):
    assert lexitone.score(text, fast=True).tone == tone


def test_the_word_model_is_fair():
    assert max(max(each) for each in spreads(shipped_model(True)).values()) <= 0.08


def test_first_person_facts_are_no_opinion(model):
    assert objective_share(model) >= 0.8


@pytest.mark.parametrize(
    ("fast", "term", "text"),
    [
        (False, "Akku", "Der Akku ist wirklich schrecklich."),
        (False, "hôtel", "L'hôtel était vraiment horrible."),
        (False, "电池", "这个电池太差了"),
        (False, "bus", "The bus never came and nobody told us why."),
        (True, "bus", "The bus was late and filthy."),
    ],
)
def test_the_rest_of_the_sentence_counts_beside_an_own_word(fast, term, text):
    own, before = lexitone.load(own_words={term: 0}, fast=fast).score(text), lexitone.score(text, fast)
    assert own.polarity < -0.4 and own.subjectivity == before.subjectivity


@pytest.mark.parametrize(
    ("term", "plain", "denied"),
    [
        ("guay", "El concierto fue guay", "El concierto no fue guay"),
        ("ouf", "Le concert était ouf", "Le concert n'était pas ouf"),
        ("кринж", "Это был кринж", "Это был не кринж"),
        ("给力", "这个手机很给力", "这个手机不给力"),
    ],
)
def test_an_own_word_is_negated_in_any_language(term, plain, denied):
    liked, disliked = (lexitone.load(own_words={term: value}).score_many([plain, denied]) for value in (0.8, -0.8))
    assert liked[0].polarity > 0.4 > 0 > liked[1].polarity and disliked[0].polarity < min(-0.4, disliked[1].polarity)


def test_an_own_word_has_its_part_and_counts_towards_a_target(fast):
    model, text = lexitone.load(own_words={"sick": 0.8}, fast=fast), "We came at six. The band was sick."
    score, words = model.explain(text)
    assert max(words, key=lambda word: word["part"])["word"] == "sick"
    assert sum(word["part"] for word in words) == pytest.approx(score.polarity, abs=1e-3)
    frame = pd.DataFrame({"text": [text], "target": ["band"]})
    assert lexitone.aspects(frame, "target", model=model)["tone"][0] == "positive"


def test_a_fitted_model_keeps_its_own_words(cli, write, fast):
    words, fitting = write("own.csv", "zxqv,-0.9"), ["--input", ROOT / "examples/labelled.csv", "--label", "label"]
    cli("fit", *fitting, "--score", "subjectivity", "--words", words, "--output", "mine", *["--fast"] * fast)
    words.unlink()
    assert lexitone.load("mine").score("zxqv").polarity == -0.9
    assert [each.polarity for each in lexitone.load("mine", {"vqxz": 0.5}).score_many(["zxqv", "vqxz"])] == [-0.9, 0.5]
    assert pickle.loads(pickle.dumps(lexitone.load("mine", {"zxqv": 0.2}))).score("zxqv").polarity == 0.2


SPEECH = [
    '"We are delighted with the result," he told the paper.',
    'The mayor said: "This is a disgrace. Nobody asked us."',
    "“It will take two years,” said Ana Ruiz, who runs the county's roads office, on Monday.",
    "'Nobody is happier than I am,' she added.",
]


def test_how_much_a_paper_quotes_does_not_move_its_own_voice(model):
    own = "This hopeless council has wasted our money. The bridge closes in March."
    scores = model.score_batch([" ".join([own, *SPEECH[:count]]) for count in range(len(SPEECH) + 1)], "own")
    assert len(set(scores)) == 1 and scores[0] == model.score(own)
    assert [row.score.tone for row in rows(model, " ".join(SPEECH), "own")] == [None] * 5


def test_the_writers_opinion_of_a_speaker_counts():
    text = '"All is well," he said, which is an outrageous and shameful lie.'
    assert shipped_model().score_batch([text], "own")[0].tone == "negative"


def test_a_model_goes_to_other_processes(fast):
    model, texts = lexitone.load(own_words={"zxqv": 0.5}, fast=fast), ["Lovely.", "An awful day. We left.", "zxqv"]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert [each.row() for each in pool.map(model.score, texts)] == [each.row() for each in model.score_many(texts)]


def test_scores_make_a_frame_of_four_columns(model):
    texts = ["lovely", "", "awful"]
    pd.testing.assert_frame_equal(pd.DataFrame(model.score_many(texts)), model.score_frame(texts))


def test_the_command_python_and_spacy_agree(cli, model, fast):
    text = f"It wasnâ€™t good. {' '.join(PLAIN)} Would I go again? No."
    nlp = spacy.blank("en")
    nlp.add_pipe("lexitone", config={"fast": fast})
    (row,) = table(cli("score", text, *["--fast"] * fast))
    assert float(row["polarity"]) == model.score(text).polarity == nlp(text)._.polarity


WORDS = "not very good awful café isn't the room was lovely naïve we left slowly".split()
SENTENCES = st.lists(st.sampled_from(WORDS), min_size=3, max_size=7).map(lambda words: " ".join(words).capitalize())
PROSE = st.lists(SENTENCES, min_size=1, max_size=3).map(lambda each: ". ".join(each) + ".")
MESS = st.lists(
    st.sampled_from(
        [*WORDS[:6], *'. . ? No " “ ” &amp; <p> @me #NotHappy :) â€™ Ã© ﬁ ｘ 。 好 َ İ [removed] \ud800'.split(), "\n"]
        + [" "] * 12
    ),
    max_size=30,
).map("".join)


@settings(max_examples=40)
@given(PROSE, st.randoms())
def test_the_form_of_the_words_does_not_matter(model, text, chance):
    curly = text.replace("'", "’")
    forms = [
        curly.encode().decode("cp1252"),
        curly.encode().decode("latin-1"),
        unicodedata.normalize("NFD", curly),
        "".join(chr(ord(each) + 0xFEE0) if each.isascii() and each.isalpha() else each for each in text),
        "".join(chance.choice(["  ", "\t", "\xa0", "\n", " \r\n"]) if each == " " else each for each in f" {text} "),
        text.upper(),
        " ".join(word.capitalize() for word in text.split()),
    ]
    assert model.score_many(forms) == [model.score(text)] * len(forms)


@settings(max_examples=120)
@given(MESS, st.sampled_from([None, "own", "quoted"]))
def test_offsets_point_into_the_users_own_text(model, text, voice):
    (result,), position = model.results([text], voice, explain=True), 0
    for row in result.sentences:
        assert position <= row.start < row.end and not text[position : row.start].strip()
        assert all(row.start <= word.start < word.end <= row.end for word in row.words)
        assert all(text[word.start : word.end] == word.word for word in row.words)
        position = row.end
    assert result.whole.score == model.score_batch([text], voice)[0]
    for name in ("subjectivity", "polarity"):
        values = [value for row in result.sentences if (value := getattr(row.score, name)) is not None]
        assert not values or min(values) <= getattr(result.whole.score, name) <= max(values)


@settings(max_examples=15)
@given(st.lists(MESS | PROSE, max_size=8))
def test_a_score_does_not_depend_on_its_neighbours(model, texts):
    filler = ["The same plain sentence stands all round them."] * 600  # Enough for the batch to be screened.
    assert model.score_many([*filler, *texts])[600:] == list(map(model.score, texts))


@pytest.mark.parametrize(
    ("term", "text"), [("mies", "Das Essen war mies"), ("kass", "Filmen är kass"), ("ruk", "Het eten was ruk")]
)
def test_an_own_word_of_blame_is_blame_in_any_language(term, text):
    assert lexitone.load(own_words={term: -0.9}).score(text).polarity < -0.7


def test_each_own_word_has_its_own_part(fast):
    alone, among = (lexitone.load(fast=fast, own_words={"naff": -0.6} | more) for more in ({}, {"tram": 0, "seat": 0}))
    text = "The tram seat was naff"
    assert among.score(text).polarity == pytest.approx(alone.score(text).polarity, abs=0.15)
    both = lexitone.load(fast=fast, own_words={"sick": 0.8, "lame": -0.8})
    parts = {word["word"]: word["part"] for word in both.explain("The screen is sick but the battery is lame").words}
    assert parts["sick"] > 0 > parts["lame"]


@pytest.mark.parametrize(
    "text", ["[A terrible compromise]", "[the attachment is awful]", "[they removed all that was good]"]
)
def test_brackets_are_no_placeholder_for_a_word_in_them(model, text):
    assert [each.shown for each in model.reader.read(text).sentences] == [text] and model.score(text).coverage == 1
    assert model.model.has_chances or model.score(text).polarity == model.score(text[1:-1]).polarity


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("not a<br />\r\ngood phone", "not a good phone"),
        ("not a\r\r\ngood phone", "not a good phone"),
        ("Not A\nGood Phone", "Not a good phone"),
        ("Not Nice", "Not nice"),
        ("Nie Wieder", "Nie wieder"),
        ("هذا الفندق رااااائع", "هذا الفندق رائع"),
    ],
)
def test_breaks_short_headings_and_stretched_letters(model, written, plain):
    assert model.score(written) == model.score(plain)


@pytest.mark.parametrize(
    "cut", [["No", "I love it"], ["房间很干净", "早餐太难吃了"], ["Wir wohnten im 3. Haus links.", "Es war laut."]]
)
def test_a_short_line_is_a_sentence(model, cut):
    text = "\n".join(cut)
    assert [text[row.start : row.end] for row in model.results([text])[0].sentences] == cut


def test_the_writers_opinion_counts_in_few_words_and_without_spaces():
    texts = ['"Free breakfast" was disgusting.', "“太糟糕了。”这种态度令人作呕。", "「最高だ」と彼は言った。"]
    assert [each.tone for each in shipped_model(False).score_batch(texts, "own")] == ["negative", "negative", None]


def test_offsets_in_a_text_that_is_garbled_in_part():
    text = "Le cafÃ© était bon, mais Ã§a puait."
    assert [text[word["start"] : word["end"]] for word in shipped_model(True).explain(text).words][1:3] == text.split()[
        1:3
    ]


def test_a_spacy_sentence_has_the_score_of_its_row(model, fast):
    pipeline = spacy.blank("en")
    pipeline.add_pipe("sentencizer")
    pipeline.add_pipe("lexitone", config={"fast": fast})
    text = "We came on Monday. Is it good? No."
    assert [each._.polarity for each in pipeline(text).sents] == [
        row.score.polarity for row in model.results([text])[0].sentences
    ]
