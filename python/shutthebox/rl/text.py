"""Positions as text."""

from shutthebox._native import Position


def draw(position: Position) -> str:
    """The boxes, with dots for shut tiles, and what comes next. It tells all that bears on the rest of the game."""
    format = position.format
    if format.kind == "duel":
        lines = [
            f"Seat {seat}: {_box(position, tiles)}" + " finished" * (finished and not position.is_over)
            for seat, (tiles, finished) in enumerate(zip(position.boxes, position.finished, strict=True))
        ]
    else:
        lines = [_box(position, position.open)]
    if format.kind == "rounds":
        of_all = "" if format.count is None else f" of {format.count}"
        lines.insert(0, f"Round {position.round}{of_all}, scores {_listed(position.scores)}")
    if out := tuple(seat for seat, is_out in enumerate(position.knocked_out) if is_out):
        lines.insert(1, f"Knocked out: seat {_listed(out)}")
    return "\n".join([*lines, _status(position)])


def _box(position: Position, open: tuple[int, ...]) -> str:
    def place(tile: int) -> str:
        paint = str(position.rules.number(tile))
        return paint if tile in open else "." * len(paint)

    rows = zip(*position.rules.layout(), strict=True)
    return " back ".join("[" + " ".join(map(place, row)) + "]" for row in rows)


def _status(position: Position) -> str:
    alone = position.format.players == 1
    if position.is_over:
        return f"Over, score {position.scores[0]}" if alone else f"Over, won by seat {_listed(position.winners)}"
    step = "to roll" if position.faces is None else "rolled " + "+".join(map(str, position.faces))
    return step.capitalize() if alone else f"Seat {position.player} {step}"


def _listed(numbers: tuple[int, ...]) -> str:
    return ", ".join(map(str, numbers))
