# What is built for other platforms, run on x86-64 Debian. Included by the Makefile at the root.

PLATFORMS := $(CURDIR)/target/platforms
PLATFORM_PARTS := test-oldest test-windows test-arm test-free-threaded test-firefox check-workflow
DEBIAN_PACKAGES := g++-mingw-w64-x86-64-posix gcc-mingw-w64-x86-64-posix wine wine64 g++-aarch64-linux-gnu qemu-user firefox-esr
CONDA_CREATE := micromamba create --yes --quiet --channel conda-forge --prefix
WINDOWS := x86_64-pc-windows-gnu
ARM := aarch64-unknown-linux-gnu
WHEEL := dist/shutthebox-$(C_VERSION)
OLDEST := $(PLATFORMS)/oldest
OLDEST_PYTHON := "$(OLDEST)/bin/python"
# What the tests of portable.txt need.
PORTABLE_PACKAGES := pytest numpy gymnasium filelock platformdirs
PORTABLE_TESTS := -m pytest --quiet -p no:cacheprovider @tests/platforms/portable.txt
# Python brings a C runtime with functions that Wine's lacks.
WITH_WINE := WINEPREFIX="$(PLATFORMS)/wine" WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml="

.PHONY: test-platforms $(PLATFORM_PARTS) platform-tools

test-platforms: ## Test with the oldest Python and packages, under Wine, on emulated Arm, without the GIL and in Firefox; needs micromamba
	$(MAKE) --jobs=1 --keep-going $(PLATFORM_PARTS)

# $(call test_c_with,TOOLCHAIN,NAME,SETTINGS)
define test_c_with
	$(BIN)/cmake -S tests/platforms -B "$(PLATFORMS)/$(2)" --toolchain "$(CURDIR)/tests/platforms/$(1).cmake" $(3)
	$(BIN)/cmake --build "$(PLATFORMS)/$(2)" --parallel 2
	$(WITH_WINE) $(BIN)/ctest --test-dir "$(PLATFORMS)/$(2)" --output-on-failure --no-tests=error
endef

# $(call test_c_archive,TOOLCHAIN,TARGET)
define test_c_archive
	tar -xzf dist/shutthebox-c-$(C_VERSION)-$(2).tar.gz -C "$(PLATFORMS)"
	$(call test_c_with,$(1),$(1)-installed,-DCMAKE_PREFIX_PATH="$(PLATFORMS)/shutthebox-c-$(C_VERSION)-$(2)")
endef

# $(call lowest,PATTERN): each requirement of the installed wheel that matches, pinned to its lowest version.
lowest = $$(sed -nE '/$(1)/s/^Requires-Dist: ([a-z]+) ?>= ?([0-9.]+).*/\1==\2/p' "$(OLDEST)"/lib/python3.10/site-packages/shutthebox-*/METADATA)

# The oldest Python is tried with the newest packages that it takes, and then with the oldest that are declared.
# JAX is in the first run, since it needs a newer NumPy than the rest.
test-oldest:
	$(MAKE) dist-wheel
	rm -rf "$(OLDEST)"
	$(CONDA_CREATE) "$(OLDEST)" python=3.10 pip
	$(OLDEST_PYTHON) -m pip install --quiet $(WHEEL)-cp310-abi3-manylinux*x86_64.whl
	$(OLDEST_PYTHON) -m pip install --quiet $(PORTABLE_PACKAGES) $(call lowest,: jax)
	$(OLDEST_PYTHON) $(PORTABLE_TESTS) tests/jax
	$(OLDEST_PYTHON) -m pip uninstall --quiet --yes jax jaxlib ml_dtypes scipy
	@# The oldest Matplotlib makes a newer pyparsing warn, and the tests take warnings as errors.
	$(OLDEST_PYTHON) -m pip install --quiet $(call lowest,: [^j]) "pyparsing<3.3"
	$(OLDEST_PYTHON) $(PORTABLE_TESTS) tests/python/test_plot.py tests/python/test_widget.py

test-windows: $(PLATFORMS)/windows/.ready $(PLATFORMS)/wine/.ready
	$(MAKE) dist-wheel dist-c TARGET=$(WINDOWS)
	$(call test_c_archive,mingw,$(WINDOWS))
	$(call test_c_with,mingw,mingw-from-source,-DFROM_SOURCE=ON)
	@# Wine's Python needs pipes, not files, for its standard streams.
	: | $(WITH_WINE) bash -o pipefail -c '{ set -e; cd "$(CURDIR)"; python="$(PLATFORMS)/windows/python.exe"; \
		wine "$$python" -m pip install --quiet --no-index --no-deps --force-reinstall $(WHEEL)-cp310-abi3-win_amd64.whl; \
		wine "$(PLATFORMS)/windows/Scripts/shutthebox.exe" solve | grep 431363714383/39182082048; \
		wine "$$python" $(PORTABLE_TESTS); } 2>&1 | cat'

test-arm: $(PLATFORMS)/arm/.ready | platform-tools
	$(MAKE) dist-wheel dist-c TARGET=$(ARM)
	$(call test_c_archive,arm,$(ARM))
	$(BIN)/python -m zipfile --extract $(WHEEL)-cp310-abi3-manylinux*aarch64.whl "$(PLATFORMS)/arm/lib/python3.11/site-packages"
	qemu-aarch64 -L /usr/aarch64-linux-gnu "$(PLATFORMS)/arm/bin/python" -m pytest --quiet -p no:cacheprovider \
		tests/python/test_cases.py

test-free-threaded: $(PLATFORMS)/free-threaded/.ready
	$(MAKE) dist-wheel WHEEL_PYTHON="$(PLATFORMS)/free-threaded/bin/python"
	"$(PLATFORMS)/free-threaded/bin/python" -m pip install --quiet --no-deps --force-reinstall \
		$(WHEEL)-cp314-cp314t-manylinux*x86_64.whl
	"$(PLATFORMS)/free-threaded/bin/python" $(PORTABLE_TESTS)

# The other tests need what Playwright can do in Chromium only, such as tapping and catching a download.
test-firefox: $(JS_PACKAGE) | platform-tools
	SHUTTHEBOX_BROWSER=firefox node --test --test-reporter=spec --test-concurrency=1 \
		$(addprefix tests/js/web/,games.js phones.js)

check-workflow:
	test -e "$(PLATFORMS)/actionlint" || $(CONDA_CREATE) "$(PLATFORMS)/actionlint" actionlint
	"$(PLATFORMS)/actionlint/bin/actionlint"

platform-tools:
	@dpkg --status $(DEBIAN_PACKAGES) >/dev/null 2>&1 || { [ "$$(id -u)" = 0 ] && apt-get update -qq && \
		DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $(DEBIAN_PACKAGES); } || \
		{ echo "error: this needs Debian's $(DEBIAN_PACKAGES)" >&2; exit 1; }

$(PLATFORMS)/wine/.ready: | platform-tools
	mkdir -p "$(@D)"
	$(WITH_WINE) wineboot --init
	x86_64-w64-mingw32-gcc -shared tests/platforms/bcryptprimitives.c -o "$(@D)/drive_c/windows/system32/bcryptprimitives.dll"
	@touch "$@"

# pip goes by this machine in what it adds, and so would leave out colorama.
$(PLATFORMS)/windows/.ready: | $(VENV)/.created
	$(CONDA_CREATE) "$(@D)" --platform win-64 python=3.11
	$(BIN)/python -m pip install --quiet --target "$(@D)/Lib/site-packages" --platform win_amd64 --python-version 3.11 \
		--only-binary :all: $(PORTABLE_PACKAGES) colorama pip
	@touch "$@"

$(PLATFORMS)/arm/.ready: | $(VENV)/.created
	$(CONDA_CREATE) "$(@D)" --platform linux-aarch64 python=3.11
	$(BIN)/python -m pip install --quiet --target "$(@D)/lib/python3.11/site-packages" --python-version 3.11 \
		--only-binary :all: pytest filelock platformdirs
	@touch "$@"

$(PLATFORMS)/free-threaded/.ready:
	$(CONDA_CREATE) "$(@D)" python-freethreading=3.14 pip
	"$(@D)/bin/python" -m pip install --quiet $(PORTABLE_PACKAGES)
	@touch "$@"
