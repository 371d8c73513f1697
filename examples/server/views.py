"""All that a player is ever told, but for hints and errors."""

from functools import cache

import referee
import shutthebox as stb
from referee import Data
from store import Match

# Once a player is out, the bots play the rest of a knockout in one request.
MOST_STEPS_SHOWN = 200


@cache
def _presets() -> dict[stb.Rules, str]:
    return {stb.Rules.preset(name): name for name in stb.PRESETS}


def options() -> Data:
    presets = [
        {"name": name, "description": rules.describe()}
        for rules, name in _presets().items()
        if rules.box_count <= referee.MOST_BOXES
    ]
    return {"presets": presets, "bots": referee.BOTS}


def match(match: Match, player: int, since: int | None = None) -> Data:
    """The save holds the seed, so it waits for the end."""
    game = match.game
    return {
        "id": match.id,
        "seat": referee.seat_of(match, player),
        "bot": match.bot,
        "skill": match.skill,
        "free_seats": match.free_seats,
        "step": len(game.history),
        "position": stb.to_data(game.position),
        "answerable": _answerable(game.rules, game.open),
        "events": stb.to_data(game.history[since:]),
        "on_the_way": [] if since is None else _on_the_way(game, since),
        "save": stb.to_data(game) if game.is_over else None,
    }


def overview(records: stb.Records, matches: list[Match], player: int) -> Data:
    return {
        "records": [{"preset": _presets().get(it.rules), **stb.to_data(it)} for it in records],
        "matches": [
            {
                "id": it.id,
                "preset": _presets().get(it.game.rules),
                "seat": referee.seat_of(it, player),
                "bot": it.bot,
                "free_seats": it.free_seats,
                "position": stb.to_data(it.game.position),
            }
            for it in matches
        ],
    }


def _answerable(rules: stb.Rules, open: tuple[int, ...]) -> list[int]:
    """The numbers of dice that are not sure to block."""
    return [
        dice for dice in rules.dice_options(open) if any(rules.legal_moves(open, it.faces) for it in rules.rolls(dice))
    ]


def _on_the_way(game: stb.Game, since: int) -> list[Data]:
    """The positions after step `since` and before the present one, so that a page can show each roll and move."""
    history = game.history
    if since >= len(history) - 1:
        return []
    position, passed = stb.Position(game.rules, game.format), []
    for step, event in enumerate(history):
        if isinstance(event, stb.TurnEndEvent):
            continue
        if step > since:
            passed.append((step, position))
        position = position.roll(event.faces) if isinstance(event, stb.RollEvent) else position.shut(event.tiles)
    return [{"step": step, "position": stb.to_data(it)} for step, it in passed[-MOST_STEPS_SHOWN:]]
