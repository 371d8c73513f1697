"""One exception class for each kind of mistake. A wrong type is a plain `TypeError`."""

from __future__ import annotations

from copy import deepcopy
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    from shutthebox._native import Position


class ShutTheBoxError(ValueError):
    """A refused call, which has changed nothing. Errors are equal if their classes and messages are."""

    code: ClassVar[str]
    """The kind of mistake: stable, and the same in every language."""

    reason: str | None = None
    """The cause, such as "wrong_sum", if a player can bring it about: stable, so that an app can translate it."""

    position: Position | None = None
    """Where a strategy was asked, if its answer is what was refused."""

    @cached_property
    def details(self) -> dict[str, Any]:
        """The facts of the reason, such as `{"tiles": [1, 2], "sum": 3, "roll": 8}`. Without one, there are none."""
        return {}

    def _to_data(self) -> dict[str, Any]:
        if type(self) is ShutTheBoxError:
            raise TypeError("an error without a code has no form as data")
        return {"code": self.code, "message": str(self), "reason": self.reason, "details": deepcopy(self.details)}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ShutTheBoxError):
            return NotImplemented
        return (type(self), self.args) == (type(other), other.args)

    def __hash__(self) -> int:
        return hash((type(self), self.args))


class InvalidRulesError(ShutTheBoxError):
    """Rules that cannot be played, or an unknown preset."""

    code = "invalid_rules"


class InvalidFormatError(ShutTheBoxError):
    """An unknown format, or a number of rounds or players out of range."""

    code = "invalid_format"


class InvalidTilesError(ShutTheBoxError):
    """A tile that does not exist, or is named twice."""

    code = "invalid_tiles"


class InvalidRollError(ShutTheBoxError):
    """Faces, a total or a number of dice that the rules do not allow."""

    code = "invalid_roll"


class IllegalMoveError(ShutTheBoxError):
    """Tiles that do not answer the roll."""

    code = "illegal_move"


class WrongPhaseError(ShutTheBoxError):
    """A roll, move or undo at the wrong time."""

    code = "wrong_phase"


class InvalidPositionError(ShutTheBoxError):
    """A position that contradicts itself, or belongs to other rules."""

    code = "invalid_position"


class InvalidArgumentError(ShutTheBoxError):
    """Any other argument out of range."""

    code = "invalid_argument"


class InvalidSaveError(ShutTheBoxError):
    """A save or a set of records that is damaged."""

    code = "invalid_save"


class NewerVersionError(ShutTheBoxError):
    """A save or a set of records from a newer release."""

    code = "newer_version"


class TooLargeError(ShutTheBoxError):
    """Work or input beyond a stated limit."""

    code = "too_large"


class CancelledError(ShutTheBoxError):
    """A progress callback asked to stop."""

    code = "cancelled"


class StrategyFailedError(ShutTheBoxError):
    """A strategy failed, such as by giving probabilities that are no distribution."""

    code = "strategy_failed"


def _locate(error: BaseException, position: Position) -> None:
    """Notes on any exception that came from a strategy where that strategy was asked."""
    if getattr(error, "position", None) is not None or not isinstance(error, Exception):
        return
    vars(error)["position"] = position
    if isinstance(error, ShutTheBoxError):
        error.args = (f"the strategy failed at [{position._summary()}]: {error}",)
    else:
        notes = vars(error).setdefault("__notes__", [])
        notes.append(f"the strategy was asked at {position!r}")
        # Without a traceback, it was the call of the strategy itself that failed.
        is_of_the_call = isinstance(error, TypeError) and error.__traceback__ is None
        if is_of_the_call and "missing 1 required positional argument" in str(error):
            notes.append("a strategy takes one position; wrap a function of (obs, mask) in shutthebox.rl.Agent")


_BY_CODE = {kind.code: kind for kind in ShutTheBoxError.__subclasses__()}


def _from_data(data: dict[str, Any]) -> ShutTheBoxError:
    """The exception for a refusal of the core's."""
    error = _BY_CODE[data["code"]](data["message"])
    error.reason, error.details = data["reason"], data["details"]
    return error


def _damaged_field(code: str, field: str, message: str) -> ShutTheBoxError:
    return _from_data({"code": code, "message": message, "reason": "damaged_field", "details": {"field": field}})
