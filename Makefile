PYTHON ?= python3
ENVIRONMENT := .venv/installed
ACTIVATE := . .venv/bin/activate

.PHONY: repro test lint

repro: $(ENVIRONMENT)
	$(ACTIVATE) && dvc repro

test: $(ENVIRONMENT)
	$(ACTIVATE) && pytest --numprocesses auto --maxprocesses 4 --dist loadgroup --no-loadscope-reorder

lint: $(ENVIRONMENT)
	$(ACTIVATE) && ruff check . && ruff format --check . && mypy

$(ENVIRONMENT): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(ACTIVATE) && pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
