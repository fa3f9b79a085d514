# The checks of the Python package. Their tools come from conda-forge, unless PYTHON_TOOLS names an
# environment that already has pip, pytest, ruff and mypy.
PYTHON_TOOLS ?= $(BUILD)/python-tools

.PHONY: lint-python format-python check-python
lint: lint-python
format: format-python

$(PYTHON_TOOLS)/bin/pytest:
	micromamba create -qy -p $(abspath $(PYTHON_TOOLS)) --override-channels -c conda-forge \
		'python>=3.11' pip pytest=9 ruff=0.16 mypy=2 </dev/null

lint-python: $(PYTHON_TOOLS)/bin/pytest
	$(PYTHON_TOOLS)/bin/ruff format --quiet --diff
	$(PYTHON_TOOLS)/bin/ruff check --quiet
	$(PYTHON_TOOLS)/bin/mypy

format-python: $(PYTHON_TOOLS)/bin/pytest
	$(PYTHON_TOOLS)/bin/ruff format --quiet

check-python: $(PYTHON_TOOLS)/bin/pytest $(BUILD)/$(SHARED_LIBRARY)
	+CC='$(CC)' tests/make/python.sh $(abspath $(PYTHON_TOOLS))/bin/python
