"""The solver behind hints and reviews, and the guard that keeps a small file from setting off a large solve."""

import argparse

import shutthebox as stb
from shutthebox.cli.goal import SCORE
from shutthebox.cli.progress import ProgressBar
from shutthebox.cli.reading import InputError

_MOST_BOXES = 1 << 16
_MOST_MATCH_STATES = 1 << 23


def add_large_option(parser: argparse.ArgumentParser) -> None:
    """Adds `--allow-large`."""
    parser.add_argument("--allow-large", action="store_true", help="accept a saved game that takes a large solve")


def is_large(game: stb.Game, *, match: bool) -> bool:
    """Whether solving a turn, or with `match` the whole match, may take noticeable time or memory."""
    boxes, rounds = game.rules.box_count, game.format.count
    if boxes > _MOST_BOXES:
        return True
    if not match:
        return False
    # Roughly what a box is paired with: the other box, or a round and a lead.
    leads = min(game.rules.worst_score * rounds, boxes**rounds)
    return bool(boxes * (boxes if game.format.kind == "duel" else rounds * leads) > _MOST_MATCH_STATES)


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
