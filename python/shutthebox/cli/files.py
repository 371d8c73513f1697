"""Reads files as people hand them over, and writes them whole or not at all."""

import contextlib
import json
import os
import secrets
import shlex
import shutil
import stat
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import platformdirs

import shutthebox as stb
from shutthebox._native import MAX_JSON_BYTES
from shutthebox.cli.reading import InputError
from shutthebox.cli.terminal import printable

_Loaded = TypeVar("_Loaded")

_SECONDS_FOR_LOCK = 20
# On Windows, a virus scanner or an indexer holds a new file for a moment.
_SECONDS_BEFORE_RETRIES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
_DRAFT = ".shutthebox-{}.tmp"


def data_folder() -> Path:
    """Where records and saved games are kept."""
    chosen = os.environ.get("SHUTTHEBOX_DATA_DIR")
    return read_path(chosen) if chosen else platformdirs.user_data_path("shutthebox", appauthor=False)


def games_folder() -> Path:
    """Where a game is saved unless a file is named."""
    return data_folder() / "games"


def read_path(text: str) -> Path:
    """A path as typed or pasted: no shell may have taken off its quotes or expanded its `~`."""
    if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1]
    if not text or "\0" in text:
        raise InputError("give the name of a file, as in game.json")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser raises for an unknown user)


def path_text(path: Path) -> str:
    """A path as it could be pasted into a command line."""
    return printable(subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(str(path)))


def load(path: Path, parse: Callable[[str], _Loaded]) -> _Loaded:
    """Parses a JSON file in UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_JSON_BYTES + 1)
        if len(content) <= MAX_JSON_BYTES:
            return parse(content.decode(json.detect_encoding(content)))
        reason = f"it is larger than {MAX_JSON_BYTES >> 20} MiB"
    except OSError as error:
        reason = error.strerror or str(error)
    except UnicodeError:
        reason = "it is not UTF-8 or UTF-16 text"
    except (stb.ShutTheBoxError, json.JSONDecodeError) as error:
        reason = str(error).removeprefix("cannot read ")
    raise InputError(f"cannot read {path_text(path)}: {reason}")


@contextlib.contextmanager
def locked() -> Iterator[None]:
    """Keeps other runs from writing. The system lets go of the lock if this run is killed."""
    import filelock  # The package is slow to import, and most commands write nothing.

    path = data_folder() / ".lock"
    lock = filelock.FileLock(path, timeout=_SECONDS_FOR_LOCK)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except filelock.Timeout:
        raise InputError(f"another run has held {path_text(path)} for {_SECONDS_FOR_LOCK} seconds") from None
    except OSError as error:
        raise InputError(f"cannot lock {path_text(path)}: {error.strerror or error}") from None
    try:
        _remove_drafts(path.parent)
        yield
    finally:
        lock.release()


def write_atomically(path: Path, text: str) -> None:
    """Replaces a file in one step, but no read-only file. A link stays a link, and the file keeps its permissions."""
    target = Path(os.path.realpath(path))
    try:
        if target.exists() and not (target.stat().st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
            raise InputError(f"cannot write {path_text(path)}: it is read-only")
        target.parent.mkdir(parents=True, exist_ok=True)
        _remove_drafts(target.parent)
        for seconds in _SECONDS_BEFORE_RETRIES:
            if _try_to_replace(target, text, may_retry=True):
                return
            time.sleep(seconds)
        _try_to_replace(target, text, may_retry=False)
    except OSError as error:
        raise InputError(f"cannot write {path_text(path)}: {error.strerror or error}") from None


def _try_to_replace(target: Path, text: str, *, may_retry: bool) -> bool:
    """Writes a draft and renames it to `target`. Returns False if the renaming failed and is worth a retry."""
    draft = target.parent / _DRAFT.format(secrets.token_hex(8))
    try:
        with draft.open("x", encoding="utf-8") as file:
            file.write(text + "\n")
            file.flush()
            os.fsync(file.fileno())
        # The target may be held for a moment, or a run with another data folder may have removed the draft.
        with contextlib.suppress(*(PermissionError, FileNotFoundError) if may_retry else ()):
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
            return True
        return False
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _remove_drafts(folder: Path) -> None:
    """Removes the drafts that killed runs left behind."""
    for draft in folder.glob(_DRAFT.format("[0-9a-f]" * 16)):
        with contextlib.suppress(OSError):
            draft.unlink()
