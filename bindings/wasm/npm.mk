# The npm package and the web example. Included by the Makefile at the root.

CARGO_TARGET_DIR ?= target

JS := bindings/wasm
JS_BIN := node_modules/.bin
JS_TOOLS := node_modules/.package-lock.json
JS_GLUE := $(JS)/generated/glue.js
JS_MODULE := $(JS)/generated/shutthebox.wasm
# The build writes this file last.
JS_PACKAGE := $(JS)/dist/cjs/index.js
# ts/engine.ts puts the stack pointer back after a trap. The module is published, so it names no home folder.
JS_RUSTFLAGS := -C target-feature=+simd128 -C link-arg=--export=__stack_pointer
JS_RUSTFLAGS += --remap-path-prefix=$(or $(CARGO_HOME),$(HOME)/.cargo)=cargo
JS_NATIVE_SOURCES := Cargo.toml Cargo.lock $(JS)/Cargo.toml $(JS)/npm.mk $(shell find src $(JS)/src $(JS)/bindgen)
JS_SOURCES := LICENSE $(addprefix $(JS)/,build.mjs forms.mjs package.json tsconfig.json) $(wildcard $(JS)/ts/*.ts)
JS_SOURCES += schema.json $(JS)/tsconfig.board.json python/shutthebox/board.js
JS_FORMATTED := "**/*.{js,mjs,cjs,ts,mts,css,html}"

.PHONY: npm web web-build chromium test-js test-web test-notebook check-js format-js bench-js

npm: $(JS_PACKAGE) ## Build the npm package, as a tarball in dist/
	@mkdir -p dist
	npm pack --silent --workspace $(JS) --pack-destination dist

web: $(JS_PACKAGE) ## Serve the game for the browser on this machine
	$(JS_BIN)/vite examples/web --host 127.0.0.1

web-build: $(JS_PACKAGE) ## Build that game as static files, in examples/web/dist
	$(JS_BIN)/vite build examples/web

test-js: npm develop $(VENV)/.group-test chromium ## Test the npm package
	node --test --test-concurrency=1 tests/js/*.test.js

test-web: $(JS_PACKAGE) chromium ## Test the game for the browser
	node --test tests/js/web/page.test.js

test-notebook: $(JS_PACKAGE) develop $(VENV)/.group-notebook chromium ## Play the widget in JupyterLab and in marimo
	node --test --test-concurrency=1 tests/js/notebook/*.test.js

check-js: $(JS_PACKAGE)
	$(JS_BIN)/tsc --project $(JS) --noEmit --emitDeclarationOnly false
	$(JS_BIN)/tsc --project examples/web
	$(JS_BIN)/tsc --project examples/server
	$(JS_BIN)/eslint --max-warnings 0
	$(JS_BIN)/prettier --check $(JS_FORMATTED)

format-js: $(JS_TOOLS)
	$(JS_BIN)/prettier --log-level warn --write $(JS_FORMATTED)

bench-js: $(JS_PACKAGE) ## Weigh the .wasm, and time it in Node beside the native textbook solver
	node benches/js_speed.js

chromium:
	@if command -v chromium >/dev/null || command -v chromium-browser >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; \
	then apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium; \
	else echo "error: the browser tests need chromium or chromium-browser on PATH; install it" >&2; exit 1; fi

$(JS_TOOLS): package.json package-lock.json
	@command -v npm >/dev/null || { echo "error: this needs Node 20.19 or later, with npm" >&2; exit 1; }
	npm ci --no-audit --no-fund
	@touch $@

$(JS_GLUE): $(JS_NATIVE_SOURCES)
	RUSTFLAGS="$(JS_RUSTFLAGS)" $(JS)/cargo-wasm.sh build --locked --package shutthebox-wasm --profile wasm
	@# The tool runs for a moment, and would take minutes to optimise.
	cargo run --quiet --locked --config profile.dev.opt-level=0 --package shutthebox-bindgen -- \
		"$(CARGO_TARGET_DIR)/wasm32-unknown-unknown/wasm/shutthebox_wasm.wasm" $(JS)/generated

$(JS_MODULE): $(JS_GLUE) | $(JS_TOOLS)
	$(JS_BIN)/wasm-opt -Os --strip-debug $(JS)/generated/glue_bg.wasm -o $@

$(JS_PACKAGE): $(JS_MODULE) $(JS_SOURCES) $(JS_TOOLS)
	node $(JS)/build.mjs
