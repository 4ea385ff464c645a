"""The report's opening: what this run found, in plain words."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import pandas as pd

from lexitone.evaluation.ersoy import GRID_ERRORS
from lexitone.evaluation.estimate_checks import LABEL_FREE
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
    words, agreement = corpus["tokens"]["read"], partial(_value, tables, "sentiwordnet_agreement")
    yield (
        f"From {corpus['articles']['kept']:,} articles and {words:,} words, this run built a lexicon of "
        f"{len(lexicon):,} words. The most subjective are {', '.join(lexicon['word'].head(4))}."
    )
    if not lexicon["quoted"].any():
        yield "No word was found inside a quotation, so the subjectivity scores mean nothing. Check `language`."
    if (tau := agreement("tau", score="quote_score")) is not None:
        yield (
            f"Its Quote Score agrees with SentiWordNet at tau {tau:.3f} on {agreement('words', score='quote_score'):,} "
            f"words; Wee published {agreement('tau', score='published'):.3f} on "
            f"{agreement('words', score='published'):,}. The estimate, helped by a model that was trained on labels, "
            f"reaches {agreement('tau', score='subjectivity'):.3f}."
        )
    if lexicon["quoted"].any() and words < SMALL_CORPUS_WORDS:
        yield "The corpus is small, so its subjectivity scores are rough. Wee read 1.2 million articles."
    plain, estimate, published = (
        _value(tables, "mpqa_effects", "d", score=score, pair="S/N")
        for score in ("quote_score", "subjectivity", "published")
    )
    if plain is not None:
        yield (
            f"MPQA's strongly subjective words stand out from unlisted ones at d {plain:.2f} by Quote Score, where "
            f"Wee published {published:.2f}; and at {estimate:.2f} by the estimate."
        )
    if len(loaded := lexicon.nlargest(4, "loaded").dropna(subset="loaded")):
        yield f"The most loaded words in the corpus's own voice are {', '.join(loaded['word'])}."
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
            winner = _value(tables, "polarity", "tau_all", benchmark=benchmark, system="ECNU")
            versus += f" and the task's winner published {winner:.2f}" if winner is not None else ""
            title = _value(tables, "polarity", "title", benchmark=benchmark)
            yield f"On {title}, polarity agrees with people's ratings at tau {ours:.2f}{versus}."


def headline(tables: Tables) -> pd.DataFrame:
    """Our figures beside the published ones, and how each comparison differs."""
    rows: list[tuple[Any, ...]] = []
    label_free = partial(_value, tables, "estimate_ablation", variant=LABEL_FREE, words="all")
    for pair, label in (("S/W", "strong from weak"), ("W/N", "weak from unlisted"), ("S/N", "strong from unlisted")):
        auc, normal = (
            [_value(tables, "mpqa_effects", measure, pair=pair, score=score) for score in SCORES]
            for measure in ("auc", "cles")
        )
        rows.append((f"Telling {label} MPQA words (AUC)", auc[0], label_free(f"auc_{pair}"), auc[1], None, ""))
        how = "Wee's form of the AUC, which assumes normal distributions; on a larger corpus"
        rows.append((f"Telling {label} MPQA words (normal form)", normal[0], None, *normal[1:], how))
    taus, sizes = (
        [_value(tables, "sentiwordnet_agreement", each, score=score) for score in SCORES] for each in ("tau", "words")
    )
    how = f"Wee's is on {sizes[2] or 0:,} words of a larger corpus, and this run's on {sizes[0] or 0:,}"
    rows.append(("Agreement with SentiWordNet (tau)", taus[0], label_free("tau"), *taus[1:], how))
    for column, label in (("tau_all", "all terms"), ("tau_phrases", "phrases")):
        figure = partial(_value, tables, "polarity", column, benchmark="semeval")
        grid = (figure(system="-".join(cell), source="ours") for cell in GRID_ERRORS)
        ours, best = figure(system="lexitone", source="ours"), max(filter(None, grid), default=None)
        how = "ECNU's, the winner, on the same terms. Lexitone learns from rated lists that hold many of their words"
        rows.append((f"SemEval-2016 polarity, {label} (tau)", ours, None, best, figure(system="ECNU"), how))
        rows.append(
            (
                f"SemEval-2016, {label}, with the test's words left out of training",
                figure(system=LEFT_OUT_SYSTEM),
                None,
                None,
                None,
                "",
            )
        )
    columns = [
        "measure",
        "Lexitone",
        "label-free estimate",
        "thesis's method, this run",
        "published figure",
        "how the published figure differs",
    ]
    return pd.DataFrame([row for row in rows if row[1] is not None], columns=columns)
