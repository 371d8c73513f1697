"""The solver behind hints and reviews, and the guard that keeps a small file from setting off a large solve."""

import argparse

import shutthebox as stb
from shutthebox._solve_size import is_large
from shutthebox.cli.goal import SCORE
from shutthebox.cli.progress import ProgressBar
from shutthebox.cli.reading import InputError


def add_large_option(parser: argparse.ArgumentParser) -> None:
    """Adds `--allow-large`."""
    parser.add_argument("--allow-large", action="store_true", help="accept a saved game that takes a large solve")


def refuse_large(game: stb.Game, *, match: bool) -> None:
    """Refuses a saved game for which `is_large` holds."""
    if is_large(game, match=match):
        raise InputError(
            f"this saved {'match' if match else 'game'} of {len(game.rules.tiles)} tiles takes a large solve, "
            "in time and memory; add --allow-large to go ahead"
        )


def make_judge(game: stb.Game, threads: int | None, *, match: bool) -> stb.Solver | stb.MatchSolver:
    """The solver of the game's match, or of the lowest score in a turn."""
    if not match:
        return SCORE.solve(game.rules, threads)
    with ProgressBar("Solving the match") as bar:
        return stb.MatchSolver(game.rules, game.format, threads=threads, progress=bar.update)
