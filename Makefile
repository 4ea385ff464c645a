PYTHON ?= python3
BIN := .venv/bin
ENGLISH ?= ../shared/data/wikipedia/en
DATA ?= ../shared/data
SHIPPED := src/lexitone/scoring/shipped
LEXICON := src/lexitone/subjectivity/shipped
# Only openly licensed data enters a shipped model. The rest of DATA serves as benchmarks.
BUILD := $(BIN)/lexitone run --config corpus="$(ENGLISH)" data="$(DATA)" open_data_only=true outdir=results-shipped

.PHONY: run test lint model context-model pins

# ARGS goes to Snakemake: make run ARGS="lexicon --config corpus=my-dump.xml.bz2". With ARGS=--verbose it says all.
run: .venv/requirements.done
	@$(BIN)/lexitone run $(ARGS)

test: lint
	$(BIN)/python -m pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/requirements-dev.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python -m mypy
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/python -m snakemake --lint

# Rebuild the shipped word model and lexicon.
model: .venv/requirements.done
	$(BUILD) model lexicon results-shipped/synonyms.tsv
	gzip -9n < results-shipped/synonyms.tsv > $(SHIPPED)/synonyms.tsv.gz
	cp results-shipped/model/* results-shipped/articles.tsv.gz $(SHIPPED)/english/
	for name in lexicon expressions quotations; do xz -9e < results-shipped/$$name.tsv > $(LEXICON)/$$name.tsv.xz; done

# Train the shipped context model again. Every copy of the weights stays in the history, so commit them seldom.
context-model: .venv/requirements-train.done
	$(subst $(ENGLISH),$(ENGLISH)/text/part-0.jsonl.xz,$(BUILD)) context_model
	cp -r results-shipped/context-model/* $(SHIPPED)/context/

# Needs uv. Keeps the present versions where they still fit. PyTorch brings its own libraries for the machine's GPU.
COMPILE := uv pip compile pyproject.toml --universal --python-version 3.11 --no-header --no-annotate
CONDA := printf '\043 Written by `make pins`.\nchannels: [conda-forge]\ndependencies:\n  - python=3.11\n  - pip\n  - pip:\n'
GPU_LIBRARIES := '^(nvidia-|cuda-|triton)'
pins:
	$(COMPILE) -q --extra dev -o envs/requirements-dev.txt
	$(COMPILE) -q -c envs/requirements-dev.txt -o envs/requirements.txt
	$(COMPILE) -q -c envs/requirements-dev.txt --extra train -o envs/requirements-train.txt
	sed -i -E /$(GPU_LIBRARIES)/d envs/requirements-train.txt
	{ $(CONDA); $(COMPILE) -c envs/requirements-dev.txt $(addprefix --extra ,zim zh ja th) | sed 's/^/      - /'; } > envs/lexitone.yaml
	{ $(CONDA); sed 's/^/      - /' envs/requirements-train.txt; } > envs/training.yaml

.venv/requirements.done .venv/requirements-dev.done: PINNED := --no-deps
.venv/%.done: envs/%.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "Lexitone needs Python 3.11 or newer: make PYTHON=python3.11")'
	@echo "Installing Lexitone and its libraries into .venv"
	@test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet $(PINNED) --requirement $<
	@$(BIN)/python -m pip install --quiet --no-deps --editable .
	@$(BIN)/python -m compileall -q src
	@touch $@
