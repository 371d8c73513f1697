"""Positions as arrays of pixels, in the look of the picture for notebooks."""

import numpy as np
from numpy.typing import NDArray

from shutthebox._native import Position
from shutthebox._svg import DIE, FELT, INK, IVORY, MARGIN, PIPS, SHUT_TILE, STEP, WOOD, places, rows_height

TRAY_GAP = 10
LINE_HEIGHT = 24
MOVER, FINISHED = "#f2c14e", "#b9a888"
# Video encoders work in blocks of this size.
BLOCK = 16
DOT = 3
LETTER = 4 * DOT

# Five rows of three dots, each row an octal digit.
_GLYPHS = dict(
    zip(
        "0123456789/",
        [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717, 0o11244],
        strict=True,
    )
)


class _Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.pixels = np.empty((height + -height % BLOCK, width + -width % BLOCK, 3), np.uint8)
        self.width = self.pixels.shape[1]
        self.fill(0, 0, self.width, len(self.pixels), WOOD)

    def fill(self, x: int, y: int, width: int, height: int, colour: str) -> None:
        self.pixels[y : y + height, x : x + width] = tuple(bytes.fromhex(colour[1:]))

    def write(self, centre_x: int, centre_y: int, text: str, colour: str) -> None:
        left, top = centre_x - (len(text) * LETTER - DOT) // 2, centre_y - 5 * DOT // 2
        for place, letter in enumerate(text):
            for dot, bit in enumerate(f"{_GLYPHS[letter]:015b}"):
                if bit == "1":
                    self.fill(left + place * LETTER + dot % 3 * DOT, top + dot // 3 * DOT, DOT, DOT, colour)


def draw(position: Position) -> NDArray[np.uint8]:
    """The boxes, the roll, the round and each seat's total, as rows of RGB. Its size depends on the game only."""
    rules, format = position.rules, position.format
    seats = range(format.players) if format.kind == "duel" else [position.player]
    inner_width = STEP * max(len(rules.layout()), 7)
    total_width = LETTER * (len(str(_highest_total(position))) + 2)
    totals_a_line = inner_width // total_width
    tray_height = rows_height(rules) + TRAY_GAP
    felt_top = MARGIN + tray_height * len(seats)
    totals_top = felt_top + DIE + 3 * MARGIN
    canvas = _Canvas(inner_width + 2 * MARGIN, totals_top + LINE_HEIGHT * -(-format.players // totals_a_line) + MARGIN)

    for row, seat in enumerate(seats):
        _draw_tray(canvas, position, seat, MARGIN + row * tray_height)
    canvas.fill(MARGIN, felt_top, inner_width, DIE + 2 * MARGIN, FELT)
    for place, face in enumerate(position.faces or ()):
        _draw_die(canvas, face, rules.sides, 2 * MARGIN + place * (DIE + 8), felt_top + MARGIN)
    if format.count != 1:
        rounds = str(position.round) if format.count is None else f"{position.round}/{format.count}"
        canvas.write(inner_width - 2 * LETTER, felt_top + MARGIN + DIE // 2, rounds, IVORY)
    for seat, total in enumerate(position.scores):
        line, column = divmod(seat, totals_a_line)
        x, y = MARGIN + column * total_width + total_width // 2, totals_top + line * LINE_HEIGHT + LINE_HEIGHT // 2
        waiting = FINISHED if position.knocked_out[seat] else IVORY
        canvas.write(x, y, str(total), MOVER if _is_to_move(position, seat) else waiting)
    return canvas.pixels


def _highest_total(position: Position) -> int:
    """A game without a count of rounds has a limit, which a total can pass by one turn. Any handicap is below it."""
    format, worst = position.format, position.rules.worst_score
    return (format.limit or max(format.handicap or [0])) + (format.count or 1) * worst


def _is_to_move(position: Position, seat: int) -> bool:
    return seat == position.player and not position.is_over


def _draw_tray(canvas: _Canvas, position: Position, seat: int, top: int) -> None:
    if _is_to_move(position, seat):
        canvas.fill(2, top, MARGIN - 4, 46, MOVER)
    for tile, left, down in places(position.rules):
        if tile in position.boxes[seat]:
            canvas.fill(left, top + down, STEP - 4, 46, FINISHED if position.finished[seat] else IVORY)
            canvas.write(left + STEP // 2 - 2, top + down + 23, str(position.rules.number(tile)), INK)
        else:
            canvas.fill(left, top + down + 34, STEP - 4, 12, SHUT_TILE)


def _draw_die(canvas: _Canvas, face: int, sides: int, left: int, top: int) -> None:
    canvas.fill(left, top, DIE, DIE, "#ffffff")
    x, y = left + DIE // 2, top + DIE // 2
    if sides not in PIPS:
        canvas.write(x, y, str(face), INK)
        return
    for dx, dy in PIPS[face]:
        canvas.fill(x + 9 * dx - 3, y + 9 * dy - 3, 6, 6, INK)
