"""`lexitone run`, `lexitone init` and `lexitone snakefile`."""

import hashlib
import os
import re
import shutil
import sys
from argparse import Namespace
from pathlib import Path

import lexitone
from lexitone.errors import LexitoneError
from lexitone.io.cores import usable_cores
from lexitone.io.files import cache_folder, replacing, sha256, write_text

PARTS = ("Snakefile", "config.yaml", "rules", "scripts", "envs", "profiles")
# With these, what Snakemake prints is the point.
SHOWS_SNAKEMAKE = (
    r"-[a-z]*[npqlShvD][a-z]*$|--(?:verbose|dry|dag|rulegraph|filegraph|d3dag|list|lint|summary|detailed|report|print"
    r"|quiet|debug|help|version|unlock|archive|containerize|delete|cleanup|generate)"
)
LONG_AGO = 946_684_800


def source_folder() -> Path:
    """The workflow's files: inside the installed package, or at the top of a checkout."""
    package = Path(lexitone.__file__).parent
    return package / "bundled" if (package / "bundled").is_dir() else package.parents[1]


def staged_workflow() -> Path:
    """A copy with old file times. Snakemake reruns a rule whose script is newer than its output, as after a reinstall.

    Real changes still rerun, through the code hash in each rule's params.
    """
    source = source_folder()
    paths = sorted(path for part in PARTS for path in [source / part, *(source / part).rglob("*")])
    files = {path.relative_to(source): path.read_bytes() for path in paths if path.is_file() and path.suffix != ".pyc"}
    target = cache_folder() / "workflows" / hashlib.sha256(repr(files).encode()).hexdigest()[:16]
    for name, content in files.items():
        path = target / name
        if not path.is_file() or path.read_bytes() != content:
            with replacing(path) as scratch:
                scratch.write_bytes(content)
                os.utime(scratch, (LONG_AGO, LONG_AGO))
        elif path.stat().st_mtime != LONG_AGO:  # The cache was copied.
            os.utime(path, (LONG_AGO, LONG_AGO))
    return target


def _targets_first(arguments: list[str]) -> list[str]:
    """Snakemake would take a target that follows `--config KEY=VALUE` for a malformed setting."""
    targets: list[str] = []
    rest: list[str] = []
    option = ""
    for argument in arguments:
        option = argument if argument.startswith("-") else option
        is_target = option in ("--config", "-C") and argument != option and "=" not in argument and "=" in rest[-1]
        (targets if is_target else rest).append(argument)
    return targets + rest


def _readable_config(path: Path) -> str:
    """Snakemake reads only UTF-8, and its own message names neither the file nor the line."""
    import yaml

    from lexitone.io.lines import read_lines

    try:
        text = "\n".join(read_lines(path))
        yaml.safe_load(text)
    except yaml.YAMLError as error:
        raise LexitoneError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from None
    if text.encode().splitlines() == path.read_bytes().rstrip(b"\r\n").splitlines():
        return str(path.resolve())
    copy = cache_folder() / "configs" / f"{sha256(path)[:16]}.yaml"
    write_text(copy, text + "\n")
    return str(copy)


def run(options: Namespace) -> None:
    folder = staged_workflow()
    arguments = _targets_first(options.snakemake)
    if os.environ.get("LEXITONE_CACHE"):  # Snakemake and Matplotlib would keep theirs in the home folder.
        os.environ |= {"XDG_CACHE_HOME": str(cache_folder() / "libraries"), "LEXITONE_CACHE": str(cache_folder())}
        os.environ.setdefault("MPLCONFIGDIR", str(cache_folder() / "libraries" / "matplotlib"))

    def given(pattern: str) -> bool:
        return any(re.match(pattern, argument) for argument in arguments)

    for at, argument in enumerate(arguments[1:], 1):
        if (
            arguments[at - 1] == "--profile"
            and not Path(argument).exists()
            and (folder / "profiles" / argument).is_dir()
        ):
            arguments[at] = str(folder / "profiles" / argument)
        elif arguments[at - 1] in ("--configfile", "--configfiles"):
            arguments[at] = _readable_config(Path(argument))
    if not given(r"--cores|--jobs|-c|-j|--profile"):
        arguments += ["--cores", str(usable_cores())]
    if Path("config.yaml").is_file() and not given("--configfile"):
        arguments += ["--configfile", _readable_config(Path("config.yaml"))]
    # Snakemake's own --verbose is for debugging Snakemake.
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(folder / "Snakefile")]
    command += [argument for argument in arguments if argument != "--verbose"]
    if given(SHOWS_SNAKEMAKE):
        os.execv(sys.executable, command)
    from lexitone.cli.quiet import run_quietly

    run_quietly(command)


def init(options: Namespace) -> None:
    examples = {path.stem: path for path in sorted((source_folder() / "examples").glob("*.yaml"))}
    if options.example and options.example not in examples:
        raise LexitoneError(f"no example is named '{options.example}'; there are: {', '.join(examples)}")
    if Path("config.yaml").exists():
        raise LexitoneError("config.yaml exists already; move it away first")
    shutil.copyfile(examples.get(options.example) or source_folder() / "config.yaml", "config.yaml")
    print("Wrote config.yaml. Edit it, then start the workflow with: lexitone run")


def snakefile(options: Namespace) -> None:
    print(staged_workflow() / "Snakefile")
