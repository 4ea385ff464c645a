import json

import pandas as pd

from lexitone.report.browser import lexicon_data


def test_a_huge_lexicon_is_cut_to_its_most_frequent_words():
    words = [f"word{number:07}" for number in range(150_000)]
    lexicon = pd.DataFrame(
        {
            "word": words,
            "quoted": 5,
            "total": range(150_000),
            "subjectivity": 0.1,
            "low": 0,
            "high": 1,
            "polarity": None,
            "loaded": 0.1,
        }
    )
    examples = pd.DataFrame({"word": words, "text": [word + "<" * 150 for word in words], "article": "A"})
    data = lexicon_data(lexicon, examples)
    assert 8e6 < len(json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")) < 9.2e6
    assert 50_000 < len(data["words"]) < 150_000 and data["words"][0][0] == words[-1]
