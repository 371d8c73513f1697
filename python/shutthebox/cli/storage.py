"""Saved games on disk. No file is replaced without being read and understood first."""

import contextlib
import os
import secrets
import time
from pathlib import Path

import shutthebox as stb
from shutthebox.cli.files import games_folder, load, locked, path_text, write_atomically
from shutthebox.cli.reading import InputError


class SaveFile:
    """The file that one game is kept in. A write replaces only the state that this object last loaded or wrote."""

    def __init__(self, path: Path | None = None) -> None:
        name = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}.json"
        self.path = path or games_folder() / name
        self._on_disk: str | None = None

    @property
    def is_used(self) -> bool:
        """Whether this object has loaded a game or written one."""
        return self._on_disk is not None

    def load(self) -> stb.Game:
        game = load(self.path, stb.Game.from_json)
        self._on_disk = game.to_json()
        return game

    def holds(self, game: stb.Game) -> bool:
        """Whether `game` is unchanged since the last load or write."""
        return self._on_disk == game.to_json()

    def write(self, game: stb.Game) -> None:
        with contextlib.ExitStack() as held:
            # A save outside the data folder must not depend on that folder.
            with contextlib.suppress(InputError):
                held.enter_context(locked())
            if os.path.lexists(self.path):
                self._check_own()
            self._replace(game.to_json())

    def _check_own(self) -> None:
        if self._on_disk is None:
            raise InputError(f"{path_text(self.path)} already exists; choose another name")
        # The text is compared first, since replaying a long game before every prompt would be slow.
        is_as_written = load(self.path, str.strip) == self._on_disk
        if not is_as_written and load(self.path, stb.Game.from_json).to_json() != self._on_disk:
            raise InputError(f"{path_text(self.path)} was changed by another program")

    def _replace(self, text: str) -> None:
        try:
            write_atomically(self.path, text)
        except KeyboardInterrupt:
            # The file may hold either state; the next write must not take that state for another program's.
            write_atomically(self.path, text)
            self._on_disk = text
            raise
        self._on_disk = text
