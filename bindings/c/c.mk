# The C library. Included by the Makefile at the root.

PREFIX ?= /usr/local
CARGO_TARGET_DIR ?= target

C_VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
# The version in the soname: the major one or, while that is 0, the major and the minor one.
C_ABI := $(if $(filter 0.%,$(C_VERSION)),$(basename $(C_VERSION)),$(basename $(basename $(C_VERSION))))
C_HEADER := bindings/c/include/shutthebox.h
C_BUILT := $(CARGO_TARGET_DIR)/release/libshutthebox_c
C_SOURCES := Cargo.toml Cargo.lock bindings/c/Cargo.toml bindings/c/build.rs $(shell find src bindings/c/src)
C_LIB = $(DESTDIR)$(PREFIX)/lib
C_SHARE = $(DESTDIR)$(PREFIX)/share/shutthebox
C_FILL = sed -e 's/@VERSION@/$(C_VERSION)/' -e 's/@ABI@/$(C_ABI)/' -e 's/@PLATFORM@/$(C_PLATFORM)/' \
	-e 's/@SYSTEM_LIBRARIES@/-lpthread -ldl -lm/'
# Optimising cbindgen would take far longer than running it.
C_PRINT_HEADER := cargo run --quiet --locked --package shutthebox-header --config profile.dev.opt-level=0

ifeq ($(shell uname -s),Darwin)
C_PLATFORM := apple
C_SHARED := dylib
C_SONAME := libshutthebox.$(C_ABI).dylib
C_FILE := libshutthebox.$(C_VERSION).dylib
C_EXPORTS := nm -gUj $(C_BUILT).dylib | sed 's/^_//'
else
C_PLATFORM := unix
C_SHARED := so
C_SONAME := libshutthebox.so.$(C_ABI)
C_FILE := libshutthebox.so.$(C_VERSION)
C_EXPORTS := nm -D --defined-only $(C_BUILT).so | awk '{ print $$NF }'
endif

.PHONY: c-library install header test-c test-linking check-c

c-library: $(C_BUILT).stamp ## Build the C library, static and shared

# With a stamp, `make c-library && sudo make install` needs no cargo as root.
$(C_BUILT).stamp: $(C_SOURCES)
	cargo build --release --locked --package shutthebox-c --target-dir "$(CARGO_TARGET_DIR)"
	@touch $@

install: c-library ## Install the C library and its headers under PREFIX (/usr/local)
	install -d "$(DESTDIR)$(PREFIX)/include/shutthebox" "$(C_LIB)/pkgconfig" "$(C_LIB)/cmake/shutthebox" "$(C_SHARE)"
	install -m 644 schema.json "$(C_SHARE)"
	install -m 644 $(C_HEADER) bindings/c/include/shutthebox.hpp "$(DESTDIR)$(PREFIX)/include"
	install -m 644 bindings/c/include/shutthebox/*.hpp "$(DESTDIR)$(PREFIX)/include/shutthebox"
	install -m 644 $(C_BUILT).a "$(C_LIB)/libshutthebox.a"
	install -m 755 $(C_BUILT).$(C_SHARED) "$(C_LIB)/$(C_FILE)"
	ln -sf $(C_FILE) "$(C_LIB)/$(C_SONAME)"
	ln -sf $(C_SONAME) "$(C_LIB)/libshutthebox.$(C_SHARED)"
	install -m 644 bindings/c/package/shutthebox-targets.cmake "$(C_LIB)/cmake/shutthebox"
	umask 022; $(C_FILL) bindings/c/package/shutthebox.pc.in > "$(C_LIB)/pkgconfig/shutthebox.pc"
	umask 022; for name in shutthebox-config shutthebox-config-version; do \
		$(C_FILL) bindings/c/package/$$name.cmake.in > "$(C_LIB)/cmake/shutthebox/$$name.cmake" || exit; done

header: ## Generate shutthebox.h from the Rust source
	@mkdir -p target
	$(C_PRINT_HEADER) > target/shutthebox.h
	mv target/shutthebox.h $(C_HEADER)

test-c: c-library develop $(VENV)/.group-test $(VENV)/.group-c ## Test the installed C library from C and C++
	$(BIN)/pytest -m c_abi --ignore tests/python/test_c_programs.py

test-linking: c-library develop $(VENV)/.group-test $(VENV)/.group-c ## Build and run every C and C++ program in every way
	$(BIN)/pytest tests/python/test_c_programs.py

check-c: c-library
	$(C_PRINT_HEADER) | diff $(C_HEADER) - || { echo "shutthebox.h is stale: run make header"; exit 1; }
	sed -nE 's/^[a-z_]+ (shutbox_[a-z_]+)\(.*/\1/p' $(C_HEADER) | sort > $(C_BUILT).declared
	$(C_EXPORTS) | sort | diff $(C_BUILT).declared - || { echo "the exports differ from shutthebox.h"; exit 1; }
