"""A small study of each kind, with awkward items."""

from lexitone.io.files import read_json
from lexitone.studies.best_worst import draw_best_worst
from lexitone.studies.handouts import publish
from lexitone.studies.keys import make_key
from lexitone.studies.ranking_check import draw_ranking_check

ITEMS = ["=1+1", "</script><script>hacked()</script>", 'a "fine", day', "true", "null", "zürich", "007", "x" * 90]
GROUPS = ["control", "high", "medium", "low"] * 2
WORDS = [
    {"items": [item], "definitions": ["a gloss"], "group": group, "quote_score": 0.4321}
    | ({"mpqa": "strong"} if group == "control" else {})
    for item, group in zip(ITEMS, GROUPS, strict=True)
]
KEYS = {
    "questionnaire": make_key("questionnaire", WORDS, 0),
    "ranking-check": draw_ranking_check(ITEMS, 4, 0, 0),
    "best-worst": draw_best_worst(ITEMS, 4, 0),
}


def handouts(tmp_path, kind):
    publish(lambda: KEYS[kind], 2, tmp_path / "record.json")
    return tmp_path / read_json(tmp_path / "record.json")["id"]
