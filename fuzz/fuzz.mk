# Fuzzing with libFuzzer on the stable compiler. Included by the Makefile at the root.

FUZZ_SECONDS ?= 120
FUZZ_HOST = $(shell rustc --print host-tuple)
# The coverage that cargo-fuzz would ask for. The core has no unsafe code, so no sanitizer is needed.
FUZZ_FLAGS := -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
	-Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
	-Cllvm-args=-sanitizer-coverage-trace-compares

.PHONY: fuzz
fuzz: ## Fuzz the loaders, then calls on a game, for FUZZ_SECONDS (120) each
	RUSTFLAGS="$(FUZZ_FLAGS)" cargo build --locked --package shutthebox-fuzz --target $(FUZZ_HOST) --target-dir target/fuzz
	for name in loaders calls; do \
		mkdir -p target/fuzz/corpus/$$name && \
		target/fuzz/$(FUZZ_HOST)/debug/$$name -max_total_time=$(FUZZ_SECONDS) -timeout=5 -rss_limit_mb=1024 \
			-artifact_prefix=target/fuzz/ target/fuzz/corpus/$$name tests/fixtures || exit 1; \
	done
