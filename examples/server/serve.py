"""Serves matches of Shut the Box on this machine's loopback address. docs/server.md lists the requests."""

import argparse
import contextlib
import socket
from pathlib import Path

import uvicorn

from routes import make_app
from store import Database

HOST = "127.0.0.1"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="0 for any free one (default: 8000)")
    parser.add_argument("--database", type=Path, required=True, help="the SQLite file, which is made if need be")
    arguments = parser.parse_args()
    app = make_app(Database(arguments.database))
    try:
        listener = socket.create_server((HOST, arguments.port))
    except (OSError, OverflowError) as error:
        parser.error(f"cannot listen on port {arguments.port}: {error}")
    # The connections inherit this. Without it, each reply waits 40 ms between its headers and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    print(f"Serving on http://{HOST}:{listener.getsockname()[1]}/", flush=True)
    with listener, contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


if __name__ == "__main__":
    main()
