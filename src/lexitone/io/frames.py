"""The workflow's own tab-separated tables."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from lexitone.io.files import PathLike, replacing

TEXT_COLUMNS = ("word", "term", "phrase", "item", "text", "label", "article")


def read_frame(path: PathLike) -> pd.DataFrame:
    # Only an empty cell is missing: "null", "nan" and "true" are words.
    return pd.read_csv(path, sep="\t", keep_default_na=False, na_values=[""], dtype=dict.fromkeys(TEXT_COLUMNS, str))


def write_frame(frame: pd.DataFrame, path: PathLike) -> None:
    with replacing(path) as scratch:
        frame.to_csv(scratch, sep="\t", index=False, float_format="%.6g", lineterminator="\n")


def read_scores(path: PathLike, key: str = "term", value: str = "score") -> dict[str, float]:
    frame = read_frame(path)
    return dict(zip(frame[key].tolist(), frame[value].tolist(), strict=True))


def write_scores(scores: dict[str, float], path: PathLike) -> None:
    write_frame(pd.DataFrame(sorted(scores.items()), columns=["term", "score"]), path)


def read_named_scores(paths: Iterable[PathLike]) -> dict[str, dict[str, float]]:
    """Several files' scores, each under its file's name."""
    return {Path(path).stem: read_scores(path) for path in paths}


def write_predictions(systems: Mapping[str, Mapping[str, float | None]], path: PathLike) -> None:
    write_frame(pd.DataFrame(systems, dtype=float).rename_axis("term").reset_index(), path)


def read_predictions(paths: Iterable[PathLike]) -> pd.DataFrame:
    """One row a term, and one column a system."""
    return pd.concat([read_frame(path).set_index("term") for path in paths], axis=1)
