# Needs Rust, Python 3.10 or later and a C compiler. All else is fetched into .venv and target/.

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
WITH_PYTHON := PYO3_PYTHON="$(CURDIR)/$(BIN)/python"

# Folders are listed too, so that deleting a file also rebuilds the extension.
NATIVE_SOURCES := Cargo.toml Cargo.lock bindings/python/Cargo.toml $(shell find src bindings/python/src)

.DEFAULT_GOAL := help
.PHONY: help run develop test test-rust test-python test-packaging check check-rust check-python format bench clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-16s%s\n", $$1, $$2 }' $(MAKEFILE_LIST)

run: develop ## Build, then print the solved game and a hint
	$(BIN)/shutthebox solve
	@echo
	$(BIN)/shutthebox hint --open 1,2,3,5,8 --roll 8

develop: $(VENV)/.extension ## Build the Python package into .venv, if it is out of date

test: test-rust test-python test-packaging ## Run every test

test-rust: ## Test the core crate and its documentation
	cargo test --locked

test-python: develop $(VENV)/.group-test ## Test the Python package and the command
	$(BIN)/pytest -m "not packaging"

test-packaging: $(VENV)/.group-build $(VENV)/.group-test ## Install from a wheel, an sdist and git, and run each
	$(BIN)/pytest tests/python/test_packaging.py

check: check-rust check-python ## Run every formatter, linter and type checker, changing nothing

check-rust: | $(VENV)/.created
	cargo fmt --all --check
	$(WITH_PYTHON) cargo clippy --locked --workspace --all-targets -- -D warnings
	$(WITH_PYTHON) RUSTDOCFLAGS="-D warnings" cargo doc --locked --workspace --no-deps

check-python: develop $(VENV)/.group-check $(VENV)/.group-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest shutthebox

format: $(VENV)/.group-check ## Format the Rust and Python source
	cargo fmt --all
	$(BIN)/ruff check --select I --fix
	$(BIN)/ruff format

bench: ## Time the solvers beside their textbook versions
	cargo bench --locked --bench speed

clean: ## Remove all that was built or fetched
	rm -rf $(VENV) target dist python/shutthebox/_native*.so

# pip reads dependency groups from version 25.1.
$(VENV)/.created:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	@touch $@

# One dependency group of pyproject.toml, so that `make run` does not wait for the test tools.
$(VENV)/.group-%: pyproject.toml $(VENV)/.created
	$(BIN)/python -m pip install --quiet --group $*
	@touch $@

# The install is editable: a change to the Python source needs no rebuild.
$(VENV)/.extension: $(NATIVE_SOURCES) $(VENV)/.group-build
	env -u CONDA_PREFIX VIRTUAL_ENV="$(CURDIR)/$(VENV)" $(BIN)/maturin develop --release --locked
	@touch $@
