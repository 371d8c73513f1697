"""The checks in api/ notice a break. `make check-api` runs this on the copies that they have passed."""

import shutil
import subprocess
import sys

import pytest

from adapt import ROOT

API = ROOT / "target" / "api"
CHECKS = {
    "python": ([sys.executable, "api/check_python.py", API / "released/python"], API / "today/python"),
    "typescript": (["node", "api/check_typescript.js", API / "released/bindings/wasm/dist/esm"], API / "today/esm"),
    "command": ([sys.executable, "api/check_command.py", API / "released/api/command.txt"], ROOT / "api"),
}


@pytest.mark.parametrize(
    ("check", "file", "text", "changed", "named"),
    [
        ("python", "shutthebox/_native.pyi", "def undo(self)", "def take_back(self)", "Game.undo"),
        ("python", "shutthebox/_native.pyi", "def undo(self)", "def undo(self, steps: int)", "steps"),
        ("python", "shutthebox/rl/truth.py", "seat: int = 0", "seat: int = 1", "seat"),
        ("python", "shutthebox/__init__.py", "    simulate_match,\n", "", "simulate_match"),
        ("typescript", "game.d.ts", "undo()", "takeBack()", "Game.undo is gone"),
        ("typescript", "game.d.ts", "undo()", "undo(steps: number)", "Game.undo needs more"),
        ("command", "command.txt", "--real-dice,", "--own-dice,", "play --real-dice"),
        ("command", "command.txt", "choices=play,", "choices=", "COMMAND"),
    ],
)
def test_a_break_fails_by_name(tmp_path, check, file, text, changed, named):
    command, folder = CHECKS[check]
    today = shutil.copytree(folder, tmp_path / "today")
    source = (today / file).read_text(encoding="utf-8")
    assert text in source
    (today / file).write_text(source.replace(text, changed), encoding="utf-8")
    done = subprocess.run([*command, today / file if check == "command" else today], cwd=ROOT, capture_output=True)
    assert done.returncode == 1
    assert named in done.stderr.decode()
    assert b"Traceback" not in done.stderr
