"""The kernel's side of the board in a notebook. `widget.js` is the browser's."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from operator import index
from typing import Any

import anywidget
import traitlets

from shutthebox._data import to_data
from shutthebox._native import Advisor, Bot, Game, MatchSolver, Solver, _Seat
from shutthebox.errors import InvalidArgumentError, ShutTheBoxError


def _strategies_by_seat(players: int, against: Any, seat: int) -> list[Any]:
    if not 0 <= index(seat) < players:
        raise InvalidArgumentError(f"the seat must be from 0 to {players - 1}, not {seat}")
    if against is not None and players == 1:
        raise InvalidArgumentError("this game has no seat for an opponent; give it a format such as 'rounds' or 'duel'")
    rivals = list(against) if isinstance(against, list | tuple) else [against] * (players - 1)
    if len(rivals) != players - 1:
        raise InvalidArgumentError(f"against needs an entry for each other seat: {players - 1}, not {len(rivals)}")
    return [*rivals[:seat], None, *rivals[seat:]]


def _names(given: Sequence[str] | None, strategies: list[Any]) -> list[str]:
    """The board itself names a seat whose name is empty."""
    if given is None:
        levels = [it.level if isinstance(it, Bot) else it if isinstance(it, str) else "" for it in strategies]
        return [
            level and f"{level.capitalize()} bot" + (f" {seat + 1}" if levels.count(level) > 1 else "")
            for seat, level in enumerate(levels)
        ]
    if isinstance(given, str) or not all(isinstance(name, str) for name in given):
        raise TypeError("names must be a list of strings")
    if len(given) != len(strategies):
        raise InvalidArgumentError(f"names needs one for each seat: {len(strategies)}, not {len(given)}")
    return list(given)


def _sentence(error: Exception) -> str:
    text = str(error) if isinstance(error, ShutTheBoxError) else f"{type(error).__name__}: {error}"
    return f"{text[:1].upper()}{text[1:]}."


class Board(anywidget.AnyWidget):
    """What `widget` returns. The browser is sent positions, and never the seed."""

    _esm = "\n".join(files("shutthebox").joinpath(name).read_text("utf-8") for name in ("board.js", "widget.js"))
    _view = traitlets.Dict().tag(sync=True)

    def __init__(
        self, game: Game, against: Any, seat: int, names: Sequence[str] | None, words: Mapping[str, str] | None
    ) -> None:
        if not isinstance(game, Game):
            raise TypeError(f"the game must be a Game, not {type(game).__name__}")
        if words is not None and not (isinstance(words, Mapping) and all(isinstance(it, str) for it in words.values())):
            raise TypeError("words must be a dict of strings")
        strategies = _strategies_by_seat(game.format.players, against, seat)
        labels = {"names": _names(names, strategies), "words": dict(words or {})}
        ready = {id(it): it for it in strategies if it is not None}
        seats = {key: _Seat(strategy, game) for key, strategy in ready.items()}
        for key, strategy in ready.items():
            # One that was made for another game is refused now. A caller's own function is not asked before its turn.
            if isinstance(strategy, Advisor | Bot | Solver | MatchSolver):
                seats[key].choose(Game(game.rules, game.format, seed=0))
        super().__init__()
        self.game = game
        self._rivals = [seats.get(id(it)) for it in strategies]
        self._labels = labels
        self._moment = 0
        self.on_msg(self._receive)
        self.refresh()

    def refresh(self) -> None:
        """Shows the game as it now stands, after other code has moved it."""
        self._shown = self.game.copy()
        self._moment += 1
        self._show()

    def __repr__(self) -> str:
        return f"<a board for {self.game!r}>"

    @property
    def _rival_to_move(self) -> _Seat | None:
        return None if self.game.is_over else self._rivals[self.game.player]

    @property
    def _can_undo(self) -> bool:
        return self.game.can_undo and self._rivals[self.game.history[-1].player] is None

    def _show(self, **changes: Any) -> None:
        game = self.game
        properties = {
            "position": to_data(game.position),
            "history": to_data(game.history),
            "seats": [seat for seat, rival in enumerate(self._rivals) if rival is None],
            "canUndo": self._can_undo,
            "canHint": not game.is_over and self._rival_to_move is None,
            "hint": None,
            "message": "",
            "next": "",
            **self._labels,
            **changes,
        }
        rival_is_due = self._rival_to_move is not None and not properties["next"]
        self._view = {"moment": self._moment, "rivalIsDue": rival_is_due, "properties": properties}

    def _amend(self, **changes: Any) -> None:
        self._show(**{"hint": self._view["properties"]["hint"], **changes})

    def _receive(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        if self.game != self._shown:
            self.refresh()
        # A request about an earlier position comes from a slow connection or a second view.
        if request["moment"] != self._moment:
            return
        if rival := self._rival_to_move:
            if request["kind"] in ("step", "next"):
                self._let_move(rival)
                return
            if request["kind"] != "undo":
                return
        try:
            self._answer(request["kind"], request.get("detail"))
        except ShutTheBoxError as error:
            self._amend(message=_sentence(error))

    def _answer(self, kind: str, detail: Any) -> None:
        if kind == "action":
            self.game.apply(detail)
            self.refresh()
        elif kind == "undo" and self._can_undo:
            self.game.undo()
            self.refresh()
        elif kind == "hint":
            unit = "share" if self.game.format.players > 1 else "score"
            self._show(hint={"choices": to_data(self.game.hint()), "unit": unit})
        elif kind == "pick":
            if detail["refused"]:
                self.game.position.shut(detail["tiles"])  # It raises the reason.
            self._amend()

    def _let_move(self, rival: _Seat) -> None:
        try:
            self.game.apply(rival.choose(self.game))
        except Exception as error:
            # A notebook would send the traceback to a log that nobody sees.
            self._show(message=_sentence(error), next="Try again")
        else:
            self.refresh()
