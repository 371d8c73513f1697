# What a release publishes. Included by the Makefile at the root.

TARGET = $(shell rustc --print host-tuple)
# Empty for the one wheel that serves Python 3.10 and later; python3.14t for the free-threaded one.
WHEEL_PYTHON =
# Set to --allow-dirty to try a release from a tree with uncommitted changes.
CARGO_PACKAGE_FLAGS ?=

C_ARCHIVE = shutthebox-c-$(C_VERSION)-$(TARGET)
C_STAGE = $(CARGO_TARGET_DIR)/c-archive/$(TARGET)
WITH_TOOLS := PATH="$(CURDIR)/$(BIN):$$PATH"
is_for = $(findstring $(1),$(TARGET))
# Zig links against an old glibc, musl or macOS from any machine, with no SDK. Windows takes MinGW.
WHEEL_FLAGS = $(if $(call is_for,windows),,--zig) $(if $(WHEEL_PYTHON),--interpreter $(WHEEL_PYTHON))
WHEEL_FLAGS += $(if $(call is_for,linux-gnu),--compatibility manylinux2014)
WHEEL_FLAGS += $(if $(call is_for,musl),--compatibility musllinux_1_2)
C_BUILD = $(if $(call is_for,windows),build,zigbuild) --target $(TARGET)$(if $(call is_for,linux-gnu),.2.17)
# Or Rust would make no shared library for musl.
C_RUSTFLAGS = $(if $(call is_for,musl),RUSTFLAGS=-Ctarget-feature=-crt-static)

.PHONY: dist dist-source dist-crate dist-wheel dist-c rust-target

# The source is first because the crate refuses uncommitted changes.
dist: ## Build the crate, the sdist and the npm tarball, and the wheel and the C archive for TARGET, in dist/
	$(MAKE) --jobs=1 dist-source dist-wheel dist-c

dist-source: dist-crate npm $(VENV)/.group-build
	$(BIN)/maturin sdist --out dist

dist-crate:
	cargo package --locked --package shutthebox --target-dir "$(CARGO_TARGET_DIR)" $(CARGO_PACKAGE_FLAGS)
	@mkdir -p dist
	cp "$(CARGO_TARGET_DIR)/package/shutthebox-$(C_VERSION).crate" dist

dist-wheel: rust-target $(VENV)/.group-dist
	$(WITH_TOOLS) maturin build --release --locked --target $(TARGET) $(WHEEL_FLAGS) --out dist

# CMake only installs here, so it needs no compiler for the target.
dist-c: rust-target $(VENV)/.group-dist
	$(WITH_TOOLS) $(C_RUSTFLAGS) cargo $(C_BUILD) --release --locked --package shutthebox-c
	rm -rf "$(C_STAGE)"
	$(BIN)/cmake -S . -B "$(C_STAGE)/build" --log-level=WARNING -DSHUTTHEBOX_RUST_TARGET=$(TARGET) \
		-DSHUTTHEBOX_CARGO_TARGET_DIR="$(abspath $(CARGO_TARGET_DIR))"
	$(BIN)/cmake --install "$(C_STAGE)/build" --prefix "$(C_STAGE)/$(C_ARCHIVE)" > /dev/null
	install -m 644 LICENSE "$(C_STAGE)/$(C_ARCHIVE)"
	@mkdir -p dist
	tar -czf dist/$(C_ARCHIVE).tar.gz -C "$(C_STAGE)" $(C_ARCHIVE)

rust-target:
	@test -d "$$(rustc --print target-libdir --target $(TARGET))" || rustup target add $(TARGET)
