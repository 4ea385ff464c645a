import pandas as pd
import pytest

from lexitone.evaluation.wee import PAIRS, PUBLISHED, effect_sizes, mpqa_effects, mpqa_groups, overlaps


@pytest.mark.parametrize("pair", PAIRS)
def test_the_thesis_table_1_gives_its_table_2(pair):
    first, second = (PUBLISHED["distribution"][group] for group in pair.split("/"))
    effects = effect_sizes(first["mean"], first["sd"], second["mean"], second["sd"])
    assert effects == pytest.approx(PUBLISHED["effect"][pair], abs=2e-4)


def test_groups_and_their_auc():
    scores = [0.9, 0.3, 0.5, 0.2, 0.2, 0.1]
    vocabulary = pd.DataFrame({"word": list("abcdef"), "quote_score": scores, "subjectivity": scores})
    groups = mpqa_groups(vocabulary["word"], dict.fromkeys("ab", ("strong", 0)) | dict.fromkeys("cd", ("weak", 0)))
    effects = mpqa_effects(vocabulary, groups).query("score == 'quote_score'")
    assert effects["auc"].tolist() == [0.75, 0.875, 1.0]


def test_overlaps():
    assert overlaps({"Wikipedia": {"a", "b", "c"}, "MPQA": {"c", "d"}})["words"].tolist() == [3, 2, 1]
