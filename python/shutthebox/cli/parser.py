"""The command line as a whole: the commands, the help and forgiving names."""

import argparse
import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn, Protocol

import shutthebox
from shutthebox.cli.commands import compare, hint, play, records, review, simulate, solve, table
from shutthebox.cli.reading import InputError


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
# The files of several --merge add up. Of any other option, argparse would keep the last and drop the rest.
_MAY_BE_REPEATED = "--merge"

EXAMPLES = """\
examples:
  shutthebox play --against perfect
  shutthebox play --players 4 --limit 45 --real-dice
  shutthebox compare --format duel --preset tile-count
  shutthebox solve --preset full-house
  shutthebox hint --open 1,2,3,5,8 --roll 8
  shutthebox table --objective shut > strategy.csv

"shutthebox COMMAND --help" lists the options of a command."""


class _Formatter(argparse.HelpFormatter):
    def _fill_text(self, text: str, width: int, indent: str) -> str:
        """Keeps the lines of the examples, and wraps all else."""
        fill = super()._fill_text
        return "\n".join(line if line.startswith(" ") else fill(line, width, indent) for line in text.splitlines())


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break with the next option that starts alike.
        super().__init__(allow_abbrev=False, formatter_class=_Formatter, **settings)

    def error(self, message: str) -> NoReturn:
        raise InputError(f'{message}; see "{self.prog} --help"')


def make_parsers() -> tuple[argparse.ArgumentParser, dict[str, argparse.ArgumentParser]]:
    """The parser of the whole command line, and that of each command."""
    parser = _Parser(prog="shutthebox", description="Exact best play for the dice game Shut the Box.", epilog=EXAMPLES)
    parser.add_argument("--version", action="version", version=f"shutthebox {shutthebox.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    parsers: dict[str, argparse.ArgumentParser] = {}
    for name, command in COMMANDS.items():
        parsers[name] = commands.add_parser(name, help=command.SUMMARY, description=command.__doc__)
        parsers[name].set_defaults(run=command.run, command=name)
        command.add_arguments(parsers[name])
    return parser, parsers


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    """Reads a command line. The result's `run(arguments)` carries it out, and its `flags_given` lists the options."""
    parser, parsers = make_parsers()
    words = list(_with_plain_names(argv or ["--help"]))
    arguments, unknown = parser.parse_known_args(words)
    if unknown:
        parsers[arguments.command].error(f"unrecognized arguments: {' '.join(unknown)}")
    arguments.flags_given = _flags_in(words)
    for flag in arguments.flags_given:
        if arguments.flags_given.count(flag) > 1 and flag != _MAY_BE_REPEATED:
            parsers[arguments.command].error(f"{flag} is given twice; give it once, with all that it is to take")
    return arguments


def _flags_in(words: Sequence[str]) -> list[str]:
    """The options that are named, with `--no-rotate` as `--rotate`."""
    options = itertools.takewhile(lambda word: word != "--", words)
    return [word.partition("=")[0].replace("--no-", "--") for word in options if word.startswith("--")]


def _with_plain_names(argv: Sequence[str]) -> Iterator[str]:
    """Takes the names of commands and options in any letter case, with `-` or `_`. Values stay as typed."""
    for at, word in enumerate(argv):
        if word == "--":
            yield from argv[at:]
            return
        if at == 0 or word.startswith("--"):
            name, equals, value = word.partition("=")
            word = name.lower().replace("_", "-") + equals + value
        yield word
