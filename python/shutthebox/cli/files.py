"""Reads files as people hand them over, and writes them whole or not at all."""

import json
import os
import secrets
import shlex
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import platformdirs

import shutthebox as stb
from shutthebox._native import MAX_JSON_BYTES
from shutthebox.cli.reading import InputError
from shutthebox.cli.terminal import printable

_Loaded = TypeVar("_Loaded")


def data_folder() -> Path:
    """Where records and saved games are kept."""
    chosen = os.environ.get("SHUTTHEBOX_DATA_DIR")
    return read_path(chosen) if chosen else platformdirs.user_data_path("shutthebox", appauthor=False)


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
    except stb.ShutTheBoxError as error:
        reason = str(error).removeprefix("cannot read ")
    raise InputError(f"cannot read {path_text(path)}: {reason}")


def write_atomically(path: Path, text: str) -> None:
    """Replaces a file in one step. A link stays a link, and the file keeps its permissions."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".shutthebox-{secrets.token_hex(8)}.tmp"
    try:
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("x", encoding="utf-8") as file:
                file.write(text + "\n")
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path_text(path)}: {error.strerror or error}") from None
