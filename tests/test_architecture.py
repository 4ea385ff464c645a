import ast
import subprocess
import sys

import pytest
from helpers import ROOT

PACKAGE = ROOT / "src" / "lexitone"
SIBLINGS = {f"lexitone.{path.name}" for path in PACKAGE.iterdir() if (path / "__init__.py").exists()}


def imports(folder):
    nodes = [node for path in folder.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))]
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    return names + [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("", ["snakemake"]),
        ("text", sorted(SIBLINGS - {"lexitone.text"})),
        ("subjectivity", ["lexitone.polarity", "lexitone.corpus"]),
        ("polarity", ["lexitone.subjectivity", "lexitone.corpus"]),
    ],
)
def test_imports_run_one_way(folder, forbidden):
    assert imports(PACKAGE / folder)
    assert not [name for name in imports(PACKAGE / folder) if name.startswith(tuple(forbidden))]


def test_the_code_hash_can_follow_every_import():
    """It resolves `from lexitone.x.y import z` to a file, and no other form."""
    named = [name for name in imports(PACKAGE) + imports(ROOT / "scripts") if name.startswith("lexitone.")]
    assert not [name for name in named if not (ROOT / "src" / f"{name.replace('.', '/')}.py").is_file()]


def test_scoring_imports_no_heavy_library():
    code = "import sys; from lexitone.cli.main import main; main(['score', 'good']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "lexitone.model.scorer" in loaded
    assert not {"snakemake", "numpy", "pandas", "sklearn", "spacy", "fasttext", "requests"}.intersection(loaded)


def test_no_script_shadows_a_standard_module():
    assert not {path.stem for path in (ROOT / "scripts").glob("*.py")} & sys.stdlib_module_names
