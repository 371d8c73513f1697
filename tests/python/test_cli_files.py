"""The command's files under races, kills and scanners, and the exchange of records."""

import contextlib
import errno
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

import shutthebox as stb
from typed_games import SHUT_THE_BOX, TURN_OF_25, records, typed_for

PATIENCE = 60


@contextlib.contextmanager
def playing(options, typed, stdin=subprocess.PIPE, stdout=subprocess.PIPE):
    command = [sys.executable, "-u", "-m", "shutthebox", "play", *options.split()]
    with subprocess.Popen(command, stdin=stdin, stdout=stdout, bufsize=0) as process:
        try:
            for line in typed:
                process.stdin.write(f"{line}\n".encode())
            yield process
        finally:
            process.kill()


def wait_for_prompts(process, count):
    shown = b""
    while shown.count(b" > ") < count:
        shown += (more := process.stdout.read(4096))
        assert more, shown


@pytest.mark.parametrize("pairs", [4, pytest.param(50, marks=pytest.mark.stress)])
def test_games_that_end_together_keep_both_records(folder, pairs):
    *before, last = TURN_OF_25
    for _ in range(pairs):
        with playing("--real-dice", before) as one, playing("--real-dice --tiles 10", before) as other:
            for process in (one, other):
                wait_for_prompts(process, len(TURN_OF_25))
            for process in (one, other):
                process.stdin.write(f"{last}\n".encode())
            assert all(b"A new record" in process.communicate(timeout=PATIENCE)[0] for process in (one, other))
        assert records(folder) == {(9, "solo"): 25, (10, "solo"): 35}
        (folder / "data/records.json").unlink()


@pytest.mark.parametrize("kills", [2, pytest.param(25, marks=pytest.mark.stress)])
@pytest.mark.parametrize("drafts_in", [".", "data"], ids=["of the game", "of the records"])
def test_a_kill_in_the_middle_of_a_write_damages_nothing(run, folder, saved, drafts_in, kills):
    game = stb.play(stb.Game(None, stb.Format.rounds(20, 8, False), seed=1), "greedy")
    options = "--players 8 --rounds 20 --no-shut-wins --seed 1 --save game.json"

    # A pipe on Windows would not hold it all.
    (folder / "typed").write_text("\n".join(typed_for(game, range(8))) + "\n")

    def has_draft():
        return any((folder / drafts_in).glob("*.tmp"))

    def time_of_list():
        # Reading it would keep Windows from replacing it.
        return (folder / "data/played.json").stat().st_mtime_ns

    landed = 0
    for _ in range(50 * kills):
        for name in ("game.json", "data/records.json"):
            (folder / name).unlink(missing_ok=True)
        run("play --real-dice", TURN_OF_25)
        listed_at = time_of_list()
        with (folder / "typed").open() as typed, playing(options, [], typed, subprocess.DEVNULL) as process:
            # The list of games is written once, after the first save. The records' drafts come after that.
            while process.poll() is None and time_of_list() == listed_at:
                pass
            while process.poll() is None and not has_draft():
                pass
        landed += has_draft()
        history = saved("game.json").history
        assert history == game.history[: len(history)]
        assert records(folder)[9, "solo"] == 25
        run(
            "play --resume game.json",
            typed_for(game, range(8))[len([it for it in history if it.kind != "turn_end"]) :][:1],
        )
        # If no draft was seen in time, the game has been played to its end.
        assert len(saved("game.json").history) >= min(len(history) + 1, len(game.history))
        assert not list(folder.rglob("*.tmp"))
        if landed == kills:
            break
    assert landed == kills


def hold_files(monkeypatch, tries):
    """Refuses to replace each file so many times, as Windows does while a scanner has it open."""
    replace, refused = Path.replace, []

    def held(draft, target):
        if refused.count(target) < tries:
            refused.append(target)
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", held)


def test_a_file_that_a_scanner_holds_is_tried_again(run, folder, saved, monkeypatch):
    hold_files(monkeypatch, 3)
    assert "shutthebox:" not in run("play --real-dice", TURN_OF_25)
    assert (saved().scores, records(folder)) == ((25,), {(9, "solo"): 25})


def test_a_file_that_stays_held_is_reported(run, folder, monkeypatch):
    hold_files(monkeypatch, 1000)
    assert "Access is denied" in run("records --export out.json", status=2)
    assert [path.name for path in folder.iterdir()] == ["data"]


def test_read_only_files_stay_as_they_are(run, folder, saved):
    run("play --real-dice --tiles 10", TURN_OF_25)
    next(folder.glob("data/games/*.json")).unlink()
    run("play --real-dice --save game.json", TURN_OF_25[:2])
    paths = [folder / "game.json", folder / "data/records.json"]
    for path in paths:
        path.chmod(0o444)
    before = [path.read_bytes() for path in paths]
    assert run("play --resume game.json", TURN_OF_25[2:]).count("it is read-only") == 2
    assert [path.read_bytes() for path in paths] == before
    assert saved().scores == (25,)


def test_a_save_does_not_need_the_data_folder(run, folder, saved):
    (folder / "data").rmdir()
    (folder / "data").touch()
    assert "records are not kept" in run("play --real-dice --save game.json", TURN_OF_25)
    assert saved("game.json").scores == (25,)


def test_records_are_listed_with_their_rules(run):
    assert "No records yet" in run("records")
    run("play --real-dice", SHUT_THE_BOX)
    run("play --real-dice --players 2 --tiles 11 --one-die-forced", TURN_OF_25)
    listed = [" ".join(line.split()) for line in run("records").splitlines()[1:]]
    assert listed == ["0 none solo classic", "46 3-7,10,11 rounds classic --tiles 1-11 --one-die-forced"]


def test_records_are_exchanged_as_the_library_writes_them(run, folder):
    theirs = stb.Records()
    for game in (stb.play(stb.Game(rules, seed=1), "hard") for rules in ("classic", "double_shutter")):
        theirs.add(game)
    (folder / "theirs.json").write_text(theirs.to_json(), encoding="utf-16")
    run("play --real-dice", SHUT_THE_BOX)
    assert "Merged: 1 new record." in run("records --merge theirs.json")
    assert "Merged: 0 new records." in run("records --merge theirs.json --export ours.json")
    theirs.merge(stb.Records.from_json((folder / "data/records.json").read_text()))
    assert (len(theirs), theirs.best().score) == (2, 0)
    assert (folder / "ours.json").read_text() == run("records --json") == theirs.to_json() + "\n"


def test_an_export_keeps_what_its_file_holds(run, folder):
    run("play --real-dice --tiles 10", TURN_OF_25)
    (folder / "data/records.json").rename("out.json")
    run("play --real-dice", TURN_OF_25)
    assert "Exported 2 records" in run("records --export out.json")
    assert records(folder) == {(9, "solo"): 25}


@pytest.mark.parametrize("options", ["--merge good.json game.json", "--merge good.json --export game.json"])
def test_a_file_that_holds_no_records_changes_nothing(run, folder, options):
    run("play --real-dice --save game.json", TURN_OF_25)
    (folder / "data/records.json").rename("good.json")
    before = (folder / "game.json").read_bytes()
    assert "cannot read game.json" in run(f"records {options}", status=2)
    assert (folder / "game.json").read_bytes() == before
    assert not (folder / "data/records.json").exists()


def test_a_file_system_without_locks_still_gets_the_records(run, folder, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(pytest.importorskip("fcntl", reason="Windows has no flock"), "flock", refuse)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # filelock tells that it locks in another way.
        run("play --real-dice", TURN_OF_25)
    assert records(folder) == {(9, "solo"): 25}
