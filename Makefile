PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed
NOTEBOOKS ?= chapters/*.ipynb

.PHONY: book pdf test test-quick lint lab execute reference bench test-newest test-oldest

book: $(READY)
	$(BIN)/jupyter-book build --all --warningiserror --keep-going .
	@echo "Open _build/html/index.html in a browser."

pdf:
	BOOK_PDF=1 $(MAKE) book
	@echo "The PDF is _build/html/fitting-lines.pdf."

# The site's tests build a copy of their own, so they never see a stale one.
test: $(READY)
	$(BIN)/pytest --numprocesses=2

# The tests of helpers alone: no notebook, proof or browser.
test-quick: $(READY)
	$(BIN)/pytest --numprocesses=2 tests/package

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lab: $(READY)
	$(BIN)/jupyter lab --config=.jupyter/jupyter_lab_config.py

# Stores fresh outputs. For one chapter: make execute NOTEBOOKS=chapters/02-polyfit.ipynb
execute: $(READY)
	PATH="$(CURDIR)/$(BIN):$$PATH" jupyter nbconvert --to notebook --execute --inplace \
		--ExecutePreprocessor.record_timing=False \
		--Exporter.preprocessors=nbconvert.preprocessors.CoalesceStreamsPreprocessor \
		$(NOTEBOOKS)

# Rewrites the entries of chapters/reference.md from the docstrings.
reference: $(READY)
	$(BIN)/python -m scripts.write_reference

bench: book
	$(BIN)/python -m benchmarks.accuracy
	$(BIN)/python -m benchmarks.stats
	$(BIN)/python -m benchmarks.reading
	$(BIN)/python -m benchmarks.false_alarms
	$(BIN)/python -m benchmarks.pages
	$(BIN)/python -m benchmarks.search

# No pins. Outputs may differ from the stored ones, so notebooks need only run.
test-newest:
	$(PYTHON) -m venv --clear _build/newest
	_build/newest/bin/pip install --quiet --editable ".[notebooks]" \
		pytest pytest-xdist nbval hypothesis sympy openpyxl 'antlr4-python3-runtime==4.11.*'
	_build/newest/bin/pytest --numprocesses=2 --override-ini addopts= --import-mode=importlib \
		--dist=loadscope --nbval-lax --nbval-current-env \
		chapters tests/package tests/derivations tests/exercises

# Each lower bound in pyproject.toml, held exactly. They need Python 3.11 or 3.12.
test-oldest:
	$(PYTHON) -m venv --clear _build/oldest
	sed -n 's/^ *"\(.*\)>=\(.*\)",$$/\1==\2/p' pyproject.toml >_build/oldest/bounds.txt
	_build/oldest/bin/pip install --quiet --constraint _build/oldest/bounds.txt \
		--editable . pytest hypothesis openpyxl ipython
	_build/oldest/bin/pytest --override-ini addopts= --import-mode=importlib tests/package

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt
	touch $@
