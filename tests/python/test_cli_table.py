"""The command at a table: several people, real dice, slips of the finger and the score sheet."""

import json
import os
import sys
import time

import pytest

import shutthebox as stb
from typed_games import SHUT_THE_BOX, TO_ONE_DIE, TURN_OF_25, records, typed_for


def rows(output):
    return [line.split() for line in output.splitlines()]


def test_a_number_seats_that_many_people(run, saved):
    assert "Player 1" in run("play --players 4", [""])
    assert saved().format == stb.Format.rounds(players=4)
    assert [saved().meta[f"seat{at}"] for at in range(4)] == [f"person:Player {at}" for at in range(1, 5)]


@pytest.mark.parametrize("count", ["0", "9"])
def test_a_number_that_no_table_has_is_refused(run, count):
    assert f"not {count}" in run(f"play --players {count}", status=2)


@pytest.mark.parametrize(("options", "count"), [("", None), ("--rounds 3", 3)])
def test_a_limit_has_no_count_of_rounds_unless_one_is_given(run, saved, options, count):
    run(f"play --players 4 --limit 45 {options}", [""])
    assert saved().format == stb.Format.rounds(count, 4, limit=45)


def test_play_goes_on_to_the_limit(run, saved):
    output = run("play --players hard easy --limit 300 --no-shut-wins --seed 1")
    before_last_round = [sum(turns[:-1]) for turns in saved().sheet]
    assert max(before_last_round) < 300 <= max(saved().scores)
    assert "Round 6, playing to 300" in output
    assert json.loads(run("review --by score --json"))["format"]["count"] is None


def test_four_play_to_45_by_totals(run, saved):
    expected = stb.play(stb.Game(stb.Rules(one_die="never"), stb.Format.rounds(50, 4, limit=45), seed=1), "hard")
    steps = [event for event in expected.history if event.kind != "turn_end"]
    typed = [str(it.total) if it.kind == "roll" else " ".join(map(str, it.tiles)) for it in steps]
    output = run("play --players 4 --limit 45 --real-dice --one-die never", typed)
    assert "  ! " not in output
    assert (saved().sheet, saved().winners) == (expected.sheet, expected.winners)
    assert ["Total", *map(str, expected.scores)] in rows(output)


@pytest.mark.parametrize(
    ("options", "typed", "cause"),
    [("", "1", "from 2 to 12"), ("", "45", "from 2 to 12"), ("--moves face-or-sum", "8", "the faces matter")],
)
def test_a_total_that_will_not_do_is_refused(run, folder, options, typed, cause):
    assert cause in run(f"play --real-dice {options}", [typed])
    assert not list(folder.glob("data/games/*"))


def test_faces_that_nobody_typed_are_never_shown(run):
    output = run("play --real-dice", ["8", "box", "8", "undo", "undo", "8"]) + run("review")
    assert "rolled 8" in output
    assert "= 8" not in output


def test_undo_goes_back_through_every_turn_and_after_a_resume(run, saved):
    run("play --players 2 --real-dice", TURN_OF_25 * 3)
    history = saved().history
    for steps_left in reversed(range(3 * len(TURN_OF_25))):
        assert "taken back" in run("play --resume", ["undo"])
        assert len([event for event in saved().history if event.kind != "turn_end"]) == steps_left
        assert saved().history == history[: len(saved().history)]
    assert "nothing to undo" in run("play --resume", ["undo"])


def test_a_roll_that_ended_the_game_is_taken_back_with_its_record(run, folder, saved):
    run("play --real-dice --save first.json", TURN_OF_25)
    output = run("play --real-dice --save game.json", [*TO_ONE_DIE, "2,", "2", "1", "1", "2,", "undo"])
    assert "new record" in output
    assert not saved("game.json").is_over
    assert records(folder) == {(9, "solo"): 25}


def test_a_finished_game_is_reopened_by_undo(run, folder, saved):
    run("play --real-dice --save game.json", SHUT_THE_BOX)
    assert records(folder) == {(9, "solo"): 0}
    assert "Final score: 3" in run("play --resume game.json", ["undo", "undo", "6,"])
    assert (saved("game.json").scores, records(folder)) == ((3,), {(9, "solo"): 3})


def test_undo_never_rolls_the_seeds_dice_again(run, saved):
    run("play --seed 1", [""])
    assert "nothing to undo" in run("play --resume --real-dice", ["undo"])
    assert len(saved().history) == 1


def test_the_sheet_tells_who_has_not_played(run):
    output = run("play --players A B C --real-dice --no-shut-wins", [*SHUT_THE_BOX, "score"])
    assert ["1", "0", "-", "-"] in rows(output)
    output = run("play --resume", [*TURN_OF_25 * 3, "score"])
    assert [row for row in rows(output) if row[:1] in (["1"], ["2"], ["Total"])] == [
        ["1", "0", "25", "25"],
        ["2", "25", "-", "-"],
        ["Total", "25", "25", "25"],
    ]


def test_review_takes_the_game_played_last(run, folder):
    assert "there is no game" in run("review", status=2)
    for options, typed, score in [("", TURN_OF_25, 25), ("--save game.json", SHUT_THE_BOX, 0), ("", TURN_OF_25, 25)]:
        for path in folder.rglob("*.json"):
            os.utime(path, (0, path.stat().st_mtime - 10))
        run(f"play --real-dice {options}", typed)
        assert json.loads(run("review --json"))["players"][0]["result"] == score


@pytest.mark.parametrize(
    ("line", "typed"),
    [("play --players 4 --limit 45 --real-dice", ["help", "what", "12", "m"]), ("records", []), ("solve", [])],
)
def test_a_narrow_terminal_gets_whole_words(run, monkeypatch, line, typed):
    wide = run(line, typed)
    monkeypatch.setenv("COLUMNS", "50")
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    narrow = run(line, typed)
    # A table that is too wide goes on in another, which repeats the first column.
    assert set(narrow.split("Saved.")[0].split()) == set(wide.split("Saved.")[0].split())
    lines = [it for it in narrow.splitlines() if "--resume" not in it and "/" not in it]
    assert [it for it in lines if len(it) > 50] == []


@pytest.mark.long
def test_a_long_match_does_not_slow_down(run, saved):
    game = stb.play(stb.Game(None, stb.Format.rounds(50, 8, False), seed=1), "greedy")
    typed, clock = typed_for(game, range(8)), []

    def timed(lines):
        return [lambda: clock.append(time.process_time()), *lines, lambda: clock.append(time.process_time())]

    run(
        "play --players 8 --rounds 50 --no-shut-wins --seed 1",
        [*timed(typed[:300]), *typed[300:-301], *timed(typed[-301:-1]), typed[-1]],
    )
    assert saved().history == game.history
    assert len(game.history) > 2400
    assert clock[3] - clock[2] < 4 * (clock[1] - clock[0])


def test_the_limit_is_announced(run):
    table = "play --players 3 --limit 25 --real-dice"
    output = run(table, TURN_OF_25)
    assert "playing to 25: Player 1" in output and "playing to 25 (the last round): Player 2" in output
    assert "Player 1  At the limit: no further round." in run(f"{table} --knockout", TURN_OF_25)
    assert "the last round" not in run(f"{table} --knockout", TURN_OF_25)
    assert "(the last round): Player 3" in run(f"{table} --knockout", TURN_OF_25 * 2)
    assert "At the limit" not in run(table.replace("25", "26") + " --knockout", TURN_OF_25)


def test_a_narrow_terminal_gets_every_players_score(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    names = ["Annabelle", "Christopher", "Maximilian", "Grandmother"]
    output = run(f"play --players {' '.join(names)} --rounds 1 --real-dice", TURN_OF_25 * 4).split("A draw")[1]
    assert [it for it in output.splitlines() if len(it) > 50 and "review" not in it] == []
    assert [row for row in rows(output) if row[:1] == ["Total"]] == [["Total", "25", "25", "25"], ["Total", "25"]]


def test_the_game_is_described_with_every_option_of_its_format(run):
    changes = {
        "count": ("--rounds 2", "up to 2 rounds"),
        "shut_wins": ("--shut-wins", "a shut box wins at once"),
        "limit": ("--limit 30", "a total of 30 or more"),
        "knockout": ("--knockout", "knocks a player out"),
        "rotate": ("--rotate", "the next player starts"),
        "handicap": ("--handicap 5,0", "the totals start at 5, 0"),
    }
    assert {*changes, "kind", "players"} == stb.to_data(stb.Format.rounds()).keys()
    output = run("play --players 2 " + " ".join(option for option, _ in changes.values()))
    assert [words for _, words in changes.values() if words not in output] == []
