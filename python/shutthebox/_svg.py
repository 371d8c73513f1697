"""A picture of the box and its dice, for notebooks. It shows numbers only, never a caller's text."""

from collections.abc import Iterator

from shutthebox._native import Game, Position, Rules

STEP = 40
MARGIN = 12
ROW_HEIGHT = 50
CAPTION_HEIGHT = 26
DIE = 34
WOOD, FELT, IVORY, INK, SHUT_TILE = "#8a5a2b", "#1f6b47", "#f7eed8", "#33220f", "#5b3816"

_CENTRE, _DIAGONAL, _CORNERS = [(0, 0)], [(-1, -1), (1, 1)], [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {1: _CENTRE, 2: _DIAGONAL, 3: _DIAGONAL + _CENTRE, 4: _CORNERS, 5: _CORNERS + _CENTRE}
PIPS[6] = [*_CORNERS, (-1, 0), (1, 0)]


def _rect(x: float, y: float, width: float, height: float, fill: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="5" fill="{fill}"/>'


def _text(x: float, y: float, text: object, fill: str = INK, size: int = 19, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" fill="{fill}" font-size="{size}" text-anchor="{anchor}">{text}</text>'


def places(rules: Rules) -> Iterator[tuple[int, int, int]]:
    """Each tile with its left edge, and how far down it is in its tray. A back row is above the front row."""
    for place, column in enumerate(rules.layout()):
        for row, tile in enumerate(reversed(column)):
            yield tile, MARGIN + place * STEP + 2, row * ROW_HEIGHT


def rows_height(rules: Rules) -> int:
    """The height of a box's tiles."""
    return ROW_HEIGHT * len(rules.layout()[0])


def _tray(at: Game | Position, seat: int, top: int) -> Iterator[str]:
    points = at.rules.points or {}
    for tile, left, down in places(at.rules):
        if tile in at.boxes[seat]:
            yield _rect(left, top + down, STEP - 4, 46, IVORY) + _text(
                left + STEP / 2 - 2, top + down + 30, at.rules.number(tile)
            )
            if tile in points:
                yield _text(left + STEP / 2 - 2, top + down + 42, f"{points[tile]} pt", size=9)
        else:
            yield _rect(left, top + down + 34, STEP - 4, 12, SHUT_TILE)
    if at.format.players > 1:
        status = "finished" if at.finished[seat] else "to move" if seat == at.player else "waiting"
        caption = f"seat {seat}, {status}" + (f", round {at.round}" if at.format.count != 1 else "")
        yield _text(MARGIN + 2, top + rows_height(at.rules) + 14, caption, IVORY, 13, "start")


def _die(face: int, sides: int, left: int, top: int) -> Iterator[str]:
    yield _rect(left, top, DIE, DIE, "#fff")
    x, y = left + DIE // 2, top + DIE // 2
    if sides in PIPS:
        yield from (f'<circle cx="{x + 9 * dx}" cy="{y + 9 * dy}" r="3.2" fill="{INK}"/>' for dx, dy in PIPS[face])
    else:
        yield _text(x, y + 7, face)


def draw(at: Game | Position) -> str:
    """The mover's box, or every box in a duel, above the roll that waits for an answer and the scores."""
    seats = range(at.format.players) if at.format.kind == "duel" else [at.player]
    width = 2 * MARGIN + STEP * max(len(at.rules.layout()), 7)
    tray_height = rows_height(at.rules) + CAPTION_HEIGHT
    felt_top = MARGIN + tray_height * len(seats)
    height = felt_top + DIE + 3 * MARGIN
    parts = [_rect(0, 0, width, height, WOOD), _rect(MARGIN, felt_top, width - 2 * MARGIN, DIE + 2 * MARGIN, FELT)]
    for row, seat in enumerate(seats):
        parts += _tray(at, seat, MARGIN + row * tray_height)
    for place, face in enumerate(at.faces or ()):
        parts += _die(face, at.rules.sides, 2 * MARGIN + place * (DIE + 8), felt_top + MARGIN)
    if at.is_over or any(at.scores):
        parts.append(_text(width - 2 * MARGIN, felt_top + 35, " : ".join(map(str, at.scores)), IVORY, 16, "end"))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" font-family="Georgia, serif"><title>{at._summary()}</title>{"".join(parts)}</svg>'
    )
