# What a release publishes. Included by the Makefile at the root.

# Set to --allow-dirty to try a release from a tree with uncommitted changes.
CARGO_PACKAGE_FLAGS ?=
C_ARCHIVE = shutthebox-c-$(C_VERSION)-$(shell rustc --print host-tuple)
C_STAGE := $(CARGO_TARGET_DIR)/c-archive

.PHONY: dist dist-crate dist-python dist-c

# The crate is first because it refuses uncommitted changes.
dist: ## Build the crate, the wheel, the sdist, the npm tarball and the C archive, in dist/
	rm -rf dist
	$(MAKE) dist-crate
	$(MAKE) dist-python
	$(MAKE) dist-c
	$(MAKE) npm

dist-crate:
	cargo package --locked --package shutthebox --target-dir "$(CARGO_TARGET_DIR)" $(CARGO_PACKAGE_FLAGS)
	@mkdir -p dist
	cp "$(CARGO_TARGET_DIR)/package/shutthebox-$(C_VERSION).crate" dist

dist-python: $(VENV)/.group-build
	$(BIN)/maturin build --release --locked --interpreter $(BIN)/python --out dist
	$(BIN)/maturin sdist --out dist

dist-c:
	rm -rf "$(C_STAGE)"
	$(MAKE) install DESTDIR="$(C_STAGE)" PREFIX=/$(C_ARCHIVE)
	install -m 644 LICENSE "$(C_STAGE)/$(C_ARCHIVE)"
	@mkdir -p dist
	tar -czf dist/$(C_ARCHIVE).tar.gz -C "$(C_STAGE)" $(C_ARCHIVE)
