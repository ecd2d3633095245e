# Each target sets up its own .venv. All it needs is Python 3.11 or later, and make.
PYTHON ?= python3
BIN := .venv/bin
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: site serve test lint lint-python lint-scripts sweep browsers bench

site: .venv/.base
	$(BIN)/oddsbook build

serve: .venv/.base
	$(BIN)/oddsbook serve

# Many tests start the command, which is slow without its bytecode. Those of the JavaScript need Node.
test: .venv/.dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --dist worksteal

lint: lint-python lint-scripts

lint-python: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lint-scripts:
	npx --yes --package typescript@7 tsc --project generator/browser/tsconfig.json
	npx --yes --package typescript@7 tsc --project generator/browser/tsconfig.worker.json
	npx --yes prettier@3 --print-width 120 --check "generator/browser/**/*.js" "templates/**/*.css"

# Opens every page at a phone's width, and lists whatever is clipped. It is too slow for CI.
sweep: .venv/.dev site
	$(BIN)/python -m tests.browser.sweep site

# Does a reader's main jobs in Firefox and WebKit. On Debian: apt install firefox-esr webkit2gtk-driver xvfb
browsers: .venv/.browsers site
	xvfb-run --auto-servernum $(BIN)/python -m tests.other_browsers site $(ONLY)

bench: .venv/.bench
	$(BIN)/python -m tests.benchmarks $(ONLY)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.base: pyproject.toml | $(BIN)/pip
	$(PIP_INSTALL) --editable .
	touch $@

# uv installs these in a fifth of pip's time.
.venv/.dev .venv/.bench .venv/.browsers: .venv/.%: pyproject.toml | $(BIN)/pip
	$(PIP_INSTALL) uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --editable ".[$*]"
	touch $@ .venv/.base
