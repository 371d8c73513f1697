# The reports of the public interfaces. Included by the Makefile at the root.

API_REPORTS := rust python command typescript cpp
# Optimising syn would take far longer than running it.
API_PRINT_rust := cargo run --quiet --locked --package shutthebox-api --config profile.dev.opt-level=0 -- src/lib.rs
API_PRINT_python := $(BIN)/python api/print_python.py python
API_PRINT_command := $(BIN)/python api/print_command.py
API_PRINT_typescript := node api/print-typescript.js $(JS)
API_PRINT_cpp := $(BIN)/python api/print_cpp.py bindings/c/include/shutthebox
API_FRESH := $(CARGO_TARGET_DIR)/api

.PHONY: api check-api

api: $(API_REPORTS:%=api-%) ## Rewrite the reports of the public interfaces, in api/

check-api: $(API_REPORTS:%=check-api-%)

$(API_REPORTS:%=api-%): api-%: print-api-%
	cp "$(API_FRESH)/$*.txt" api/$*.txt

$(API_REPORTS:%=check-api-%): check-api-%: print-api-%
	diff -u api/$*.txt "$(API_FRESH)/$*.txt" || { echo "api/$*.txt is stale: see docs/releasing.md"; exit 1; }

$(API_REPORTS:%=print-api-%): print-api-%:
	@mkdir -p "$(API_FRESH)"
	$(API_PRINT_$*) > "$(API_FRESH)/$*.txt"

print-api-python print-api-cpp: $(VENV)/.created
print-api-command: develop
print-api-typescript: $(JS_PACKAGE)
