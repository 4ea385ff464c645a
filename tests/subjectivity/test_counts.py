from collections import Counter

from helpers import made_up_articles

from lexitone.corpus.article import Keyed
from lexitone.corpus.tokens import in_batches, tokenise
from lexitone.io.frames import read_frame
from lexitone.subjectivity.counts import count_shard, merge_counts, write_counts
from lexitone.subjectivity.lexicon import select_words
from lexitone.text.lookup import get_language
from lexitone.text.spans import Paragraph


def counted(folder, shards, code="en", method="default"):
    language = get_language(code)
    paths, spellings = [folder / f"{number}.arrow" for number in range(len(shards))], Counter()
    for path, texts in zip(paths, shards, strict=True):
        batches = (tokenise(each, language, method) for each in in_batches(Keyed(0, [Paragraph(t)]) for t in texts))
        spellings += count_shard(batches, folder / "tokens", path)["spellings"]
    write_counts(merge_counts(paths, language.capitalised_nouns, spellings).words, folder / "counts.tsv")
    return {row.word: (row.quoted, row.total) for row in read_frame(folder / "counts.tsv").itertuples()}


def test_names_titles_and_numbers_are_not_counted(tmp_path):
    text = 'Rain fell on Paris in 1990. Paris had "awful rain" and "Blue Rain".'
    expected = {"rain": (1, 2), "awful": (1, 1)} | dict.fromkeys(["fell", "on", "in", "had", "and"], (0, 1))
    assert counted(tmp_path, [[text]]) == expected


def test_the_thesis_drops_every_capitalised_word(tmp_path):
    assert counted(tmp_path, [['Rain is "awful rain".']], method="thesis") == {
        "is": (0, 1),
        "awful": (1, 1),
        "rain": (1, 1),
    }


def test_german_nouns_survive(tmp_path):
    counts = counted(tmp_path, [["Es war „ein großer Unsinn“. Unsinn ist es, das zu essen. Das Essen kam."]], "de")
    assert (counts["Unsinn"], counts["Essen"], counts["essen"], counts["das"]) == ((1, 2), (0, 1), (0, 1), (0, 2))


def test_a_german_word_keeps_its_usual_spelling(tmp_path):
    texts = ["Die CDU und die GmbH in den USA.", "Ein HAUS, ein Haus, ein Haus in den USA mit E-Mail."]
    assert {"CDU", "GmbH", "USA", "Haus", "E-Mail"} < counted(tmp_path, [texts[:1], texts[1:]], "de").keys()


def test_initials_and_numbers_are_one_token(tmp_path):
    assert counted(tmp_path, [["the U.S. paid 1,000.50, e.g. twice"]]).keys() == {"the", "paid", "e.g.", "twice"}


def test_words_that_look_like_missing_values_stay_words(tmp_path):
    assert counted(tmp_path, [['null nan "true" none na']]).keys() == {"null", "nan", "true", "none", "na"}


def test_counts_equal_a_plain_count_whatever_the_sharding(tmp_path):
    texts = list(made_up_articles(40).values())
    quoted = Counter(word for text in texts for span in text.split('"')[1::2] for word in span.split())
    total = Counter(word.strip('".').lower() for text in texts for word in text.split())
    expected = {word: (quoted[word], count) for word, count in total.items()}
    assert counted(tmp_path, [texts]) == expected
    assert counted(tmp_path, [texts[30:], [], texts[:30]]) == expected


def test_the_quote_score_and_the_threshold(write):
    counts = read_frame(
        write("c.tsv", "word\tquoted\ttotal\nhappy\t13\t20\nthe\t1\t99\nrare\t9\t9\nzzz\t0\t10\nten\t2\t10\n")
    )
    words, tally = select_words(counts, 10, ["The"], {"happy", "rare", "ten"})
    assert dict(zip(words["word"], words["quote_score"], strict=True)) == {"happy": 0.65, "ten": 0.2}
    assert tally == {"kept": 2, "stop word": 1, "not in the word list": 1, "below the threshold": 1}
