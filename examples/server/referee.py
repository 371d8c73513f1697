"""Who may do what in a match. The library judges the moves."""

import secrets
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from typing import Any

import shutthebox as stb
from store import Match, Store

Data = dict[str, Any]

# Clients choose the rules, so the work that they can ask for is bounded. Solving a whole match can take minutes.
MOST_BOXES = 2**16
MOST_ROUNDS = 100
BOTS = [level for level in stb.BOTS if level != "perfect"]


class RefusedError(Exception):
    """A refusal of the server's own."""

    def __init__(self, status: HTTPStatus, code: str, message: str, **details: object) -> None:
        super().__init__(message)
        self.status, self.code, self.details = status, code, details


def start(player: int, rules: str | Data, format: str | Data, bot: str | None, skill: float | None) -> Match:
    """A new match, with the player in seat 0. Only the server ever chooses the seed."""
    game = stb.Game(rules, format, seed=secrets.randbits(64))
    if game.rules.box_count > MOST_BOXES:
        message = f"this server plays rules of up to {MOST_BOXES} boxes; take fewer tiles"
        raise RefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, "too_many_boxes", message, most=MOST_BOXES)
    limit = game.format.limit
    if game.format.count is None and limit is not None and limit > MOST_ROUNDS * stb.Solver(game.rules).value():
        message = f"good play would take over {MOST_ROUNDS} rounds to reach this limit; lower it, or give a count"
        raise RefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, "too_many_rounds", message, most=MOST_ROUNDS)
    if bot not in BOTS and (bot is not None or skill is not None):
        raise RefusedError(HTTPStatus.UNPROCESSABLE_ENTITY, "no_such_bot", f"choose from {', '.join(BOTS)}", bots=BOTS)
    if bot is not None:
        _bot(bot, skill, game.rules, game.format)  # The library refuses a wrong skill now, and not at the bot's move.
    if skill is not None:
        game.meta["skill"] = repr(skill)
    return Match(secrets.token_urlsafe(16), game, [player], bot)


def join(match: Match, player: int) -> None:
    """Gives the player the next free seat, unless they have one."""
    if player in match.players:
        return
    if not match.free_seats:
        raise RefusedError(HTTPStatus.CONFLICT, "match_full", "every seat is taken")
    match.players.append(player)


def move(match: Match, player: int, step: int, action: Data) -> None:
    """Takes the player's action, and then the bot's until the player is to move again."""
    game, seat = match.game, seat_of(match, player)
    if step != len(game.history):
        message = f"the match is at step {len(game.history)}, not {step}; fetch it again"
        raise RefusedError(HTTPStatus.CONFLICT, "wrong_step", message, step=len(game.history))
    _check_turn(game, seat)
    game.apply(action)
    while match.bot and not game.is_over and game.player != seat:
        _bot(match.bot, match.skill, game.rules, game.format).play(game)


def hint(match: Match, player: int) -> Data:
    game = match.game
    _check_turn(game, seat_of(match, player))
    advisor = _advisor(game.rules, game.format)
    return {
        "step": len(game.history),
        "unit": "share" if game.format.players > 1 else "score",
        "exact": advisor.exact,
        "choices": stb.to_data(advisor.explain(game.position)),
    }


def keep_records(store: Store, match: Match) -> None:
    for seat, player in enumerate(match.players):
        records = store.records(player)
        # One player's full set must not keep the match from ending.
        with suppress(stb.TooLargeError):
            records.add(match.game, seat)
        store.put_records(player, records)


def seat_of(match: Match, player: int) -> int:
    if player not in match.players:
        message = "you have no seat in this match"
        raise RefusedError(HTTPStatus.FORBIDDEN, "not_seated", message, free_seats=match.free_seats)
    return match.players.index(player)


def _check_turn(game: stb.Game, seat: int) -> None:
    if not game.is_over and game.player != seat:
        raise RefusedError(HTTPStatus.CONFLICT, "out_of_turn", f"seat {game.player} is to move", player=game.player)


@lru_cache(maxsize=32)
def _bot(level: str, skill: float | None, rules: stb.Rules, format: stb.Format) -> stb.Bot:
    return stb.Bot(level, rules, format, skill=skill)


@lru_cache(maxsize=32)
def _advisor(rules: stb.Rules, format: stb.Format) -> stb.Advisor:
    return stb.Advisor(rules, format)
