"""Prints the arguments of each command of `shutthebox`, without their help."""

import argparse
from collections.abc import Iterator

from shutthebox.cli.parser import make_parsers


def describe(argument: argparse.Action) -> Iterator[str]:
    name = argument.metavar if argument.dest == argparse.SUPPRESS else argument.dest
    yield ", ".join(argument.option_strings) or str(name)
    if argument.nargs != 0:
        yield f"values={argument.nargs or 1}"
        if argument.default is not None:
            yield f"default={argument.default}"
    if argument.choices:
        yield f"choices={','.join(map(str, argument.choices))}"
    # Whether a positional argument is required shows in `values`.
    if argument.required and argument.option_strings:
        yield "required"


if __name__ == "__main__":
    whole, commands = make_parsers()
    for parser in sorted([whole, *commands.values()], key=lambda parser: parser.prog):
        print(parser.prog)
        # argparse has no public list of a parser's arguments.
        for argument in sorted(parser._actions, key=lambda argument: list(argument.option_strings)):
            print("   ", *describe(argument))
