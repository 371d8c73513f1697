"""The guard that keeps a small file from setting off a large solve."""

import argparse

import shutthebox as stb
from shutthebox._native import _estimate
from shutthebox.cli.reading import InputError

# The boxes of 16 tiles.
_MOST_BOXES = 2**16
_MOST_MATCH_BYTES = 128 << 20
_MOST_MATCH_SECONDS = 10


def add_large_option(parser: argparse.ArgumentParser) -> None:
    """Adds `--allow-large`."""
    parser.add_argument("--allow-large", action="store_true", help="accept a saved game that takes a large solve")


def refuse_large_box(game: stb.Game) -> None:
    """Refuses a saved game of which one turn takes noticeable time or memory to solve."""
    if game.rules.box_count > _MOST_BOXES:
        raise _too_large(f"this saved game of {len(game.rules.tiles)} tiles")


def refuse_large_match(game: stb.Game) -> None:
    """Refuses a saved game that the perfect bot takes noticeable time or memory to solve."""
    if stb.MatchSolver.supports(game.rules, game.format):
        seconds, memory = _estimate(game.rules, game.format)
        if memory > _MOST_MATCH_BYTES or seconds > _MOST_MATCH_SECONDS:
            raise _too_large("the perfect bot of this saved match")


def _too_large(what: str) -> InputError:
    return InputError(f"{what} takes a large solve, in time and memory; add --allow-large to go ahead")
