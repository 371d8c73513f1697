# The example server. Included by the Makefile at the root.

PORT ?= 8000
DATABASE ?= examples/server/matches.sqlite

.PHONY: server

server: develop $(VENV)/.group-server ## Serve matches between remote players on 127.0.0.1
	$(BIN)/python examples/server/serve.py --port $(PORT) --database "$(DATABASE)"
