"""The kernel's side of the board in a notebook. `widget.js` is the browser's."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any
from weakref import WeakSet

import anywidget
import traitlets
from IPython.core.interactiveshell import InteractiveShell

from shutthebox._data import to_data
from shutthebox._native import Game, _Seat
from shutthebox._shelf import SHELF, Recipe, advisor_recipe, rival_recipe
from shutthebox._widget_arguments import BOARD_JS, checked_words, names_by_seat, strategies_by_seat
from shutthebox.errors import IllegalMoveError, ShutTheBoxError

_WIDGET_JS = files("shutthebox").joinpath("widget.js").read_text("utf-8")

# The boxes of 16 tiles. With more, the reasons would take seconds longer than the hint.
_MOST_BOXES_EXPLAINED = 2**16

_open_boards: "WeakSet[Board]" = WeakSet()


def _sentence(error: Exception) -> str:
    text = str(error) if isinstance(error, ShutTheBoxError) else f"{type(error).__name__}: {error}"
    return f"{text[:1].upper()}{text[1:]}."


def _why_refused(game: Game, tiles: list[int]) -> str:
    """Why no move has these tiles, or nothing if the board's own words give the better reason."""
    try:
        game.position.shut(tiles)
    except IllegalMoveError as error:
        # The library takes the tiles for a whole move. But a player may pick more, so a low sum is not the cause.
        is_short = error.reason == "wrong_sum" and error.details["sum"] < error.details["roll"]
        return "" if is_short else _sentence(error)
    return ""


def _answerable(game: Game) -> list[int]:
    """The numbers of dice that are not sure to block."""
    rules, open = game.rules, game.open
    return [
        dice for dice in rules.dice_options(open) if any(rules.legal_moves(open, it.faces) for it in rules.rolls(dice))
    ]


def _after_cell(_result: object) -> None:
    for board in list(_open_boards):
        board._catch_up()
    SHELF.drop_if_idle()


class Board(anywidget.AnyWidget):
    """What `widget` returns. The browser is sent positions, and never the seed."""

    _esm = f"{BOARD_JS}\n{_WIDGET_JS}"
    _view = traitlets.Dict().tag(sync=True)
    # The browser copies this from the view, since marimo runs cells again only for what the browser changes.
    _moves_seen = traitlets.Int().tag(sync=True)

    def __init__(
        self, game: Game, against: Any, seat: int, names: Sequence[str] | None, words: Mapping[str, str] | None
    ) -> None:
        if not isinstance(game, Game):
            raise TypeError(f"the game must be a Game, not {type(game).__name__}")
        strategies = strategies_by_seat(game.format.players, against, seat)
        labels = {"names": names_by_seat(names, strategies), "words": checked_words(words)}
        distinct = {id(it): it for it in strategies if it is not None}
        rivals = {key: rival_recipe(strategy, game) for key, strategy in distinct.items()}
        advisor = advisor_recipe(game)
        recipes: list[Recipe[Any]] = [advisor, *rivals.values()]
        for rival in rivals.values():
            SHELF.get(rival, keeping=recipes)  # A bot that cannot play this game is refused now.
        super().__init__()
        self.game = game
        self._rivals = [rivals.get(id(it)) for it in strategies]
        self._advisor, self._recipes = advisor, recipes
        self._labels = labels
        # Counts the positions shown. A request names the moment at which it was made.
        self._moment = 0
        # Counts the moves that were made on a board, and not in a cell.
        self._moves = 0
        # Without IPython, as in marimo, nothing tells when a cell has run, so the browser keeps asking.
        self._polls = not InteractiveShell.initialized()
        if not self._polls:
            InteractiveShell.instance().events.register("post_run_cell", _after_cell)
        self.on_msg(self._receive)
        self.refresh()
        _open_boards.add(self)

    def refresh(self) -> None:
        """Shows the game's present position. Boards do so after each cell, so only a cell that runs on needs this."""
        self._shown = self.game.copy()
        self._moment += 1
        self._show()
        if self.game.is_over:
            SHELF.drop(self._recipes)

    def close(self) -> None:
        """Takes the board out of the notebook."""
        if self in _open_boards:
            _open_boards.remove(self)
            SHELF.drop(self._recipes)
        super().close()

    def __repr__(self) -> str:
        return f"<a board for {self.game!r}>"

    @property
    def _rival_to_move(self) -> Recipe[_Seat] | None:
        return None if self.game.is_over else self._rivals[self.game.player]

    @property
    def _can_undo(self) -> bool:
        return self.game.can_undo and self._rivals[self.game.history[-1].player] is None

    def _catch_up(self) -> None:
        if self.game != self._shown:
            self.refresh()

    def _show_move(self) -> None:
        """Shows what was just played here on every board of this game."""
        for board in list(_open_boards):
            if board.game is self.game:
                board._moves += 1
                board.refresh()

    def _show(self, **changes: Any) -> None:
        game = self.game
        properties = {
            "position": to_data(game.position),
            "history": to_data(game.history),
            "answerable": _answerable(game),
            "seats": [seat for seat, rival in enumerate(self._rivals) if rival is None],
            "canUndo": self._can_undo,
            "canHint": not game.is_over and self._rival_to_move is None,
            "hint": None,
            "message": "",
            "next": "",
            **self._labels,
            **changes,
        }
        self._view = {
            "moment": self._moment,
            "moves": self._moves,
            "polls": self._polls,
            "rivalIsDue": self._rival_to_move is not None and not properties["next"],
            "properties": properties,
        }

    def _say(self, message: str) -> None:
        """Shows a message, or none, and leaves any hint in view."""
        self._show(hint=self._view["properties"]["hint"], message=message)

    def _receive(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        self.send({"kind": "heard"})
        self._catch_up()
        SHELF.drop_if_idle()
        # A request about an earlier position comes from a slow connection or a second view.
        if request["kind"] == "ping" or request["moment"] != self._moment:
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
            self._say(_sentence(error))

    def _answer(self, kind: str, detail: Any) -> None:
        if kind == "action":
            self.game.apply(detail)
            self._show_move()
        elif kind == "undo" and self._can_undo:
            self.game.undo()
            self._show_move()
        elif kind == "hint":
            advisor = SHELF.get(self._advisor, keeping=self._recipes)
            advise = advisor.explain if self.game.rules.box_count <= _MOST_BOXES_EXPLAINED else advisor.hint
            choices = advise(self.game)
            self._show(hint={"choices": to_data(choices), "unit": "share" if self.game.format.players > 1 else "score"})
        elif kind == "pick":
            self._say(_why_refused(self.game, detail["tiles"]) if detail["refused"] else "")

    def _let_move(self, rival: Recipe[_Seat]) -> None:
        try:
            self.game.apply(SHELF.get(rival, keeping=self._recipes).choose(self.game))
        except Exception as error:
            # A notebook would send the traceback to a log that nobody sees.
            self._show(message=_sentence(error), next="Try again")
        else:
            self._show_move()
