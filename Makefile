PYTHON ?= python3
BIN := .venv/bin
ENGLISH ?= ../shared/data/wikipedia/en
SHIPPED := src/lexitone/model/english

.PHONY: run test lint model pins

# ARGS goes to Snakemake: make run ARGS="lexicon --config corpus=my-dump.xml.bz2"
run: .venv/requirements.done
	$(BIN)/python -m snakemake --cores all $(ARGS)
	@$(if $(ARGS),,echo "The results are in the outdir of config.yaml: open results/report.html, or read results/lexicon.tsv")

test: lint
	$(BIN)/python -m pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/requirements-dev.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python -m mypy
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/python -m snakemake --lint

# Rebuild the shipped English model. No `data` folder is given, so only openly licensed data can enter it.
model: .venv/requirements.done
	$(BIN)/python -m snakemake --cores all model --config corpus="$(ENGLISH)" data=null outdir=results-shipped
	cp results-shipped/model/model.json results-shipped/model/words.tsv.gz $(SHIPPED)/

# Needs uv. Keeps the present versions where they still fit.
COMPILE := uv pip compile pyproject.toml --universal --python-version 3.11 --no-header --no-annotate
pins:
	$(COMPILE) -q --extra dev -o envs/requirements-dev.txt
	$(COMPILE) -q -c envs/requirements-dev.txt -o envs/requirements.txt
	printf '# Written by `make pins`.\nchannels: [conda-forge]\ndependencies:\n  - python=3.11\n  - pip\n  - pip:\n' > envs/lexitone.yaml
	$(COMPILE) -c envs/requirements-dev.txt $(addprefix --extra ,zim zh ja th) | sed 's/^/      - /' >> envs/lexitone.yaml

.venv/%.done: envs/%.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "Lexitone needs Python 3.11 or newer: make PYTHON=python3.11")'
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-deps --requirement $<
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	$(BIN)/python -m compileall -q src
	touch $@
