"""Choose the threshold of `check` on BASIL, and judge the shipped one on WikiBias beside a word list.

python -m benchmarks.loaded_words FOLDER [NODE_MODULES]     NODE_MODULES holds the npm package write-good
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

import lexitone
from benchmarks.study_jobs import read
from lexitone.analysis.checking import LOADED, Checker
from lexitone.io.drafts.draft import Draft
from lexitone.io.drafts.prose import Stretch

FALSE_ALARMS, BASIL_SENTENCES, FAINTEST = 0.1, 2500, 0.02
WRITE_GOOD = """const check = require("write-good"), options = JSON.parse(process.argv[1]);
const texts = JSON.parse(require("fs").readFileSync(0, "utf8"));
const found = texts.map(text => check(text, options).map(each => [each.index, each.index + each.offset]));
console.log(JSON.stringify(found));"""
OTHER_RULES = dict.fromkeys(("passive", "illusion", "so", "thereIs", "tooWordy", "cliches"), False)
Found = Sequence[Sequence[tuple[int, int]]]


def phrases(checker: Checker, text: str) -> list[tuple[tuple[int, int], float]]:
    return list(checker.loaded_phrases(Draft(text, [Stretch(0, len(text), text)])))


def rates(rows: pd.DataFrame, found: Found) -> str:
    hits, alarms = [], []
    for spans, each in zip(rows["spans"], found, strict=True):
        if marked := [(int(start), int(end)) for start, end in re.findall(r"(\d+):(\d+)", spans)]:
            hits.append(any(start < last and first < end for start, end in marked for first, last in each))
        else:
            alarms.append(bool(each))
    return (
        f"in the span {np.mean(hits):.3f} of {len(hits)}; in neutral sentences {np.mean(alarms):.3f} of {len(alarms)}"
    )


def write_good(texts: Sequence[str], modules: str, options: dict[str, bool]) -> Found:
    command, environment = ["node", "-e", WRITE_GOOD, json.dumps(options)], os.environ | {"NODE_PATH": modules}
    done = subprocess.run(command, input=json.dumps(texts), env=environment, capture_output=True, text=True, check=True)
    return list(json.loads(done.stdout))


def main(folder: Path, modules: str | None) -> None:
    basil, wikibias, model = read(folder / "basil.tsv"), read(folder / "wikibias.tsv"), lexitone.load()
    keen = Checker(model, threshold=FAINTEST)
    unmarked = basil[basil["spans"] == ""].sample(BASIL_SENTENCES, random_state=0)["text"]
    highest = [max((loaded for _, loaded in phrases(keen, text)), default=0) for text in unmarked]
    print(f"{FALSE_ALARMS:.0%} of BASIL's unmarked sentences reach {np.quantile(highest, 1 - FALSE_ALARMS):.2f}")
    if "--choose" in sys.argv:
        return
    checker = Checker(model)
    print(
        f"check, at {LOADED}:", rates(wikibias, [[at for at, _ in phrases(checker, text)] for text in wikibias["text"]])
    )
    for name, options in (("all rules", {}), ("weasel words and adverbs", OTHER_RULES)) if modules else ():
        print(f"write-good, {name}:", rates(wikibias, write_good(list(wikibias["text"]), str(modules), options)))


if __name__ == "__main__":
    main(Path(sys.argv[1]), next(iter(sys.argv[2:]), None))
