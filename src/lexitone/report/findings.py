"""The report's opening: what this run found, in plain words."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from lexitone.evaluation.ersoy import GRID_ERRORS
from lexitone.evaluation.polarity import LEFT_OUT_SYSTEM

Tables = Mapping[str, pd.DataFrame]
SCORES = ("subjectivity", "quote_score", "published")
DEVELOPMENT_SPLITS = ("checkthat_train", "checkthat_dev")
SMALL_CORPUS_WORDS = 5_000_000


def _value(tables: Tables, name: str, column: str, **where: str) -> Any:
    """One cell, or None if this run does not have it."""
    rows = tables.get(name, pd.DataFrame())
    for key, wanted in where.items():
        rows = rows[rows[key] == wanted] if key in rows else rows[:0]
    return None if rows.empty or column not in rows or pd.isna(rows[column].iloc[0]) else rows[column].iloc[0]


def findings(tables: Tables, lexicon: pd.DataFrame, corpus: Mapping[str, Any]) -> Iterator[str]:
    words = corpus["tokens"]["read"]
    yield (
        f"From {corpus['articles']['kept']:,} articles and {words:,} words, this run built a lexicon of "
        f"{len(lexicon):,} words. The most subjective are {', '.join(lexicon['word'].head(6))}; the least are "
        f"{', '.join(lexicon['word'].tail(4))}."
    )
    if not lexicon["quoted"].any():
        yield "No word was found inside a quotation, so the subjectivity scores mean nothing. Check `language`."
    elif words < SMALL_CORPUS_WORDS:
        yield "The corpus is small, so its subjectivity scores are rough. Wee read 1.2 million articles."
    strong, weak = (_value(tables, "mpqa_effects", "auc", score="subjectivity", pair=pair) for pair in ("S/N", "W/N"))
    if strong and weak:
        yield (
            f"A word that MPQA lists as strongly subjective outscores an unlisted word {strong:.0%} of the time, and a "
            f"weakly subjective one does so {weak:.0%} of the time. Chance is 50%."
        )
    benchmarks = tables["sentences"]["benchmark"].unique() if "sentences" in tables else ()
    for benchmark in [name for name in benchmarks if not name.startswith(DEVELOPMENT_SPLITS)][:2]:
        ours, peer = (
            _value(tables, "sentences", "auc", benchmark=benchmark, system=name) for name in ("lexitone", "TextBlob")
        )
        title = _value(tables, "sentences", "title", benchmark=benchmark)
        yield (
            f"On {title}, an opinion is ranked above a factual sentence {ours:.0%} of the time; "
            f"TextBlob reaches {peer:.0%}."
        )
    for benchmark in tables["polarity"]["benchmark"].unique()[:1] if "polarity" in tables else ():
        ours, peer = (
            _value(tables, "polarity", "tau_all", benchmark=benchmark, system=name) for name in ("lexitone", "VADER")
        )
        if ours is not None:
            versus = f", where VADER has {peer:.2f}" if peer is not None else ""
            title = _value(tables, "polarity", "title", benchmark=benchmark)
            yield f"On {title}, polarity agrees with people's ratings at tau {ours:.2f}{versus}."


def headline(tables: Tables) -> pd.DataFrame:
    """Our figures beside the published ones."""
    rows = []
    for pair, label in (("S/W", "strong from weak"), ("W/N", "weak from unlisted"), ("S/N", "strong from unlisted")):
        counted, normal = (
            [_value(tables, "mpqa_effects", measure, pair=pair, score=score) for score in SCORES]
            for measure in ("auc", "cles")
        )
        rows.append((f"Telling {label} MPQA words (AUC)", *counted, ""))
        rows.append((f"Telling {label} MPQA words (normal form)", *normal, "Wee (2018)"))
    taus = [_value(tables, "sentiwordnet_agreement", "tau", score=score) for score in SCORES]
    rows.append(("Agreement with SentiWordNet (tau)", *taus, "Wee (2018)"))
    for column, label in (("tau_all", "all terms"), ("tau_phrases", "phrases")):
        cells = ["-".join(cell) for cell in GRID_ERRORS]
        ours, winner, *grid = (
            _value(tables, "polarity", column, benchmark="semeval", system=name, source=source)
            for name, source in [("lexitone", "ours"), ("ECNU", "published"), *((cell, "ours") for cell in cells)]
        )
        best = max(filter(None, grid), default=None)
        rows.append((f"SemEval-2016 polarity, {label} (tau)", ours, best, winner, "ECNU, the task's winner"))
        left_out = _value(tables, "polarity", column, benchmark="semeval", system=LEFT_OUT_SYSTEM)
        rows.append((f"SemEval-2016, {label}, with the test's words left out of training", left_out, None, None, ""))
    columns = ["measure", "Lexitone", "thesis's method, this run", "published figure", "published by"]
    return pd.DataFrame([row for row in rows if row[1] is not None], columns=columns)
