"""The options that commands share: the rules and how to run, and the flags that the core's tables give."""

import argparse
from collections.abc import Iterable, Sequence
from typing import Any

import shutthebox as stb
from shutthebox._options import RULE_OPTIONS, Option
from shutthebox.cli.files import load, read_path
from shutthebox.cli.reading import (
    read_by_seat,
    read_limit,
    read_number,
    read_numbers,
    read_starting_tiles,
    with_back_tiles,
)

RULE_TABLES = [option for option in RULE_OPTIONS if option.kind in ("answers", "points")]
"""These options are too long to type, so they come from a file and have no flag."""
RULE_FLAGS = [option for option in RULE_OPTIONS if option not in RULE_TABLES]


class Words(argparse.Action):
    """Takes several words as one text, so that `--open 1 2 3` needs no quotes."""

    def __init__(self, option_strings: Sequence[str], dest: str, **settings: Any) -> None:
        super().__init__(option_strings, dest, nargs="+", **settings)

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: Any,
        option_string: str | None = None,
    ) -> None:
        setattr(namespace, self.dest, " ".join(values))


def flag_of(option: Option) -> str:
    """`--max-tiles`."""
    return "--" + option.outside_name.replace("_", "-")


def add_flags(group: argparse._ArgumentGroup, options: Iterable[Option]) -> None:
    """Adds a flag for each option of the core."""
    for option in options:
        flag, help = flag_of(option), option.help.replace("`", "").replace("%", "%%")
        if option.may_be_none:
            help += " Or none."
        if option.kind == "flag":
            group.add_argument(flag, action=argparse.BooleanOptionalAction, help=help)
        elif option.kind in ("number", "name"):
            group.add_argument(flag, metavar="N" if option.kind == "number" else "NAME", help=help)
        else:
            group.add_argument(flag, metavar="TILES" if option.kind == "tiles" else "NUMBERS", action=Words, help=help)


def changes_from(arguments: argparse.Namespace, options: Iterable[Option]) -> dict[str, Any]:
    """The value of each option whose flag is given."""
    given = ((option, getattr(arguments, option.outside_name)) for option in options)
    return {option.name: _read(option, typed) for option, typed in given if typed is not None}


def _read(option: Option, typed: Any) -> object:
    flag = flag_of(option)
    match option.kind:
        case "flag":
            return typed
        case "number":
            return read_limit(typed, flag) if option.may_be_none else read_number(typed, flag)
        case "name":
            # The core reads names itself, in any letter case.
            return None if option.may_be_none and typed.strip().lower() == "none" else typed
        case "numbers":
            return read_numbers(with_back_tiles(typed), flag)
        case "tiles":
            return read_starting_tiles(with_back_tiles(typed), flag)
        case "by_seat":
            return read_by_seat(typed, flag)
    raise AssertionError(f"{option.name} has no flag")


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    """Adds `--preset`, `--rules` and an option for every rule that is not a table."""
    group = parser.add_argument_group("rules", "Each option changes one rule of the preset or the file.")
    start = group.add_mutually_exclusive_group()
    presets = f"{', '.join(stb.PRESETS)}, or a name from a rule sheet, such as Thai (default: classic)"
    start.add_argument("--preset", metavar="NAME", help=presets)
    example = '{"answers": {"1+1": [2, [9]]}, "points": {"9": 20}}'
    start.add_argument("--rules", metavar="FILE", help=f"rules as JSON, also those of your own, as in {example}")
    add_flags(group, RULE_FLAGS)


def rules_from(arguments: argparse.Namespace) -> stb.Rules:
    """The rules that the options of `add_rule_options` describe."""
    changes = changes_from(arguments, RULE_FLAGS)
    if arguments.rules is not None:
        return load(read_path(arguments.rules), stb.Rules.from_json).replace(**changes)
    return stb.Rules.preset("classic" if arguments.preset is None else arguments.preset, **changes)


def add_run_options(parser: argparse.ArgumentParser) -> None:
    """Adds `--json` and `--threads`."""
    parser.add_argument("--json", action="store_true", help="print JSON, with every digit of every value")
    add_threads_option(parser)


def add_threads_option(parser: argparse.ArgumentParser) -> None:
    """Adds `--threads`."""
    parser.add_argument("--threads", metavar="N", help="the most threads to use (default, or 0: one for each core)")


def threads_from(arguments: argparse.Namespace) -> int | None:
    """The number of threads asked for, if any."""
    return None if arguments.threads is None else read_number(arguments.threads, "--threads") or None
