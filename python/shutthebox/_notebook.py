"""`widget`, which imports anywidget only when it is called."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from shutthebox._native import Game

if TYPE_CHECKING:
    from shutthebox._native import _Player
    from shutthebox._widget import Board


def widget(
    game: Game,
    against: "_Player | Sequence[_Player | None] | None" = None,
    *,
    seat: int = 0,
    names: Sequence[str] | None = None,
    words: Mapping[str, str] | None = None,
) -> "Board":
    """A board to play on in a notebook, with hint and undo. It moves this very game.

    You play `seat`. `against` is any strategy for all the other seats, or a list with an entry for each of them; None
    is a person at the same board. `names` has one for each seat, and `words` replaces any of the board's texts.
    """
    try:
        from shutthebox._widget import Board
    except ModuleNotFoundError as error:
        if error.name != "anywidget":
            raise
        raise ModuleNotFoundError("shutthebox.widget needs anywidget: pip install anywidget", name=error.name) from None
    return Board(game, against, seat, names, words)
