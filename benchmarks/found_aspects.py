"""How many of the aspects that people marked `aspects` finds, and how much of what it finds they marked.

python -m benchmarks.found_aspects FOLDER [dev]     With dev, several thresholds on the restaurants' training rows
"""

import sys
from pathlib import Path
from statistics import fmean

import pandas as pd

import lexitone
from benchmarks.study_jobs import read
from lexitone.analysis.mentions import Finder, model_finder
from lexitone.scoring.scores import TONES


def figures(find: Finder, rows: pd.DataFrame) -> str:
    """A mention counts if it overlaps a place where the marked aspect stands."""
    polar, marked, right = [], [], []
    by_text = dict(list(rows.groupby("text")))
    for (text, own), mentions in zip(by_text.items(), find(list(map(str, by_text))), strict=True):
        hit = set()
        for aspect, label in zip(own["aspect"], own["label"], strict=True):
            places = [at for at in range(len(str(text))) if str(text).startswith(aspect, at)]
            found = [
                each
                for each in mentions
                for at in places
                if at < each.place.end and each.place.start < at + len(aspect)
            ]
            hit.update(found)
            polar += [bool(found)] * bool(label)
            right += [each.tone == TONES[label + 1] for each in found[:1]]
        marked += [each in hit for each in mentions]
    shares = {"polar aspects found": polar, "finds that are marked": marked, "tones right": right}
    return ", ".join(f"{name} {fmean(each):.3f}" for name, each in shares.items())


if __name__ == "__main__":
    folder, model = Path(sys.argv[1]), lexitone.load()
    restaurants = read(folder / "aspects-restaurants.tsv")
    if sys.argv[2:] == ["dev"]:
        for least in (0.2, 0.3, 0.4, 0.5):
            print(f"{least}:", figures(model_finder(model, least), restaurants.query("split == 'train'").head(1200)))
    else:
        print("restaurants:", figures(model_finder(model), restaurants.query("split == 'test'")))
        for language, part in read(folder / "aspects-five-languages.tsv").groupby("lang"):
            print(f"{language}:", figures(model_finder(model), part))
