"""The `shutthebox` command. Only `main` is public."""

from shutthebox.cli.program import main

__all__ = ["main"]
