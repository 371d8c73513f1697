# Holds today's build to the released manual, and to the files that releases stored. Included by the Makefile at the root.

COMPAT_PYTEST := $(BIN)/pytest --quiet
COMPAT_PARTS := compat-files compat-python compat-rust compat-c compat-js
COMPAT_TOOLS := develop $(VENV)/.group-test

.PHONY: compat $(COMPAT_PARTS)

compat: $(COMPAT_PARTS) ## Run the released manual on today's build, and open the files that releases stored

compat-files: $(COMPAT_TOOLS)
	$(COMPAT_PYTEST) tests/compat/test_stored_files.py "tests/python/test_cases.py::test_every_line_gets_its_answer[contents]"

compat-python: $(COMPAT_TOOLS)
	$(COMPAT_PYTEST) tests/compat/test_breaks.py
	$(COMPAT_PYTEST) tests/compat/test_manual.py -k in_python

compat-rust: $(COMPAT_TOOLS)
	$(COMPAT_PYTEST) tests/compat/test_manual.py -k in_rust

compat-c: $(COMPAT_TOOLS) c-library $(VENV)/.group-c
	$(COMPAT_PYTEST) tests/compat/test_manual.py -k in_c

compat-js: $(COMPAT_TOOLS) $(JS_PACKAGE) chromium
	$(COMPAT_PYTEST) tests/compat/test_manual.py -k in_javascript
