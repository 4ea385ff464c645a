"""Made-up corpora, and ways to read and run them."""

import json
import os
import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from lexitone.corpus.article import Keyed
from lexitone.corpus.extract import Extractor
from lexitone.corpus.tokens import tokenise
from lexitone.text.lookup import get_language
from lexitone.text.spans import Kind, Paragraph

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared" / "data"
OPINIONS = "dreadful lovely shameful superb tedious splendid foolish charming ghastly noble".split()
FACTS = "harbour railway bridge council river parish station valley district quarry mill canal null nan true".split()


def missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def words_by_kind(paragraphs, language="en", method="default"):
    """The tokens of each kind of span, as the counting job sees them."""
    if isinstance(paragraphs, str):
        paragraphs = [Paragraph(text) for text in paragraphs.split("¶")]
    found = {"all": [], "quoted": [], "title": []}
    for tokens in [tokenise([Keyed(0, paragraphs)], get_language(language), method)] if paragraphs else ():
        vocabulary = tokens.vocabulary.to_pylist()
        for word, kind in zip(tokens.word, tokens.per_token(tokens.kind), strict=True):
            found["all"].append(vocabulary[word])
            if kind != Kind.PROSE:
                found["title" if kind == Kind.TITLE else "quoted"].append(vocabulary[word])
    return {name: " ".join(words) for name, words in found.items()}


def read_corpus(path, language="en", **options):
    """The text of each article by title, and the drops."""
    extractor = Extractor(get_language(language), **options)
    articles = {each.title: " ".join(text for text, _ in each.paragraphs) for each in extractor.read([path])}
    return articles, dict(extractor.drops.reasons)


def made_up_articles(count, start=0):
    articles = {}
    for number in range(start, start + count):
        chance = random.Random(number)
        lines = []
        for _ in range(6):
            prose = " ".join(chance.choices(FACTS, k=9))
            quoted = " ".join(chance.choices(OPINIONS * 3 + FACTS, k=5))
            lines.append(f'The {prose} was "{quoted}".')
        articles[f"Article {number}"] = "\n\n".join(lines)
    return articles


def json_lines(articles):
    return "".join(json.dumps({"title": title, "text": text}) + "\n" for title, text in articles.items())


def xml_page(title, text, namespace=0, extra=""):
    body = f"<text>{escape(text)}</text>" if text else "<text/>"
    return f"<page><title>{escape(title)}</title><ns>{namespace}</ns>{extra}<revision>{body}</revision></page>\n"


def xml_dump(*pages):
    return f'<mediawiki xml:lang="en">\n<siteinfo></siteinfo>\n{"".join(pages)}</mediawiki>\n'.encode()


def html_page(title, body):
    return (
        f"<!DOCTYPE html><html><head><title>{title} - Wikipedia</title></head><body><p>Donate today</p>"
        f'<div id="mw-content-text"><div class="mw-parser-output">{body}</div></div><p>Privacy policy</p></body></html>'
    )


def table(text):
    header, *rows = (line.split("\t") for line in text.splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


class Workflow:
    """The real Snakefile, run in a folder of its own."""

    def __init__(self, folder, root=ROOT, **config):
        self.folder, self.root, self.config = folder, root, config
        self.out = folder / "results"
        self.environment = os.environ | {"PYTHONPATH": str(root / "src")}

    def command(self, *arguments, cores=2, **config):
        self.folder.mkdir(parents=True, exist_ok=True)
        (self.folder / "settings.json").write_text(json.dumps(self.config | config, default=str))
        start = [sys.executable, "-m", "snakemake", "--snakefile", self.root / "Snakefile", *arguments]
        return [*start, "--configfile", "settings.json", "--cores", str(cores)]

    def run(self, *arguments, fails=False, **config):
        done = subprocess.run(
            self.command(*arguments, **config), cwd=self.folder, env=self.environment, capture_output=True, text=True
        )
        assert bool(done.returncode) == fails, (done.stdout + done.stderr)[-4000:]
        return done.stdout + done.stderr

    def stale(self, *targets, **config):
        """How many jobs of each rule would run."""
        return Counter(
            re.findall(r"^(?:local)?(?:rule|checkpoint) (\w+):", self.run(*targets, "--dry-run", **config), re.M)
        )

    def read(self, name):
        return (self.out / name).read_text("utf-8")
