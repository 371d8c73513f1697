"""The order in which games were played, wherever they are kept, for `play --resume` and `review` without a file."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

import shutthebox as stb
from shutthebox.cli.files import data_folder, games_folder, load, locked, path_text, write_atomically
from shutthebox.cli.reading import InputError


def note_played(path: Path, left_behind: Path | None = None) -> None:
    """Notes that the game in `path` is the latest. A file that the game has `left_behind` is not offered again."""
    with locked():
        is_current = {name: flag for name, flag in _read_list().items() if os.path.lexists(name)}
        if left_behind is not None:
            is_current[_full_name(left_behind)] = False
        is_current.pop(_full_name(path), None)
        is_current[_full_name(path)] = True
        write_atomically(_list_path(), json.dumps(is_current, indent=0))


def last_game() -> Path:
    """The game that was played last."""
    for path in _latest_first():
        return path
    raise InputError(f"there is no game in {path_text(games_folder())}; play one, or name a file")


def last_unfinished() -> Path:
    """The unfinished game that was played last. A damaged save is refused, since that may be the game."""
    for path in _latest_first():
        try:
            if not load(path, stb.Game.from_json).is_over:
                return path
        except InputError as error:
            raise InputError(f"{error}; mend or remove it, or name a file, as in --resume game.json") from None
    raise InputError("there is no unfinished game; name a file, as in --resume game.json")


def _latest_first() -> Iterator[Path]:
    """The listed saves. Then, by the times of their files, the saves that were copied in or that version 0.1 wrote."""
    is_current = _read_list()
    listed = (Path(name) for name in reversed(is_current) if is_current[name])
    yield from filter(Path.is_file, listed)
    found = [*games_folder().glob("*.json"), *_noted_by_first_versions()]
    unlisted = [path for path in found if path.is_file() and _full_name(path) not in is_current]
    yield from sorted(unlisted, key=lambda path: path.stat().st_mtime_ns, reverse=True)


def _read_list() -> dict[str, bool]:
    """For each file, the oldest first, whether its game is still kept there and has not moved to another file."""
    path = _list_path()
    is_current = load(path, json.loads) if os.path.lexists(path) else {}
    if not isinstance(is_current, dict):
        raise InputError(f"cannot read {path_text(path)}: it is no list of games")
    return is_current


def _noted_by_first_versions() -> list[Path]:
    """Version 0.1 noted only the last save outside the data folder, in a file of its own."""
    note = data_folder() / "last-played.json"
    return [Path(str(load(note, json.loads)))] if note.exists() else []


def _full_name(path: Path) -> str:
    return os.path.realpath(path)


def _list_path() -> Path:
    return data_folder() / "played.json"
