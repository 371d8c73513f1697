"""`play --resume` and `review` without a file open the game that was played last, wherever it is kept."""

import os
import shutil

import pytest

from typed_games import TURN_OF_25


def resumed(run):
    (line,) = (line for line in run("play --resume").splitlines() if line.startswith("File "))
    return line.rstrip("'\"")


def test_the_last_game_is_opened_wherever_it_is(run, folder, monkeypatch):
    run("play", [""])
    run("play --save one.json", [""])
    run("play", ["", "save two.json"])
    monkeypatch.chdir(folder / "data")
    assert resumed(run).endswith("two.json")
    run("play --resume ../one.json")
    assert resumed(run).endswith("one.json")
    assert "one.json" in run("review")


def test_the_times_of_the_files_do_not_count(run, folder):
    run("play --save one.json")
    run("play --save two.json")
    os.utime(folder / "two.json", (0, 0))
    assert resumed(run).endswith("two.json")


def test_finished_and_deleted_games_are_passed_over(run, folder):
    run("play", [""])
    run("play --save open.json")
    run("play --save deleted.json")
    run("play --real-dice --save finished.json", TURN_OF_25)
    (folder / "deleted.json").unlink()
    assert resumed(run).endswith("open.json")


@pytest.mark.parametrize(("options", "typed"), [("", ["save moved.json"]), ("--save moved.json", [])])
def test_the_file_that_a_game_left_behind_is_not_opened(run, options, typed):
    run("play --real-dice", TURN_OF_25[:2])
    run(f"play --resume {options}", [*typed, *TURN_OF_25[2:]])
    assert "no unfinished game" in run("play --resume", status=2)


def test_a_run_that_is_killed_counts(run, folder):
    run("play", [""])
    run("play --save game.json", ["", lambda: shutil.copytree(folder / "data", folder / "as it was")])
    shutil.rmtree(folder / "data")
    (folder / "as it was").rename(folder / "data")
    assert resumed(run).endswith("game.json")


@pytest.mark.parametrize("name", ["game.json", "data/played.json"])
@pytest.mark.parametrize("command", ["play --resume", "review"])
def test_damage_is_reported_and_no_older_game_is_opened(run, folder, name, command):
    run("play", [""])
    run("play --save game.json")
    (folder / name).write_text("{")
    assert (folder / name).name in run(command, status=2)


def test_a_list_that_cannot_be_read_stops_no_game(run, folder, saved):
    (folder / "data/played.json").write_text("[")
    assert run("play --real-dice", TURN_OF_25).count("will need the name") == 1
    assert (saved().scores, (folder / "data/played.json").read_text()) == ((25,), "[")
