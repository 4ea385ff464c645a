"""The figures. Each function draws one, from the tables that its rule passes in."""

from collections.abc import Callable, Sequence
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib_venn import venn2, venn3
from matplotlib_venn.layout.venn2 import DefaultLayoutAlgorithm as TwoCircles
from matplotlib_venn.layout.venn3 import DefaultLayoutAlgorithm as ThreeCircles

from lexitone.io.files import PathLike

BLUE, ORANGE, GREY, GREEN = "#1f5fa8", "#d9730d", "#9aa3af", "#2a8c5a"
BINS = np.linspace(0, 1, 41).tolist()
SCATTER_WORDS = 20_000
STYLE: dict[Any, Any] = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 11,
    "legend.frameon": False,
    "text.parse_math": False,
}


def _histogram(axes: Axes, series: dict[str, pd.Series], label: str, stacked: bool = False) -> None:
    logarithmic = not stacked and any(map(len, series.values()))
    colours = [BLUE, ORANGE][: len(series)]
    axes.hist(
        list(series.values()), BINS, color=colours, label=list(series), stacked=stacked, log=logarithmic, rwidth=0.9
    )
    axes.set(xlabel=label, ylabel="Words (logarithmic)" if logarithmic else "Words", xlim=(0, 1))
    if logarithmic:
        axes.yaxis.set_major_formatter("{x:,g}")
        axes.yaxis.set_minor_formatter("")
        axes.set_ylim(bottom=0.7)
    if len(series) > 1:
        axes.legend()


def _quote_scores(axes: Axes, words: pd.DataFrame) -> None:
    _histogram(axes, {"": words["quote_score"]}, "Quote Score")


def _mpqa_scores(axes: Axes, words: pd.DataFrame) -> None:
    series = {
        label: words["quote_score"][words["group"] == label[0]]
        for label in ("Weakly subjective", "Strongly subjective")
    }
    _histogram(axes, series, "Quote Score", stacked=True)


def _sentiwordnet_scores(axes: Axes, words: pd.DataFrame) -> None:
    _histogram(axes, {"Quote Score": words["quote_score"], "SentiWordScore": words["sentiwordscore"]}, "Score")


def _sentiwordnet_scatter(axes: Axes, words: pd.DataFrame) -> None:
    axes.scatter(words["quote_score"], words["sentiwordscore"], s=7, color=BLUE, alpha=0.2, linewidths=0)
    axes.set(xlabel="Quote Score", ylabel="SentiWordScore", xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))


def _venn(*names: str) -> Callable[[Axes, pd.DataFrame], None]:
    def draw(axes: Axes, overlaps: pd.DataFrame) -> None:
        shared = {frozenset(label.split(" and ")): words for label, words in overlaps[["lexicons", "words"]].to_numpy()}
        shared = {group: words for group, words in shared.items() if group <= set(names)}
        regions = {}
        for group in shared:  # Inclusion and exclusion give the words that are in these lexicons and no other.
            only = sum((-1) ** len(other - group) * words for other, words in shared.items() if other >= group)
            regions["".join(str(int(name in group)) for name in names)] = only
        labels = [f"{name}\n({shared[frozenset([name])]:,})" for name in names]
        # Equal circles, since to scale the smallest region would have no room for its number.
        diagram, layout, shares = (venn2, TwoCircles, 3) if len(names) == 2 else (venn3, ThreeCircles, 7)
        diagram(
            regions,
            labels,
            (BLUE, ORANGE, GREEN)[: len(names)],
            alpha=0.25,
            ax=axes,
            subset_label_formatter="{:,}".format,
            layout_algorithm=layout(fixed_subset_sizes=(1,) * shares),
        )

    return draw


def _size_curve(axes: Axes, curve: pd.DataFrame) -> None:
    measure, label = (
        ("auc_S/N", "AUC, strong against unlisted words") if "auc_S/N" in curve else ("tau", "Tau with SentiWordNet")
    )
    for score, name, colour in (("subjectivity", "The estimate", BLUE), ("quote_score", "The plain ratio", ORANGE)):
        rows = curve[curve["score"] == score]
        axes.plot(np.log2(rows["share"]), rows[measure], "o-", color=colour, label=name)
        axes.set_xticks(np.log2(rows["share"]), [f"{words / 1e6:.2g}M" for words in rows["corpus_words"]])
    axes.set(xlabel="Words counted", ylabel=label)
    axes.legend()


def _subjectivity_polarity(axes: Axes, lexicon: pd.DataFrame) -> None:
    words = lexicon.dropna(subset="polarity").nlargest(SCATTER_WORDS, "total")
    axes.scatter(words["polarity"], words["subjectivity"], s=6, color=GREY, alpha=0.35, linewidths=0)
    top = max([*words["subjectivity"], 0.01]) * 1.08
    placed: list[tuple[float, float]] = []
    for word, x, y in words[["word", "polarity", "subjectivity"]].itertuples(index=False):
        # The commonest word of each neighbourhood names it. The bundled font has no glyphs beyond Cyrillic.
        if (
            max(word) < "\u0530"
            and len(word) < 12
            and all(abs(x - a) > 0.3 or abs(y - b) > top / 13 for a, b in placed)
        ):
            placed.append((x, y))
            axes.text(
                x, y, word, ha="center", va="center", size=9, color=ORANGE if x < -0.2 else BLUE if x > 0.2 else "black"
            )
    axes.set(xlabel="Polarity", ylabel="Subjectivity (the estimate)", xlim=(-1.12, 1.12), ylim=(-top / 30, top))


FIGURES: dict[str, Callable[..., None]] = {
    "quote_scores": _quote_scores,
    "quote_scores_unfiltered": _quote_scores,
    "mpqa_scores": _mpqa_scores,
    "sentiwordnet_scores": _sentiwordnet_scores,
    "sentiwordnet_scatter": _sentiwordnet_scatter,
    "overlap_mpqa": _venn("Wikipedia", "MPQA"),
    "overlap_sentiwordnet": _venn("Wikipedia", "SentiWordNet"),
    "overlap_all": _venn("Wikipedia", "SentiWordNet", "MPQA"),
    "size_curve": _size_curve,
    "subjectivity_polarity": _subjectivity_polarity,
}


def draw_figure(name: str, tables: Sequence[pd.DataFrame], path: PathLike) -> None:
    with matplotlib.rc_context(STYLE):
        figure = Figure((8, 5) if name == "subjectivity_polarity" else (5.6, 3.6), layout="constrained")
        FIGURES[name](figure.subplots(), *tables)
        figure.savefig(path, dpi=150, metadata={"Software": None})
