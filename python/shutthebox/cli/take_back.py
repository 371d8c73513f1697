"""Undo for real dice. The library never takes back a roll, but a roll that was typed in may have been mistyped."""

import json
from collections.abc import Sequence

import shutthebox as stb
from shutthebox.cli.seats import Seat


def before_last_typed(game: stb.Game, seats: Sequence[Seat]) -> stb.Game | None:
    """The game before a person's last move, or else before the last roll and a bot's answer to it.

    None unless that roll was typed.
    """
    steps = [event for event in game.history if event.kind != "turn_end"]
    rolls = [(at, event) for at, event in enumerate(steps) if event.kind == "roll"]
    if not rolls or not rolls[-1][1].supplied:
        return None
    kept = rolls[-1][0] if seats[steps[-1].player].bot else len(steps) - 1
    save = json.loads(game.to_json())
    return stb.Game.from_json(json.dumps(save | {"history": save["history"][:kept]}))
