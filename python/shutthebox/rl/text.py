"""Positions as text, for `render()`."""

from shutthebox._native import Position
from shutthebox.errors import InvalidArgumentError

RENDER_MODES = ("ansi", "human")


def check_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise InvalidArgumentError(f"unknown render mode {mode!r}; choose from {', '.join(RENDER_MODES)}")
    return mode


def render(position: Position, mode: str | None) -> str | None:
    """Returns the picture under "ansi", and prints it under "human"."""
    if mode == "human":
        print(draw(position), end="\n\n")
    return draw(position) if mode == "ansi" else None


def draw(position: Position) -> str:
    """The boxes, with dots for shut tiles, and what comes next."""
    format = position.format
    if format.kind == "duel":
        lines = [f"Seat {seat}: {_box(position, tiles)}" for seat, tiles in enumerate(position.boxes)]
    else:
        lines = [_box(position, position.open)]
    if format.kind == "rounds":
        lines.insert(0, f"Round {position.round} of {format.count}, scores {_listed(position.scores)}")
    return "\n".join([*lines, _status(position)])


def _box(position: Position, open: tuple[int, ...]) -> str:
    return "[" + " ".join(str(tile) if tile in open else "." * len(str(tile)) for tile in position.rules.tiles) + "]"


def _status(position: Position) -> str:
    alone = position.format.players == 1
    if position.is_over:
        return f"Over, score {position.scores[0]}" if alone else f"Over, won by seat {_listed(position.winners)}"
    step = "to roll" if position.faces is None else "rolled " + "+".join(map(str, position.faces))
    return step.capitalize() if alone else f"Seat {position.player} {step}"


def _listed(numbers: tuple[int, ...]) -> str:
    return ", ".join(map(str, numbers))
