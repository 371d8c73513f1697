# Needs Rust, Python 3.10 or later, a C compiler and Node 20.19 or later.
# All else is fetched into .venv, node_modules and target/.

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
WITH_PYTHON := PYO3_PYTHON="$(CURDIR)/$(BIN)/python"

# Folders are listed too, so that deleting a file also rebuilds the extension.
NATIVE_SOURCES := Cargo.toml Cargo.lock bindings/python/Cargo.toml $(shell find src bindings/python/src)

IN_PAIRS := --jobs=2 --output-sync=target TWO_AT_A_TIME=yes

.DEFAULT_GOAL := help
.PHONY: help run slowest-library develop test test-long test-rust test-rust-long test-python test-python-long test-stress test-packaging
.PHONY: generate check check-generated check-rust check-python format clean
.PHONY: bench bench-solvers bench-rl bench-cliffs

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-20s%s\n", $$1, $$2 }' $(MAKEFILE_LIST)

run: ## Build, then print the solved game and a hint
	@$(MAKE) --silent $(IN_PAIRS) $(VENV)/.group-build slowest-library
	@$(MAKE) --silent develop
	$(BIN)/shutthebox solve
	@echo
	$(BIN)/shutthebox hint --open 1,2,3,5,8 --roll 8

# It keeps one core busy for about as long as making .venv does the other.
slowest-library:
	cargo build --release --locked --quiet --package fearless_simd

develop: $(VENV)/.extension ## Build the Python package into .venv, if it is out of date

test: ## Test the library in every language, and the command
	$(MAKE) $(IN_PAIRS) test-rust test-python test-js test-c test-jax-env

test-long: ## Test the game for the browser, the slow cases, and every way to install and link the library
	$(MAKE) $(IN_PAIRS) test-linking test-web test-packaging test-python-long test-rust-long

ifdef TWO_AT_A_TIME
# Cargo, and the makes that tests start, would look for job slots that they are not given.
unexport MAKEFLAGS MFLAGS TWO_AT_A_TIME
# Installers must not run side by side, so each waits for the one before.
$(VENV)/.group-c: | $(VENV)/.group-build
$(VENV)/.group-test: | $(VENV)/.group-c
$(VENV)/.extension: | $(VENV)/.group-test
endif

test-rust: ## Test the core crate and its documentation
	cargo test --locked

test-rust-long: ## Run the Rust tests that take many seconds each
	cargo test --locked --test core -- --ignored --nocapture

test-python: develop $(VENV)/.group-test ## Test the Python package and the command
	$(BIN)/pytest -m "not packaging and not ppo and not c_abi and not stress and not long"

test-python-long: develop $(VENV)/.group-test ## Run the Python tests that take many seconds each
	$(BIN)/pytest -m "long and not ppo and not stress"

test-stress: develop $(VENV)/.group-test ## Send 200 signals to long calls, and race and kill the command as it writes
	$(BIN)/pytest -m stress -rP

test-packaging: $(VENV)/.group-build $(VENV)/.group-test ## Install from a wheel, an sdist and git, and run each
	$(BIN)/pytest tests/python/test_packaging.py

check: check-generated check-rust check-python check-c check-js ## Run every formatter, linter and type checker, changing nothing

generate: ## Write each language's accessors from the tables of options, and then the C header
	cargo run --quiet --locked --package shutthebox-generate
	$(MAKE) header

check-generated:
	cargo run --quiet --locked --package shutthebox-generate -- --check

check-rust: | $(VENV)/.created
	cargo fmt --all --check
	$(WITH_PYTHON) cargo clippy --locked --workspace --all-targets -- -D warnings
	$(WITH_PYTHON) RUSTDOCFLAGS="-D warnings" cargo doc --locked --workspace --no-deps

check-python: develop $(VENV)/.group-check $(VENV)/.group-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	@# What has no stub is excused: two modules need PyTorch, and the base classes of the rest have no types.
	printf '%s\n' 'shutthebox.rl.rllib' 'shutthebox.rl.sb3' 'shutthebox.rl.openspiel.*' 'shutthebox._widget.Board' | \
		$(BIN)/python -m mypy.stubtest shutthebox --mypy-config-file pyproject.toml --allowlist /dev/stdin

format: format-js $(VENV)/.group-check ## Format the Rust, Python and JavaScript source
	cargo fmt --all
	$(BIN)/ruff check --select I --fix
	$(BIN)/ruff format

bench: ## Run every benchmark, one after the other
	$(MAKE) --jobs=1 --keep-going bench-solvers bench-rl bench-jax bench-cliffs bench-js

bench-solvers: ## Time the solvers, simulations, evaluations and advice beside their baselines
	cargo bench --locked --no-fail-fast --bench speed --bench advice

bench-rl: develop $(VENV)/.group-rl ## Time the learning environments beside others in NumPy
	$(BIN)/python benches/rl_speed.py

bench-cliffs: develop $(VENV)/.group-rl ## Look for slow cases in a seeded sample of presets, formats and bots
	$(BIN)/python benches/cliffs.py

clean: ## Remove all that was built or fetched
	rm -rf $(VENV) target dist python/shutthebox/_native*.so
	rm -rf node_modules $(JS)/generated $(JS)/dist $(JS)/LICENSE examples/web/dist

include bindings/c/c.mk
include fuzz/fuzz.mk
include bindings/wasm/npm.mk
include tests/compat/compat.mk
include examples/python/frameworks.mk
include examples/python/jax.mk
include examples/server/server.mk
include dist.mk
include tests/platforms/platforms.mk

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
