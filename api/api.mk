# Holds each declared interface to the released commit's, so no file in this tree can excuse a break. C and C++ have no
# such tool: `make compat` builds the release's programs. Included by the Makefile at the root.

API := target/api
SEMVER_CHECKS := target/tools/bin/cargo-semver-checks
API_CHECKS := $(addprefix check-api-,rust python typescript command)

.PHONY: api check-api $(API_CHECKS) released-source

check-api: $(API_CHECKS) $(VENV)/.group-test
	$(BIN)/pytest --quiet tests/compat/test_api_checks.py

api: develop ## Rewrite the report of the command's arguments, which the next release is held to
	$(BIN)/python api/print_command.py > api/command.txt

check-api-rust: released-commit $(SEMVER_CHECKS)
	$(SEMVER_CHECKS) semver-checks --package shutthebox --default-features --release-type minor \
		--baseline-rev $(RELEASED_COMMIT)

# Without the built extension, which griffe would take in place of its stub.
check-api-python: released-source $(VENV)/.group-check
	rm -rf $(API)/today/python && mkdir -p $(API)/today
	tar -cf - --exclude '_native*.so' python | tar -xf - -C $(API)/today
	$(BIN)/python api/check_python.py $(API)/released/python $(API)/today/python

check-api-typescript: released-source $(JS_PACKAGE)
	$(JS_BIN)/tsc --project $(API)/released/$(JS) --noCheck
	rm -rf $(API)/today/esm && mkdir -p $(API)/today && cp -R $(JS)/dist/esm $(API)/today
	node api/check_typescript.js $(API)/released/$(JS)/dist/esm $(API)/today/esm

check-api-command: released-source develop
	$(BIN)/python api/print_command.py | diff api/command.txt - || { echo "api/command.txt is stale: run make api"; exit 1; }
	$(BIN)/python api/check_command.py $(API)/released/api/command.txt api/command.txt

released-source: released-commit
	rm -rf $(API)/released && mkdir -p $(API)/released
	git archive $(RELEASED_COMMIT) api/command.txt python $(JS) | tar -xf - -C $(API)/released

# Optimising it would take far longer than running it.
$(SEMVER_CHECKS):
	cargo install --quiet --locked --debug --config profile.dev.opt-level=0 --config profile.dev.debug=false \
		--root target/tools cargo-semver-checks@0.51.0
