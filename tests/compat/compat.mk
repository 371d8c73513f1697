# Holds today's build to the release. Included by the Makefile at the root.

RELEASED_COMMIT := 33303d13fb86e90fa749e5e1c054aa5a49188e96
RECORDER := target/recorder

.PHONY: released-commit record-transcripts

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
