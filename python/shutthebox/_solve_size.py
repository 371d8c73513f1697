"""Whether a solve is too large to start unasked, for the command and the widget."""

from shutthebox._native import Game, _estimate

# That of 16 tiles.
_MOST_TURN_BYTES = 512 << 10
_MOST_MATCH_BYTES = 128 << 20
_MOST_MATCH_SECONDS = 10


def is_large(game: Game, *, match: bool) -> bool:
    """Whether solving a turn, or with `match` the whole match, may take noticeable time or memory."""
    _, turn_bytes = _estimate(game.rules, None)
    match_seconds, match_bytes = _estimate(game.rules, game.format) if match else (0, 0)
    return turn_bytes > _MOST_TURN_BYTES or match_bytes > _MOST_MATCH_BYTES or match_seconds > _MOST_MATCH_SECONDS
