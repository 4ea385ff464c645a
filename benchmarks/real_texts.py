"""Posts, reviews and news from the open sets in a data folder, to time the product on."""

from itertools import chain, islice, zip_longest
from pathlib import Path

import pandas as pd

from lexitone.resources.catalogue import Shelf, catalogue
from lexitone.resources.labelled_sets import read_sentences

KINDS = {
    "tweets": ("finance_tweets_en", "irony_isarcasm", "tweets_en"),
    "posts": ("goemotions",),
    "reviews": ("dynasent_text",),
    "news": ("congress_press_en", "un_speeches", "newsmtsc"),
}


def texts_of(kind: str, data: Path) -> list[str]:
    shelf = Shelf(str(data))
    rows = (
        read_sentences(shelf.own_copy(name) or Path(catalogue()[name].file), shelf.request(name))
        for name in KINDS[kind]
    )
    return list(dict.fromkeys(row.text for row in chain.from_iterable(rows) if row.language in ("en", "")))


def mixed_table(data: Path, size: int) -> pd.DataFrame:
    """Posts, reviews and news in turn, with made-up dates and labels. Past their end they come again, numbered."""
    kinds = ([(kind, text) for text in texts_of(kind, data)] for kind in ("posts", "reviews", "news"))
    rows = list(islice(filter(None, chain.from_iterable(zip_longest(*kinds))), size))
    rows += [(rows[at % len(rows)][0], f"{rows[at % len(rows)][1]} {at}") for at in range(len(rows), size)]
    table = pd.DataFrame(rows, columns=["kind", "text"])
    return table.assign(
        date=pd.date_range("2023-01-01", "2024-12-31", size).floor("s"),
        label=pd.Series([at % 5 + 1 for at in range(min(size, 1000))], dtype="Int64"),
        target=table["text"].str.extract(r"(\w+)\W*$")[0],
    )
