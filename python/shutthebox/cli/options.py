"""The options that commands share: the rules, the objective and how to run."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import shutthebox as stb
from shutthebox.cli.reading import read_limit, read_number, read_numbers, read_starting_tiles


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
        if getattr(namespace, self.dest) is not None:
            parser.error(f"{option_string} is given twice; list all its numbers after one {option_string}")
        setattr(namespace, self.dest, " ".join(values))


def _as_typed(text: str, what: str) -> str:
    """The core reads names itself, in any letter case."""
    return text


@dataclass(frozen=True)
class _RuleOption:
    field: str
    metavar: str
    read: Callable[[str, str], object]
    help: str
    several_words: bool = False

    @property
    def flag(self) -> str:
        return "--" + self.field.replace("_", "-")


_RULE_OPTIONS = (
    _RuleOption(
        "tiles", "TILES", read_starting_tiles, "a count, as in 12, or the tiles that start open, as in 4-9", True
    ),
    _RuleOption("scoring", "NAME", _as_typed, f"what the open tiles cost: {', '.join(stb.SCORINGS)}"),
    _RuleOption("dice", "N", read_number, "how many dice there are"),
    _RuleOption("sides", "N", read_number, "how many sides a die has"),
    _RuleOption("moves", "NAME", _as_typed, f"which tiles answer a roll: {', '.join(stb.MOVE_RULES)}"),
    _RuleOption("max_tiles", "N", read_limit, "the most tiles in one move, or none"),
    _RuleOption("losing_totals", "TOTALS", read_numbers, "totals that end the turn whatever is open, or none", True),
    _RuleOption("one_die", "NAME", _as_typed, f"when one die may be rolled: {', '.join(stb.ONE_DIE_RULES)}"),
)


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    """Adds `--preset` and an option for every rule."""
    group = parser.add_argument_group("rules", "Each option changes one rule of the preset.")
    group.add_argument(
        "--preset", metavar="NAME", default="classic", help=f"{', '.join(stb.PRESETS)} (default: classic)"
    )
    for option in _RULE_OPTIONS:
        action = Words if option.several_words else "store"
        group.add_argument(option.flag, metavar=option.metavar, action=action, help=option.help)
    group.add_argument(
        "--one-die-forced", action=argparse.BooleanOptionalAction, help="one die is the only choice where it is allowed"
    )


def rules_from(arguments: argparse.Namespace) -> stb.Rules:
    """The rules that the options of `add_rule_options` describe."""
    changes: dict[str, Any] = {
        option.field: option.read(text, option.flag)
        for option in _RULE_OPTIONS
        if (text := getattr(arguments, option.field)) is not None
    }
    if arguments.one_die_forced is not None:
        changes["one_die_forced"] = arguments.one_die_forced
    return stb.Rules.preset(arguments.preset, **changes)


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
