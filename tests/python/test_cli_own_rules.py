"""The command under rules from a file, and with a handicap."""

import json

import pytest

import shutthebox as stb
from typed_games import TURN_OF_25

TEXT = '{"answers": {"1+1": [2, [9]], "5+6": []}, "points": {"9": 20}}'
HOUSE = stb.Rules.from_json(TEXT)


@pytest.fixture(autouse=True)
def _house_rules(folder):
    (folder / "house.json").write_text(TEXT)


def rows(output):
    return [line.split() for line in output.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_gives_the_rules_and_options_change_them(run, folder, encoding):
    (folder / "saved.json").write_text(json.dumps(json.loads(TEXT), indent=2), encoding, newline="\r\n")
    solved = json.loads(run("solve --rules saved.json --tiles 10 --json"))
    assert stb.Rules.from_json(solved["rules"]) == HOUSE.replace(tiles=10)
    assert solved["expected_score"] == stb.Solver(HOUSE.replace(tiles=10)).value()


@pytest.mark.parametrize("command", ["solve", "compare", "simulate --games 100", "play"])
def test_every_command_tells_the_rules(run, command):
    output = run(f"{command} --rules house.json")
    assert "for 5+6, nothing" in output
    assert "tile 9 counts 20" in output


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"answers": {"3+7": [6]}}', "roll [3, 7]: a face must be from 1 to 6"),
        ('{"answers": {"3+3": [6],}}', "line 1 column"),
        ('{"anwsers": {}}', "anwsers"),
        ("", "JSON"),
    ],
)
def test_a_bad_file_is_refused_by_name(run, folder, text, words):
    (folder / "bad.json").write_text(text)
    output = run("solve --rules bad.json", status=2)
    assert "cannot read bad.json" in output
    assert words in output


def test_a_file_is_no_preset(run):
    assert "not allowed with" in run("solve --rules house.json --preset odds", status=2)
    assert "cannot read none.json" in run("solve --rules none.json", status=2)
    assert run("solve --preset 'Even Stevens'") == run("solve --preset evens")


@pytest.mark.parametrize("open", [(2, 9), (1, 2, 3), (1, 2, 8, 9)])
def test_a_hint_in_part_of_the_box_is_that_of_the_whole(run, open):
    hint = json.loads(run(f"hint --rules house.json --open {','.join(map(str, open))} --roll 1,1 --json"))
    assert hint["choices"] == stb.to_data(stb.Solver(HOUSE).rank_moves(open, (1, 1)))


def test_a_hint_needs_the_faces(run):
    assert "faces" in run("hint --rules house.json --roll 8", status=2)
    assert "Blocked: the turn ends with a score of 56" in run("hint --rules house.json --roll 6,5")


def test_play_asks_for_faces_and_tells_what_answers_them(run, saved):
    output = run("play --rules house.json --real-dice", ["", "8", "35", "help", "1 1", "8", "9", "5 6"])
    assert "type each face" in output
    assert "then type what each die shows" in output
    assert output.count("! the faces matter in these rules") == 2
    assert "as the total" not in output
    assert "! 8 does not answer 1+1, which takes any tiles that add up to 2, or exactly 9" in output
    assert (saved().rules, saved().scores) == (HOUSE, (36,))


def test_one_die_may_be_typed_as_a_number(run, folder, saved):
    game = stb.Game.from_position(stb.Position(HOUSE, open=[1, 2, 3, 4]), seed=1)
    (folder / "game.json").write_text(game.to_json())
    output = run("play --resume game.json --real-dice", ["1", "1", "4", "2", "undo", "4", "1", "4", "2 3", "2 3"])
    assert output.count("! the faces matter") == 1
    assert [it.faces for it in saved("game.json").history if it.kind == "roll"] == [(1,), (4,), (2, 3)]


def test_mistakes_show_the_faces_and_records_show_the_file(run):
    run("play --rules house.json --real-dice", ["1 1", "2", "5 6"])
    assert any("1+1 shut 2" in " ".join(row) for row in rows(run("review --mistakes 1")))
    run("play --preset arithmetic --one-die high_shut --seed 1 --real-dice", ["6 6", "1", "1 1", "2", "1 1"])
    listed = run("records")
    assert TEXT in listed
    assert "arithmetic --one-die high_shut" in listed


@pytest.mark.parametrize("typed", ["5,0", "5 0", "'5, 0'", "'[5, 0]'"])
def test_a_handicap_reaches_the_match(run, typed):
    data = json.loads(run(f"compare hard greedy --limit 45 --no-shut-wins --handicap {typed} --json"))
    assert data["format"]["handicap"] == [5, 0]
    assert data["matches"][1]["equity"] == pytest.approx(0.49432363031898885, rel=1e-9)


def test_a_handicap_is_on_the_sheet_and_in_the_save(run, saved):
    output = run("play --players A B --rounds 1 --handicap 5,0 --real-dice", TURN_OF_25 * 2)
    assert "the totals start at 5, 0" in output
    assert "A: 5, B: 0" in output
    assert "Winner: B" in output
    sheet = [row for row in rows(output) if row[:1] in (["Start"], ["1"], ["Total"])]
    assert sheet == [["Start", "5", "0"], ["1", "25", "25"], ["Total", "30", "25"]]
    assert saved().format.handicap == (5, 0)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--handicap 5", "one total for each of the 2 seats"),
        ("--handicap 0-1", "each seat's number"),
        ("--handicap -5 0", "0 or more"),
        ("--handicap five", "as in 5,0"),
        ("--handicap 45,0 --limit 45", "below the limit"),
        ("--handicap 5,0 --format duel", "--handicap belongs to the rounds format"),
    ],
)
def test_a_bad_handicap_is_refused(run, options, words):
    assert words in run(f"simulate {options}", status=2)
