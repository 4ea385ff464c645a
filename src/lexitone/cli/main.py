"""The command line. Each command imports what it needs when it runs, so that `score` starts at once."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from lexitone.cli.output import FORMATS
from lexitone.errors import LexitoneError, describe


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="lexitone", description="How subjective, and how positive, is a text?")
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, target: str, summary: str, prints_rows: bool = True) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(target=target)
        if prints_rows:
            added.add_argument("--format", choices=FORMATS, help="default: a table on a terminal, TSV in a pipe")
        return added

    score = command("score", "scoring:score", "score texts: arguments, a file, or lines on standard input")
    score.add_argument("texts", nargs="*", metavar="TEXT")
    score.add_argument("--by-sentence", action="store_true", help="one row a sentence")
    score.add_argument("--sort", choices=("subjectivity", "polarity"), help="lowest first: most factual, most negative")
    score.add_argument("--descending", action="store_true", help="with --sort, highest first")
    phrases = command("phrases", "scoring:phrases", "list a file's noun phrases, most positive first")
    phrases.add_argument("--min-words", type=int, default=2, metavar="N", help="default: 2")
    phrases.add_argument("--parser", metavar="NAME", help="a spaCy pipeline; default: the one for the model's language")
    for each in (score, phrases):
        each.add_argument(
            "--input", metavar="FILE", required=each is phrases, help="text, CSV, TSV, JSON Lines, xlsx or Parquet"
        )
        each.add_argument("--column", metavar="NAME", help="the column that holds the text")
        each.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook; default: the first")
        each.add_argument("--encoding", metavar="NAME", help="default: Unicode or Windows-1252")
        each.add_argument("--model", metavar="DIR", help="default: the shipped English model")
        each.add_argument("--words", metavar="FILE", help="your own terms and scores, which override the model's")
        each.add_argument("--explain", action="store_true", help="show each word's part and each modifier's effect")

    quotes = command("quotes", "quotes:quotes", "show what is counted as quoted in a corpus file")
    quotes.add_argument("file", metavar="FILE")
    quotes.add_argument("--language", default="en", metavar="CODE")
    quotes.add_argument("--method", choices=("default", "thesis"), default="default")

    study = command("study", "study:study", "score the answers to a human study")
    study.add_argument("action", choices=["score"])
    study.add_argument("kind", choices=("questionnaire", "ranking-check", "best-worst"))
    study.add_argument("files", nargs="+", metavar="FILE")
    study.add_argument(
        "--key", metavar="FILE", help="the study's key, or a folder of keys; default: results/studies/keys"
    )
    study.add_argument(
        "--table", metavar="NAME", help="which table to print; default: the main one, or all on a terminal"
    )
    study.add_argument("--seed", type=int, default=0, help="for bootstrap intervals and split halves")

    command("run", "workflow:run", "run the workflow here: lexitone run [TARGET] [any Snakemake option]", False)
    init = command("init", "workflow:init", "write a commented config.yaml here", False)
    init.add_argument("--example", metavar="NAME", help="start from an example: wee-2018, ersoy-2022, small-wiki, ...")
    command("snakefile", "workflow:snakefile", "print the Snakefile's path, for use as a module", False)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    parser = build_parser()
    if arguments[:1] == ["run"] and arguments[1:] not in (["-h"], ["--help"]):
        options = argparse.Namespace(target="workflow:run", snakemake=arguments[1:], version=False)
    else:
        options, rest = parser.parse_known_args(arguments)
        if rest and (not hasattr(options, "texts") or any(each.startswith("-") for each in rest)):
            parser.error(f"unrecognized arguments: {' '.join(rest)}")
        getattr(options, "texts", []).extend(rest)  # Texts may stand on both sides of an option.
    if options.version:
        from importlib.metadata import version

        print(version("lexitone"))
        return 0
    if not hasattr(options, "target"):
        parser.print_help()
        return 2
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    module, _, function = options.target.partition(":")
    try:
        getattr(importlib.import_module(f"lexitone.cli.{module}"), function)(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader has seen enough, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (LexitoneError, OSError, MemoryError) as error:
        print(f"lexitone: error: {describe(error)}", file=sys.stderr)
        return 1
    return 0
