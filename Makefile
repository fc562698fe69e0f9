PYTHON ?= python$(shell cat .python-version)
ENVIRONMENT := .venv/installed
ACTIVATE := . .venv/bin/activate

.PHONY: repro test lint

repro: $(ENVIRONMENT)
	$(ACTIVATE) && dvc repro

test: $(ENVIRONMENT)
	$(ACTIVATE) && pytest --numprocesses auto --maxprocesses 4 --dist loadgroup --no-loadscope-reorder

lint: $(ENVIRONMENT)
	$(ACTIVATE) && ruff check . && ruff format --check . && mypy

.venv/pyvenv.cfg: .python-version
	$(PYTHON) -m venv --clear .venv

$(ENVIRONMENT): .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(ACTIVATE) && pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
