"""What may be sent to a terminal: a little emphasis, and no control character that came from input."""

import contextlib
import importlib
import io
import os
import re
import shutil
import sys
import unicodedata
from typing import TextIO

BOLD = "1"
DIM = "2"
GOOD = "1;32"

# Control characters, bytes that are not text, and the separators of lines and paragraphs.
_UNSAFE_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
# These reorder the rest of a line, and so could swap two players' scores.
_REORDERING_CLASSES = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def is_terminal(stream: TextIO | None) -> bool:
    """Whether a person reads `stream` on a terminal that can redraw a line."""
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def line_width(stream: TextIO | None) -> int:
    """How long a line may be. A pipe or a file takes any."""
    return shutil.get_terminal_size().columns if stream is not None and stream.isatty() else sys.maxsize


def styled(text: str, style: str | None) -> str:
    """`text` with emphasis, if stdout is a terminal and NO_COLOR is not set."""
    if style and text and is_terminal(sys.stdout) and not os.environ.get("NO_COLOR") and _understands_styles():
        return f"\x1b[{style}m{text}\x1b[0m"
    return text


def printable(text: str) -> str:
    """`text` with each control character, and each byte that is not text, written as an escape."""
    return "".join(ascii(char)[1:-1] if _is_unsafe(char) else char for char in text)


def _is_unsafe(char: str) -> bool:
    """`str.isprintable` would also reject spaces, joiners and new emoji, which are parts of people's names."""
    return unicodedata.category(char) in _UNSAFE_CATEGORIES or unicodedata.bidirectional(char) in _REORDERING_CLASSES


def escape_what_cannot_be_converted() -> None:
    """Makes sure that no name, path or typed byte fails to convert on its way in or out."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            with contextlib.suppress(io.UnsupportedOperation):
                stream.reconfigure(errors="backslashreplace")


def turn_on_line_editing() -> None:
    """Lets people use the arrow keys at prompts, where Python has `readline`."""
    if is_terminal(sys.stdin) and is_terminal(sys.stdout):
        with contextlib.suppress(ImportError):
            importlib.import_module("readline")


def ask(prompt: str) -> str:
    """One typed line. Piped input is echoed, so that the output reads the same as on a terminal."""
    if sys.stdin is None:
        raise EOFError
    try:
        line = input(prompt).removeprefix("\N{BYTE ORDER MARK}").strip()
    except (EOFError, KeyboardInterrupt):
        print()
        raise
    if not sys.stdin.isatty():
        print(printable(line))
    return line


def _understands_styles() -> bool:
    """The old Windows console would print the escape codes; Windows Terminal obeys them."""
    return os.name != "nt" or "WT_SESSION" in os.environ


def unstyled(text: str) -> str:
    """`text` without the codes that `styled` adds."""
    return re.sub(r"\x1b\[[\d;]*m", "", text)
