"""The commands, one module each. To add one, write its module and list it here."""

import argparse
from typing import Protocol

from shutthebox.cli.commands import compare, hint, play, records, review, simulate, solve, table


class Command(Protocol):
    """A command's module. Its docstring heads the command's help."""

    SUMMARY: str

    def add_arguments(self, parser: argparse.ArgumentParser) -> None:
        """Adds the command's options."""

    def run(self, arguments: argparse.Namespace) -> None:
        """Prints the result, or raises an InputError or a ShutTheBoxError."""


COMMANDS: dict[str, Command] = {
    "play": play,
    "review": review,
    "records": records,
    "solve": solve,
    "hint": hint,
    "table": table,
    "compare": compare,
    "simulate": simulate,
}
