# Holds today's build to the release. Included by the Makefile at the root.

RELEASED_COMMIT := 33303d13fb86e90fa749e5e1c054aa5a49188e96
RECORDER := target/recorder
# Under the root whatever CARGO_TARGET_DIR is, so that Node finds today's package in node_modules.
RELEASED := target/compat
# None of the release's source is taken, so nothing can be run against it by mistake.
RELEASED_FILES := README.md docs examples tests bindings/c/include $(JS)/README.md package.json pyproject.toml
IN_RELEASED := cd $(RELEASED) && CARGO_TARGET_DIR="$(abspath $(CARGO_TARGET_DIR))"
# Gymnasium calls an environment out of date as soon as there is a later version.
RELEASED_PYTEST := "$(CURDIR)/$(BIN)/pytest" --quiet -W ignore::DeprecationWarning:gymnasium.envs.registration
# conventions.c is left out: it demands that no enum has a value beyond the released ones.
RELEASED_C_PROGRAMS := tests/python/test_c_programs.py -k "pkg-config-shared and not conventions"
COMPAT_PARTS := compat-python compat-c compat-js compat-rust

.PHONY: compat $(COMPAT_PARTS) released-files released-commit record-transcripts

compat: $(COMPAT_PARTS) ## Run the release's cases, examples and manual against today's build

compat-python: released-files
	$(IN_RELEASED) $(RELEASED_PYTEST) tests/python/test_cases.py::test_every_line_gets_its_answer \
		tests/python/test_docs.py tests/python/test_examples.py tests/python/test_rl_learning.py
	$(BIN)/pytest --quiet tests/compat/test_command.py tests/compat/test_adapt.py

compat-c: released-files c-library $(VENV)/.group-c
	$(IN_RELEASED) HEADERS=released $(RELEASED_PYTEST) $(RELEASED_C_PROGRAMS)
	$(IN_RELEASED) HEADERS=current $(RELEASED_PYTEST) $(RELEASED_C_PROGRAMS)
	$(IN_RELEASED) HEADERS=current $(RELEASED_PYTEST) tests/python/test_c_docs.py

compat-js: released-files $(JS_PACKAGE)
	$(IN_RELEASED) node --test --test-reporter=spec --test-concurrency=1 tests/js/cases.test.js tests/js/docs.test.js
	$(JS_BIN)/tsc --project $(RELEASED)/examples/web
	$(JS_BIN)/tsc --noEmit --strict --exactOptionalPropertyTypes --module nodenext --target es2022 --skipLibCheck \
		$(RELEASED)/tests/js/consumer/typed.mts

compat-rust: released-files
	$(BIN)/pytest --quiet tests/compat/test_rust.py

released-files: released-commit develop $(VENV)/.group-test
	rm -rf $(RELEASED)
	mkdir -p $(RELEASED)
	git archive $(RELEASED_COMMIT) $(RELEASED_FILES) | tar -xf - -C $(RELEASED)
	cp tests/compat/stand-in/* $(RELEASED)
	PYTHONPATH=$(RELEASED)/tests/python $(BIN)/python tests/compat/adapt.py

record-transcripts: released-commit ## Build the release, and record its answers for test_transcripts.py
	@# The files keep the commit's date, so a build that is left from another commit would look up to date.
	[ "$$(cat $(RECORDER)/.commit 2>/dev/null)" = $(RELEASED_COMMIT) ] || rm -rf $(RECORDER)
	mkdir -p $(RECORDER)
	git archive $(RELEASED_COMMIT) | tar -xf - -C $(RECORDER)
	echo $(RELEASED_COMMIT) > $(RECORDER)/.commit
	env -u CARGO_TARGET_DIR $(MAKE) -C $(RECORDER) develop .venv/.group-rl
	PYTHONPATH=tests/python $(RECORDER)/.venv/bin/python -m transcripts.record

released-commit:
	@git cat-file -e "$(RELEASED_COMMIT)^{commit}" 2>/dev/null || { echo "error: this needs the released commit," \
		"$(RELEASED_COMMIT), from git; in a shallow clone, run git fetch --unshallow" >&2; exit 1; }
