# Stands in for the release's Makefile in target/compat, so that the release's tests get today's build.

TODAY := ../..

.PHONY: run c-library install web web-build

run c-library:
	$(MAKE) -C $(TODAY) $@

# With the released headers, a program is what was compiled then. It would ask the loader for the released name.
install:
	$(MAKE) -C $(TODAY) install
ifeq ($(HEADERS),released)
	cp -R bindings/c/include/. "$(DESTDIR)$(PREFIX)/include"
	test -e "$(DESTDIR)$(PREFIX)/lib/libshutthebox.so.0"
endif

web:
	$(TODAY)/node_modules/.bin/vite examples/web --host 127.0.0.1

web-build:
	$(TODAY)/node_modules/.bin/vite build examples/web
