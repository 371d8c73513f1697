"""Saved games on disk. Nothing is replaced unless it has just been read and understood."""

import contextlib
import json
import os
import secrets
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import shutthebox as stb
from shutthebox.cli.files import data_folder, load, locked, path_text, write_atomically
from shutthebox.cli.reading import InputError


class SaveFile:
    """The file that one game is kept in. It only ever replaces the state that it loaded or wrote itself."""

    def __init__(self, path: Path | None = None) -> None:
        name = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}.json"
        self.path = path or _games_folder() / name
        self._on_disk: str | None = None

    @property
    def is_used(self) -> bool:
        """Whether a game has been loaded from the file or written to it."""
        return self._on_disk is not None

    def load(self) -> stb.Game:
        game = load(self.path, stb.Game.from_json)
        self._on_disk = game.to_json()
        return game

    def holds(self, game: stb.Game) -> bool:
        """Whether `game` is as it was last loaded or written."""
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
        # Replaying a long game before every prompt would slow it down.
        is_as_written = load(self.path, str.strip) == self._on_disk
        if not is_as_written and load(self.path, stb.Game.from_json).to_json() != self._on_disk:
            raise InputError(f"{path_text(self.path)} was changed by another program")

    def _replace(self, text: str) -> None:
        try:
            write_atomically(self.path, text)
        except KeyboardInterrupt:
            # The file may hold either state; the next write must not take it for another program's.
            write_atomically(self.path, text)
            self._on_disk = text
            raise
        self._on_disk = text


def note_last_played(path: Path) -> None:
    """Lets `last_game` find a save that is outside the data folder."""
    if path.parent != _games_folder():
        with contextlib.suppress(InputError), locked():
            write_atomically(_note_path(), json.dumps(str(path.absolute())))


def last_game() -> Path:
    """The game that was played last, wherever it is kept."""
    paths = list(_games_folder().glob("*.json"))
    with contextlib.suppress(InputError, ValueError, TypeError):
        paths.append(Path(load(_note_path(), json.loads)))
    for path, _ in _latest_first(paths):
        return path
    raise InputError(f"there is no game in {path_text(_games_folder())}; play one, or name a file")


def last_unfinished() -> Path:
    """The unfinished game in the data folder that was played last."""
    folder = _games_folder()
    for path, game in _latest_first(folder.glob("*.json")):
        if not game.is_over:
            return path
    raise InputError(f"there is no unfinished game in {path_text(folder)}; name a file, as in --resume game.json")


def _latest_first(paths: Iterable[Path]) -> Iterator[tuple[Path, stb.Game]]:
    for path in sorted(filter(Path.is_file, paths), key=lambda path: path.stat().st_mtime_ns, reverse=True):
        with contextlib.suppress(InputError):
            yield path, load(path, stb.Game.from_json)


def _games_folder() -> Path:
    return data_folder() / "games"


def _note_path() -> Path:
    return data_folder() / "last-played.json"
