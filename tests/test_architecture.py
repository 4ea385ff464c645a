import ast
import subprocess
import sys

import pytest
from helpers import ROOT

PACKAGE = ROOT / "src" / "lexitone"
# Each package, and the others that it may import.
ALLOWED = {
    "text": "",
    "io": "text",
    "scoring": "io text",
    "resources": "io text",
    "corpus": "io text",
    "learning": "io text scoring",
    "subjectivity": "io text learning scoring",
    "polarity": "io text learning scoring",
    "analysis": "io text learning scoring resources",
    "context": "io text learning scoring resources analysis",
    "evaluation": "io text learning scoring resources analysis subjectivity polarity context",
    "studies": "io text learning",
    "report": "io text learning scoring analysis evaluation",
    "workflow": "io text scoring resources corpus studies",
    "cli": "io text scoring analysis corpus report studies workflow",
}
TRAINING_LIBRARIES = {"torch", "transformers", "onnx", "safetensors"}


def imports(*paths):
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    return names + [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]


def libraries(*paths):
    return {name.split(".")[0] for name in imports(*paths)}


def test_the_top_holds_only_packages_the_public_names_and_the_error():
    assert {path.name for path in PACKAGE.glob("*.py")} == {"__init__.py", "__main__.py", "api.py", "errors.py"}
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == ALLOWED.keys()


@pytest.mark.parametrize("package", ALLOWED)
def test_imports_run_one_way(package):
    used = {name.split(".")[1] for name in imports(*(PACKAGE / package).rglob("*.py")) if name.startswith("lexitone.")}
    assert used and used <= {package, "errors", *ALLOWED[package].split()}


def test_libraries_stay_where_they_belong():
    assert "snakemake" not in libraries(*PACKAGE.rglob("*.py"))
    assert not libraries(*(PACKAGE / "scoring").rglob("*.py")) & {*TRAINING_LIBRARIES, "sklearn", "scipy", "fasttext"}
    trainers = {path.parent.name for path in PACKAGE.rglob("*.py") if libraries(path) & TRAINING_LIBRARIES}
    assert trainers == {"context", "evaluation"}


def test_the_code_hash_can_follow_every_import():
    """It resolves `from lexitone.x.y import z` to a file, and no other form."""
    named = [
        name for name in imports(*PACKAGE.rglob("*.py"), *ROOT.glob("scripts/*.py")) if name.startswith("lexitone.")
    ]
    assert not [name for name in named if not (ROOT / "src" / f"{name.replace('.', '/')}.py").is_file()]


@pytest.mark.parametrize(("options", "also"), [([], ()), (["--fast"], ("numpy", "onnxruntime"))])
def test_scoring_imports_no_heavy_library(options, also):
    code = f"import sys; from lexitone.cli.main import main; main(['score', 'good', *{options}]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "lexitone.scoring.scorer" in loaded
    heavy = {"snakemake", "pandas", "sklearn", "spacy", "fasttext", "requests", "numba", *TRAINING_LIBRARIES, *also}
    assert not heavy.intersection(loaded)


def test_no_script_shadows_a_standard_module():
    assert not {path.stem for path in (ROOT / "scripts").glob("*.py")} & sys.stdlib_module_names
