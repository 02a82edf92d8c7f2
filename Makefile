PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: figures test lint lint-js bench

figures: $(VENV)/.has-run
	$(BIN)/hopeful figures -o figures

test: $(VENV)/.has-test
	$(BIN)/pytest -n auto

lint: $(VENV)/.has-lint lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: node_modules/.installed
	npm run --silent lint

bench: $(VENV)/.has-bench
	$(BIN)/python scripts/benchmark.py

# Each target installs only what it needs.
extras-test := [test,mp4]
extras-lint := [lint]
extras-bench := [bench]

$(VENV)/.has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".$(extras-$*)"
	touch $@

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

node_modules/.installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@
