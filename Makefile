PYTHON ?= python3
# One for each core. JOBS=0 runs the tests in one process.
JOBS ?= auto
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
DENO := DENO_NO_UPDATE_CHECK=1 $(BIN)/deno
STYLE := --line-width 100
SCRIPTS := config/static/css config/static/js tests/benchmarks/peer.js
# Installing also compiles the translations, so a changed catalogue makes .venv out of date.
INPUTS := pyproject.toml constraints.txt $(wildcard config/locale/*/LC_MESSAGES/*.po)

.PHONY: run test lint format messages bench

run: .venv/run.stamp
	@exec $(BIN)/python manage.py serve $(ARGS)

test: .venv/dev.stamp
	$(BIN)/python -m pytest -n $(JOBS) --dist worksteal $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint --check --quiet
	$(DENO) fmt --check $(STYLE) $(SCRIPTS)
	$(DENO) lint --rules-exclude=no-window,no-window-prefix config/static/js
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

format: .venv/dev.stamp
	$(BIN)/ruff format --quiet .
	-$(BIN)/djlint templates --reformat --quiet
	$(DENO) fmt --quiet $(STYLE) $(SCRIPTS)

messages: .venv/dev.stamp
	$(BIN)/python -m tests.catalogues

bench: .venv/dev.stamp
	@$(BIN)/python -m tests.benchmarks $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Name one with: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: $(INPUTS) | $(BIN)/python
	@echo "Installing into .venv ..."
	@$(INSTALL) -e .
	@touch $@

.venv/dev.stamp: $(INPUTS) | $(BIN)/python
	@echo "Installing into .venv, with the test tools ..."
	@$(INSTALL) -e '.[dev]'
	@touch $@ .venv/run.stamp
