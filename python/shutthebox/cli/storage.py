"""Saved games and records on disk. Nothing is replaced unless it has just been read and understood."""

import contextlib
import os
import secrets
import time
from pathlib import Path

import shutthebox as stb
from shutthebox.cli.files import data_folder, load, path_text, write_atomically
from shutthebox.cli.reading import InputError


class SaveFile:
    """The file that one game is kept in. It only ever replaces the state that it loaded or wrote itself."""

    def __init__(self, path: Path | None = None) -> None:
        name = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}.json"
        self.path = path or data_folder() / "games" / name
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
        if os.path.lexists(self.path):
            if self._on_disk is None:
                raise InputError(f"{path_text(self.path)} already exists; choose another name")
            if load(self.path, stb.Game.from_json).to_json() != self._on_disk:
                raise InputError(f"{path_text(self.path)} was changed by another program")
        text = game.to_json()
        try:
            write_atomically(self.path, text)
        except KeyboardInterrupt:
            # The file may hold either state; the next write must not take it for another program's.
            write_atomically(self.path, text)
            self._on_disk = text
            raise
        self._on_disk = text


def last_unfinished() -> Path:
    """The unfinished game in the data folder that was played last."""
    folder = data_folder() / "games"
    saves = [path for path in folder.glob("*.json") if path.is_file()]
    for path in sorted(saves, key=lambda path: path.stat().st_mtime_ns, reverse=True):
        with contextlib.suppress(InputError):
            if not load(path, stb.Game.from_json).is_over:
                return path
    raise InputError(f"there is no unfinished game in {path_text(folder)}; name a file, as in --resume game.json")


def read_records() -> stb.Records:
    """The records as they are on disk now."""
    path = data_folder() / "records.json"
    return load(path, stb.Records.from_json) if os.path.lexists(path) else stb.Records()


def add_records(game: stb.Game, seat: int) -> bool:
    """Adds a seat's turns to the records on disk, and tells whether one is a first or lower score."""
    records = read_records()
    before = records.to_json()
    improved = records.add(game, seat)
    if (after := records.to_json()) != before:
        write_atomically(data_folder() / "records.json", after)
    return improved
