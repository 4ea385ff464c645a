import csv
import random

from lexitone.training.generated import Patterns


def test_no_generated_row_is_a_listed_case(shared):
    with (shared.parent / "cases" / "sentences.tsv").open(encoding="utf-8") as file:
        cases = {row[1].lower().rstrip(".!") for row in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)}
    generated = {each.text.lower().rstrip(".!") for each in Patterns(random.Random(0)).examples(40_000)}
    assert len(generated) > 5000 and not cases & generated
