"""What a turn is played for: its options, its solver and the words for its values."""

import argparse
from dataclasses import dataclass

import shutthebox as stb
from shutthebox.cli.progress import ProgressBar
from shutthebox.cli.reading import InputError, quoted, read_number
from shutthebox.cli.text import number, percent

_OBJECTIVES = ("score", "shut", "target")


@dataclass(frozen=True)
class Goal:
    """An objective, with the target score if it has one."""

    objective: str
    target: int | None = None

    @property
    def is_chance(self) -> bool:
        return self.objective != "score"

    @property
    def measure(self) -> str:
        """What a value is, as in "expected score"."""
        if self.target is not None:
            return f"chance to score {self.target:,} or less"
        return "chance to shut the box" if self.is_chance else "expected score"

    @property
    def aim(self) -> str:
        """What best play achieves, as in "lowest expected score"."""
        return f"{'highest' if self.is_chance else 'lowest'} {self.measure}"

    def show(self, value: float) -> str:
        """A value or a loss, for people."""
        return percent(value) if self.is_chance else number(value)

    def solve(self, rules: stb.Rules, threads: int | None) -> stb.Solver:
        """Solves the rules, with a progress bar if that takes long."""
        with ProgressBar(f"Solving for the {self.measure}") as bar:
            return stb.Solver(rules, self.objective, target=self.target, threads=threads, progress=bar.update)


SCORE = Goal("score")
SHUT = Goal("shut")


def add_goal_options(parser: argparse.ArgumentParser) -> None:
    """Adds `--objective` and `--target`."""
    group = parser.add_argument_group("what to play for")
    group.add_argument(
        "--objective",
        metavar="NAME",
        help="score: the lowest expected score (default); shut: the best chance to shut the box",
    )
    group.add_argument("--target", metavar="SCORE", help="the best chance to end with this score or less")


def goal_from(arguments: argparse.Namespace) -> Goal:
    """The goal that the options of `add_goal_options` describe."""
    objective = None if arguments.objective is None else arguments.objective.strip().lower()
    if objective not in (None, *_OBJECTIVES):
        raise InputError(f"unknown objective {quoted(arguments.objective)}; choose from {', '.join(_OBJECTIVES)}")
    if arguments.target is None:
        if objective == "target":
            raise InputError("--objective target needs the score to reach, as in --target 9")
        return Goal(objective or "score")
    if objective not in (None, "target"):
        raise InputError(f"--target is an objective of its own; leave out --objective {objective} or --target")
    return Goal("target", read_number(arguments.target, "--target"))
