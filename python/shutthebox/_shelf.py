"""What the boards of a notebook have solved.

A notebook keeps every widget that it ever made, and a solver can take hundreds of megabytes. So a board holds only the
recipes of its bots, and what they make lies on one shelf, which serves the board that was used last.
"""

import time
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from shutthebox._native import Advisor, Bot, Game, MatchSolver, Solver, _Seat

Made = TypeVar("Made")

IDLE_SECONDS = 300


@dataclass(frozen=True)
class Recipe(Generic[Made]):
    """Recipes with the same key make the same thing, so boards share it."""

    key: Hashable
    make: Callable[[], Made] = field(compare=False)


class Shelf:
    def __init__(self) -> None:
        self._made: dict[Recipe[Any], Any] = {}
        self._last_used = 0.0

    def get(self, recipe: Recipe[Made], keeping: Collection[Recipe[Any]]) -> Made:
        """What the recipe makes. All that is not among `keeping` goes first."""
        self.drop([it for it in self._made if it not in keeping])
        made: Made = self._made[recipe] if recipe in self._made else recipe.make()
        self.put(recipe, made)
        return made

    def put(self, recipe: Recipe[Made], made: Made) -> None:
        self._made[recipe] = made
        self._last_used = time.monotonic()

    def drop(self, recipes: Collection[Recipe[Any]]) -> None:
        for recipe in recipes:
            self._made.pop(recipe, None)

    def drop_if_idle(self) -> None:
        if time.monotonic() - self._last_used > IDLE_SECONDS:
            self._made.clear()


SHELF = Shelf()


def advisor_recipe(game: Game) -> Recipe[Advisor]:
    rules, format = game.rules, game.format
    return Recipe((Advisor, rules, format), lambda: Advisor(rules, format))


def rival_recipe(strategy: Any, game: Game) -> Recipe[_Seat]:
    """Refuses a strategy that was made for another game. A caller's own function is not asked before its turn."""
    if isinstance(strategy, str):
        return Recipe((strategy, game.rules, game.format), lambda: _Seat(strategy, game))
    seat = _Seat(strategy, game)
    if not isinstance(strategy, Advisor | Bot | Solver | MatchSolver):
        return Recipe(object(), lambda: seat)
    seat.choose(Game(game.rules, game.format, seed=0))  # This is what refuses one of another game.
    # These are pickled as the call that made them, which holds no table.
    remake: Any = strategy.__reduce__()[0]
    recipe = Recipe(object(), lambda: _Seat(remake(), game))
    SHELF.put(recipe, seat)
    return recipe
