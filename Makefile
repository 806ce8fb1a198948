# `make demo` and `make test` need only Python 3.11 or later. They set up .venv by themselves.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo test check check-wheel install followthemoney

demo: install
	$(BIN)/askwho demo $(ARGS)

test: .venv/test.done followthemoney
	$(BIN)/python -m pytest $(ARGS)

check: .venv/dev.done
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

check-wheel: .venv/dev.done
	$(BIN)/python scripts/check_wheel.py

install: .venv/install.done

# It is built against ICU, which not every machine has.
followthemoney: .venv/test.done
	@$(BIN)/python -c "import followthemoney" 2>/dev/null \
	|| $(INSTALL) --editable ".[ftm-test]" >.venv/followthemoney.log 2>&1 \
	|| echo "Tests with followthemoney will be skipped: it needs ICU, pkg-config and a C++" \
		"compiler to install. See .venv/followthemoney.log."

.venv/created.done:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11))" \
	|| { echo "Askwho needs Python 3.11 or later. Name one: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv
	@touch $@

.venv/install.done: pyproject.toml .venv/created.done
	@echo "Installing Askwho and its libraries in .venv, which takes a minute or two."
	$(INSTALL) --editable .
	@touch $@

.venv/test.done .venv/dev.done: .venv/%.done: pyproject.toml .venv/created.done
	@echo "Installing Askwho and its $* tools in .venv, which takes a minute or two."
	$(INSTALL) --editable ".[$*]"
	@touch $@
