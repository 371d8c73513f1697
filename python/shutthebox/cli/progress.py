"""A progress bar on stderr, for terminals and for long work only."""

import contextlib
import os
import sys
import time

from shutthebox.cli.terminal import is_terminal

_SECONDS_BEFORE_FIRST_DRAW = 0.2
_SECONDS_BETWEEN_DRAWS = 0.05
_BAR_WIDTH = 24


class ProgressBar:
    """A context manager that leaves no trace: the bar is wiped however the work ends."""

    def __init__(self, label: str, *, enabled: bool = True) -> None:
        self._label = label
        self._enabled = enabled and is_terminal(sys.stderr)
        self._next_draw = time.monotonic() + _SECONDS_BEFORE_FIRST_DRAW
        self._drawn = 0

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *exception: object) -> None:
        if self._drawn:
            # The terminal echoes a Ctrl-C as two more characters.
            self._write(" " * (self._drawn + len("^C")) + "\r")

    def update(self, done: float) -> None:
        """Shows that the fraction `done` of the work is done."""
        if not self._enabled or (now := time.monotonic()) < self._next_draw:
            return
        self._next_draw = now + _SECONDS_BETWEEN_DRAWS
        bar = ("#" * int(done * _BAR_WIDTH)).ljust(_BAR_WIDTH, ".")
        # A line that wraps could not be drawn over.
        line = f"{int(100 * done):3}% [{bar}] {self._label}"[: _columns() - len("^C") - 1]
        self._drawn = len(line)
        self._write(line)

    @staticmethod
    def _write(line: str) -> None:
        sys.stderr.write("\r" + line)
        sys.stderr.flush()


def _columns() -> int:
    with contextlib.suppress(OSError):
        return os.get_terminal_size(sys.stderr.fileno()).columns or 80
    return 80
