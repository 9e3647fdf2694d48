PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
# In the order collected, which starts the long browser files first.
PARALLEL := -n 3 --dist loadfile --no-loadscope-reorder

.PHONY: run test test-slow test-postgres test-operations soak test-install test-browsers bench bench-postgres lint messages docs

run: .venv/installed
	exec $(BIN)/fairhand serve --port $(PORT)

test: .venv/installed-dev
	$(BIN)/pytest -q $(PARALLEL) -m "not slow" $(ARGS)

test-slow: .venv/installed-dev
	$(BIN)/pytest -q $(PARALLEL) -m slow $(ARGS)

test-postgres: .venv/installed-dev
	$(BIN)/python -m tests.support.postgres $(BIN)/pytest -q $(PARALLEL) -m "database and not slow" $(ARGS)

test-operations: .venv/installed-dev
	$(BIN)/pytest -q tests/operations $(ARGS)

soak: .venv/installed-dev
	$(BIN)/python -m tests.soak $(ARGS)

test-install: .venv/installed-dev
	$(BIN)/pytest -q -n 2 tests/install

# A geckodriver on the PATH comes first; .ci/run puts one in .venv/gecko where there is none.
test-browsers: .venv/installed-dev
	PATH="$$PATH:$(CURDIR)/.venv/gecko/bin" $(BIN)/pytest -q tests/engines $(ARGS)

bench: .venv/installed-dev
	$(BIN)/python -m tests.bench $(ARGS)

bench-postgres: .venv/installed-dev
	$(BIN)/python -m tests.bench --postgres $(ARGS)

messages: .venv/installed
	$(BIN)/python -m config.languages.extracting

docs: .venv/installed-dev
	$(BIN)/python -m tests.manual

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/djangofmt --check templates
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Fairhand needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch .venv/installed $@
