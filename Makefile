PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: figures pictures docs test lint lint-js bench

figures: $(VENV)/.has-run
	$(BIN)/hopeful figures -o figures

# The pictures of the page of concepts, from the commands on it.
pictures: $(VENV)/.has-run
	cd docs/images && grep '^hopeful ' ../concepts.md | PATH="$(abspath $(BIN)):$$PATH" sh -e

# This also runs the tutorial. Any warning, such as a broken link, is an error.
docs: $(VENV)/.has-docs
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/sphinx-build -q -E -W -c docs . build/site
	cp build/site/README.html build/site/index.html

test: $(VENV)/.has-test
	$(BIN)/pytest -n auto

lint: $(VENV)/.has-lint lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python scripts/check_docstrings.py

lint-js: node_modules/.installed
	npm run --silent lint

bench: $(VENV)/.has-bench
	$(BIN)/python scripts/benchmark.py

# Each target installs only what it needs.
extras-test := [test,mp4]
extras-docs := [docs]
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
