"""What may be sent to a terminal: a little emphasis, and no control character that came from input."""

import os
import sys
from typing import TextIO

BOLD = "1"
DIM = "2"
GOOD = "1;32"


def is_terminal(stream: TextIO | None) -> bool:
    """Whether a person reads `stream` on a terminal that can redraw a line."""
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def styled(text: str, style: str | None) -> str:
    """`text` with emphasis, if stdout is a terminal and NO_COLOR is not set."""
    if style and text and is_terminal(sys.stdout) and not os.environ.get("NO_COLOR") and _understands_styles():
        return f"\x1b[{style}m{text}\x1b[0m"
    return text


def printable(text: str) -> str:
    """`text` with each control character, and each byte that is not text, written as an escape."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _understands_styles() -> bool:
    """The old Windows console would print the escape codes; Windows Terminal obeys them."""
    return os.name != "nt" or "WT_SESSION" in os.environ
