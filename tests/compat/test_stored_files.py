"""The command and the server open what each release stored, and go on with it as that release did."""

import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest

from manual import ROOT
from released_data import assert_holds
from test_server import Client, Server

FIXTURES = ROOT / "tests" / "fixtures"


def expected_of(stored):
    return json.loads((stored / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("stored", sorted((FIXTURES / "command").iterdir()), ids=lambda path: path.name)
def test_the_commands_files(stored, tmp_path):
    expected, folder = expected_of(stored), shutil.copytree(stored / "files", tmp_path / "files")
    # Git keeps neither the files' times nor the folder that they were in.
    for second, name in enumerate(expected["oldest_first"]):
        content = (folder / name).read_bytes()
        (folder / name).write_bytes(content.replace(expected["written_in"].encode(), folder.as_posix().encode()))
        os.utime(folder / name, (second, second))
    for step in expected["then"]:
        done = subprocess.run(
            [sys.executable, "-m", "shutthebox", *shlex.split(step["command"])],
            cwd=folder,
            env=os.environ | {"SHUTTHEBOX_DATA_DIR": "data"},
            input="".join(f"{line}\n" for line in step.get("typed", [])),
            capture_output=True,
            encoding="utf-8",
        )
        assert (done.returncode, done.stderr) == (0, ""), step["command"]
        if "json" in step:
            assert_holds(json.loads(done.stdout), step["json"], step["command"])
        if "shows" in step:
            assert step["shows"] in done.stdout


@pytest.mark.parametrize("stored", sorted((FIXTURES / "server").iterdir()), ids=lambda path: path.name)
def test_the_servers_database(stored, tmp_path):
    expected, server = expected_of(stored), Server(tmp_path)
    shutil.copyfile(stored / "matches.sqlite", server.database)
    server.start()
    try:
        players = [Client(server, token) for token in expected["tokens"]]
        for step in expected["then"]:
            assert_holds(players[step["player"]].ask(*step["request"]), step["reply"], step["request"][1])
    finally:
        server.kill()
