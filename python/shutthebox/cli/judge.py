"""The solver behind hints and reviews, and the guard that keeps a small file from setting off a large solve."""

import argparse

import shutthebox as stb
from shutthebox._native import _estimate
from shutthebox.cli.goal import SCORE
from shutthebox.cli.progress import ProgressBar
from shutthebox.cli.reading import InputError

# That of 16 tiles.
_MOST_TURN_BYTES = 512 << 10
_MOST_MATCH_BYTES = 128 << 20
_MOST_MATCH_SECONDS = 10


def add_large_option(parser: argparse.ArgumentParser) -> None:
    """Adds `--allow-large`."""
    parser.add_argument("--allow-large", action="store_true", help="accept a saved game that takes a large solve")


def is_large(game: stb.Game, *, match: bool) -> bool:
    """Whether solving a turn, or with `match` the whole match, may take noticeable time or memory."""
    _, turn_bytes = _estimate(game.rules, None)
    match_seconds, match_bytes = _estimate(game.rules, game.format) if match else (0, 0)
    return turn_bytes > _MOST_TURN_BYTES or match_bytes > _MOST_MATCH_BYTES or match_seconds > _MOST_MATCH_SECONDS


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
