"""The render modes, which every environment has."""

from typing import Any

from shutthebox._native import Position
from shutthebox.errors import InvalidArgumentError
from shutthebox.rl import image

RENDER_MODES = ("ansi", "human", "rgb_array")


def metadata() -> dict[str, Any]:
    return {"render_modes": list(RENDER_MODES), "render_fps": 1}


def check_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise InvalidArgumentError(f"unknown render mode {mode!r}; choose from {', '.join(RENDER_MODES)}")
    return mode


def render(position: Position, mode: str | None) -> Any:
    """Returns text under "ansi" and an image under "rgb_array". Prints the text under "human"."""
    if mode == "human":
        print(position.render(), end="\n\n")
    if mode == "rgb_array":
        return image.draw(position)
    return position.render() if mode == "ansi" else None
