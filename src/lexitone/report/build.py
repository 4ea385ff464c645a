"""Assemble report.html."""

import base64
import json
import platform
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd

from lexitone.io.files import read_json
from lexitone.io.frames import read_frame
from lexitone.io.templating import render
from lexitone.learning.word_rows import credits, terms_of
from lexitone.report.browser import lexicon_data
from lexitone.report.findings import findings, headline
from lexitone.report.metric_tables import as_table, readable
from lexitone.scoring.manifest import SHIPPED_CONTEXT, read_manifest
from lexitone.text.guess import language_name

LIBRARIES = """lexitone snakemake numpy scipy pandas scikit-learn spacy nltk fasttext-community beautifulsoup4
selectolax krippendorff""".split()
MAX_ROWS, EXPRESSIONS = 1000, 200


def _without_folders(value: Any) -> Any:
    """A report gets sent on, so it names files but not where they lie."""
    if isinstance(value, list):
        return [_without_folders(each) for each in value[:20]]
    if isinstance(value, dict):
        return {name: _without_folders(each) for name, each in value.items()}
    return Path(value).name if isinstance(value, str) and "/" in value else value


def _dropped(corpus: Mapping[str, Any], lexicon_tally: Mapping[str, int]) -> pd.DataFrame:
    levels = {"pages": corpus["articles"], "words in the text": corpus["tokens"], "distinct words": lexicon_tally}
    rows = [(level, reason, count) for level, tally in levels.items() for reason, count in tally.items() if count]
    rows.sort(key=lambda row: (list(levels).index(row[0]), row[1] not in ("kept", "read"), -row[2]))
    named = [
        (level, reason if reason in ("kept", "read") else f"dropped: {reason}", count) for level, reason, count in rows
    ]
    return pd.DataFrame(named, columns=["of", "what happened", "count"])


def _titled(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.assign(benchmark=frame["title"]).drop(columns="title") if "title" in frame else frame


def _data_addresses(paths: Iterable[str]) -> dict[str, str]:
    kinds = {".png": "image/png", ".svg": "image/svg+xml"}
    return {
        path.stem: f"data:{kinds[path.suffix]};base64,{base64.b64encode(path.read_bytes()).decode()}"
        for path in map(Path, paths)
    }


def build_report(
    files: Any,
    settings: Mapping[str, Any],
    left_out: Mapping[str, str],
    titles: Mapping[str, str],
    stop_words: Collection[str],
) -> str:
    """`files` are the report rule's inputs."""
    frames = {Path(path).stem: read_frame(path) for path in files.tables}
    lexicon, corpus = read_frame(files.lexicon[0]), read_json(files.corpus[0])
    studies = {Path(path).stem: read_json(path) for path in files.studies}
    left_out = {
        **left_out,
        **{f"The {kind} study": each["problem"] for kind, each in studies.items() if "problem" in each},
    }
    for frame in frames.values():
        if "benchmark" in frame:
            frame["title"] = frame["benchmark"].map(lambda name: titles.get(name) or readable(name))
    tables = {name: as_table(_titled(frame).head(MAX_ROWS)) for name, frame in frames.items() if len(frame)}
    tables |= {"headline": as_table(headline(frames)), "dropped": as_table(_dropped(corpus, read_json(files.tally[0])))}
    tables["templates"] = as_table(pd.DataFrame(corpus["templates"].items(), columns=["template", "uses"]))
    polarity = {}
    if "polarity" in frames:
        by_benchmark = _titled(frames["polarity"]).groupby("benchmark", sort=False)
        polarity = {str(name): as_table(rows.drop(columns="benchmark")) for name, rows in by_benchmark}
    if "noun_phrases" in frames:
        tables["noun_phrases"] = as_table(frames["noun_phrases"][["rank", "phrase", "polarity"]].head(MAX_ROWS))
    if len(frames.get("examples", ())):
        by_phrase = frames["examples"].drop(columns="rank").rename(columns={"polarity": "lexitone"}).set_index("phrase")
        tables["examples"] = as_table(by_phrase.T.rename_axis("system").reset_index())
    data = lexicon_data(lexicon, read_frame(files.examples[0]))
    data |= {
        "stopWords": list(stop_words),
        "threshold": settings["threshold"],
        "isCut": len(data["words"]) < len(lexicon),
    }
    expressions = read_frame(files.expressions[0]).head(EXPRESSIONS)
    expressions = expressions.drop(columns="percentile").rename(
        columns={"low": "subjectivity_low", "high": "subjectivity_high"}
    )
    tables["expressions"] = as_table(expressions, readable_cells=False)
    return render(
        Path(__file__).parent,
        "report.html",
        script="report.js",
        parts="parts.html",
        style="report.css",
        corpus=corpus["corpus"],
        findings=list(findings(frames, lexicon, corpus)),
        tables=tables,
        polarity=polarity,
        figures=_data_addresses([*files.figures, files.graph]),
        lexicon=data,
        lexicon_size=len(lexicon),
        strength=read_json(files.fit[0])["strength"],
        studies={kind: study for kind, study in studies.items() if study["files"]},
        left_out=left_out,
        settings={name: json.dumps(_without_folders(value), ensure_ascii=False) for name, value in settings.items()},
        versions={"Python": platform.python_version()} | {name: version(name) for name in LIBRARIES},
        resources=credits(map(read_json, files.receipts)),
        context_model=read_manifest(SHIPPED_CONTEXT),
        terms=terms_of(map(read_json, files.lexicon_receipts), False),
        model_terms=terms_of(map(read_json, files.model_receipts), bool(settings["polarity_training"])),
        language=language_name(settings["language"]),
        date=date.today().isoformat(),
    )
