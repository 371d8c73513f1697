"""Shut the Box: the rules of every common variant, games, and exact solvers.

>>> import shutthebox as stb
>>> stb.Solver(stb.Rules()).rank_moves([1, 2, 3, 5, 8], 8)[0].action
Action.shut([8])
"""

from shutthebox._native import (
    FORMATS,
    MAX_JSON_BYTES,
    MOVE_RULES,
    ONE_DIE_RULES,
    PRESETS,
    SCORINGS,
    Action,
    Format,
    Game,
    Position,
    Rules,
    Solver,
    __version__,
)
from shutthebox.errors import (
    CancelledError,
    IllegalMoveError,
    InvalidArgumentError,
    InvalidFormatError,
    InvalidPositionError,
    InvalidRollError,
    InvalidRulesError,
    InvalidSaveError,
    InvalidTilesError,
    NewerVersionError,
    ShutTheBoxError,
    StrategyFailedError,
    TooLargeError,
    WrongPhaseError,
)
from shutthebox.results import Choice, Event, Outcome, Roll, RollEvent, ShutEvent, TurnEndEvent

__all__ = [
    "FORMATS",
    "MAX_JSON_BYTES",
    "MOVE_RULES",
    "ONE_DIE_RULES",
    "PRESETS",
    "SCORINGS",
    "Action",
    "CancelledError",
    "Choice",
    "Event",
    "Format",
    "Game",
    "IllegalMoveError",
    "InvalidArgumentError",
    "InvalidFormatError",
    "InvalidPositionError",
    "InvalidRollError",
    "InvalidRulesError",
    "InvalidSaveError",
    "InvalidTilesError",
    "NewerVersionError",
    "Outcome",
    "Position",
    "Roll",
    "RollEvent",
    "Rules",
    "ShutEvent",
    "ShutTheBoxError",
    "Solver",
    "StrategyFailedError",
    "TooLargeError",
    "TurnEndEvent",
    "WrongPhaseError",
    "__version__",
]
