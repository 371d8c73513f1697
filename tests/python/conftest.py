"""The command in a folder of its own, with someone at its keyboard."""

import io
import shlex
import signal
import sys

import pytest

import shutthebox as stb
from shutthebox.cli import main


class Keyboard(io.StringIO):
    """Types lines. A function among them is what happens meanwhile."""

    def __init__(self, lines):
        super().__init__()
        self.lines = iter(lines)

    def readline(self):
        for line in self.lines:
            if not callable(line):
                return line + "\n"
            line()
        return ""


@pytest.fixture(autouse=True, scope="session")
def _ctrl_c_is_heard():
    """A shell starts a job in the background with SIGINT ignored."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHUTTHEBOX_DATA_DIR", str(tmp_path / "data"))
    (tmp_path / "data").mkdir()
    return tmp_path


@pytest.fixture
def run(folder, capsys, monkeypatch):
    def run(line, typed=(), status=0):
        monkeypatch.setattr(sys, "stdin", Keyboard(typed))
        ended = main(shlex.split(line))
        output = "".join(capsys.readouterr())
        assert ended == status, output
        assert output.replace("\n", "").isprintable()
        return output

    return run


@pytest.fixture
def saved(folder):
    def saved(pattern="data/games/*.json"):
        (path,) = folder.glob(pattern)
        return stb.Game.from_json(path.read_text(encoding="utf-8"))

    return saved
