"""Reads numbers, tiles and rolls as people type them. The core says whether they are legal."""

import re

from shutthebox import Rules

Roll = int | tuple[int, ...]

# The bounds are far beyond any box. They keep a slip of the finger from building a vast number or list.
_NUMBER = "[0-9]{1,48}"
_LONGEST_RANGE = 100
_DASH = re.compile(r"\s*(?:-|\N{EN DASH}|\.\.)\s*")
_DASH_BETWEEN_DICE = re.compile(f"(?<=[0-9]){_DASH.pattern}(?=[0-9])")
_ITEM = re.compile(f"({_NUMBER})(?:-({_NUMBER}))?")
_BACK = r"b(?:ack)?\s*"
BACK_TILES = re.compile(rf"\b{_BACK}({_NUMBER})(?:{_DASH.pattern}(?:{_BACK})?({_NUMBER}))?", re.IGNORECASE)
_WIDEST_TWO_ROWS = Rules(12, back_row="same")
_SEPARATORS = re.compile(r"[\s,+]+")


class InputError(Exception):
    """Something typed that cannot be used. The message names the cause and the way out."""


def quoted(text: str) -> str:
    """Typed text as it appears in a message."""
    return f'"{text[:40]}..."' if len(text) > 40 else f'"{text}"'


def read_number(text: str, what: str) -> int:
    """One whole number, 0 or more."""
    if not _is_number(text):
        raise InputError(f"{what} takes a whole number, 0 or more, not {quoted(text)}")
    return int(text)


def read_count(text: str, what: str) -> int:
    """A whole number that may be large: `5000`, `5,000`, `5_000` or `5e3`."""
    if power := re.fullmatch("([0-9]{1,20})[eE]([0-9]{1,2})", text.strip()):
        return int(power[1] + "0" * int(power[2]))
    is_grouped = re.fullmatch("[0-9]{1,3}([,_][0-9]{3})+", text.strip())
    return read_number(re.sub("[,_]", "", text) if is_grouped else text, what)


def read_limit(text: str, what: str) -> int | None:
    """A whole number, or `none`."""
    return None if _is_none(text) else read_number(text, what)


def read_numbers(text: str, what: str) -> list[int]:
    """`1,2,3`, `1 2 3`, `1+2+3`, `[1, 2, 3]`, `1-3`, any mix of these, or `none`."""
    if _is_none(text):
        return []
    inner = text.strip()
    if inner[:1] + inner[-1:] in ("[]", "()", "{}"):
        inner = inner[1:-1]
    # In "1 -3" the dash may as well be a minus sign.
    minus = re.search(r"\s-[0-9]", inner)
    items = [_ITEM.fullmatch(item) for item in _SEPARATORS.split(_DASH.sub("-", inner)) if item]
    if minus or not items or not all(items):
        raise InputError(f"cannot read {quoted(text)} for {what}; write whole numbers, as in 1,2,5 or 1-9")
    numbers: list[int] = []
    for item in filter(None, items):
        first, last = int(item[1]), int(item[2] or item[1])
        if first > last:
            raise InputError(f"the range {item[0]} runs backwards; write {last}-{first}")
        if last - first > _LONGEST_RANGE:
            raise InputError(f"the range {item[0]} is too long for {what}")
        numbers.extend(range(first, last + 1))
    return numbers


def read_by_seat(text: str, what: str) -> list[int]:
    """A number for each seat, as in `5,0`, or `none`. A dash would be a range or a minus sign, and neither fits."""
    refusal = InputError(f"cannot read {quoted(text)} for {what}; give each seat's number, 0 or more, as in 5,0")
    if _DASH.search(text):
        raise refusal
    try:
        return read_numbers(text, what)
    except InputError:
        raise refusal from None


def with_back_tiles(text: str, rules: Rules = _WIDEST_TWO_ROWS) -> str:
    """`text` with the tile's own number for each `b7` or `back 7`, and likewise for a range such as `b1-3`."""
    by_paint = {rules.number(tile): tile for column in rules.layout() for tile in column[1:]}

    def tile(paint: str) -> str:
        if int(paint) not in by_paint:
            raise InputError(f"there is no back {paint} in this box")
        return str(by_paint[int(paint)])

    return BACK_TILES.sub(lambda found: "-".join(map(tile, filter(None, found.groups()))), text)


def read_tiles(text: str, what: str, rules: Rules) -> list[int]:
    """Tiles in rising order. Digits that run together are never split into tiles, only pointed out."""
    tiles, box = read_numbers(with_back_tiles(text, rules), what), rules.tiles
    for tile in tiles:
        if tile not in box and (readings := _readings(str(tile), frozenset(box))):
            examples = " or ".join(",".join(map(str, reading)) for reading in readings)
            raise InputError(
                f'"{tile}" is ambiguous: there is no tile {tile} here; '
                f"if you mean several tiles, separate them, as in {examples}"
            )
    return sorted(tiles)


def read_starting_tiles(text: str, what: str) -> int | list[int]:
    """A count of tiles if `text` is one number, or else the tiles themselves."""
    tiles = read_tiles(text, what, Rules.preset("three_hundred"))  # Every tile that a box can have.
    return tiles[0] if _is_number(text) else tiles


def read_roll(text: str, what: str) -> Roll:
    """A total (`8`) or the faces (`3,5`, `3 5`, `3+5`, `3-5`, `4,`). Dice have no ranges, so a dash parts two."""
    if _is_number(text):
        return int(text)
    refusal = InputError(f"cannot read {quoted(text)} for {what}; give the total, as in 8, or each die, as in 3,5")
    if _is_none(text) or ".." in text:
        raise refusal
    try:
        return tuple(read_numbers(_DASH_BETWEEN_DICE.sub(",", text), what))
    except InputError:
        raise refusal from None


def _readings(digits: str, box: frozenset[int], most: int = 3) -> list[tuple[int, ...]]:
    """The first few ways to split `digits` into distinct tiles of `box`."""
    if not digits:
        return [()]
    readings: list[tuple[int, ...]] = []
    for length in (1, 2):
        tile = int(digits[:length])
        if length <= len(digits) and digits[0] != "0" and tile in box and len(readings) < most:
            readings += [(tile, *rest) for rest in _readings(digits[length:], box - {tile}, most)]
    return readings[:most]


def _is_number(text: str) -> bool:
    return re.fullmatch(_NUMBER, text.strip()) is not None


def _is_none(text: str) -> bool:
    return text.strip().lower() == "none"
