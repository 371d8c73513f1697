"""The command uses every word that it is given, as it was meant, or says that it does not."""

import io
import json
import sys

import pytest

import shutthebox as stb
from shutthebox.cli import main
from typed_games import TO_ONE_DIE, TURN_OF_25


def rolls(game):
    return [event.faces for event in game.history if event.kind == "roll"]


@pytest.mark.parametrize(
    ("options", "typed", "faces"),
    [
        ("", [*TO_ONE_DIE, "3-3"], (3, 3)),
        ("", ["5-2"], (5, 2)),
        ("", ["roll 2 \N{EN DASH} 5"], (2, 5)),
        ("--dice 3", ["1-3-3"], (1, 3, 3)),
    ],
)
def test_a_dash_parts_the_dice(run, saved, options, typed, faces):
    assert "  ! " not in run(f"play --real-dice {options}", typed)
    assert rolls(saved())[-1] == faces


@pytest.mark.parametrize(
    ("options", "typed"),
    [("--real-dice --dice 3", "1-3"), ("--real-dice", "3..4"), ("--real-dice", "3-"), ("--tiles 5", "1-1")],
)
def test_dice_are_never_a_range(run, folder, options, typed):
    assert "  ! " in run(f"play {options}", [typed])
    assert not list(folder.glob("data/games/*"))


@pytest.mark.parametrize(
    ("options", "typed", "dice", "total"),
    [
        ("", ["5", "1"], 1, 5),
        ("", ["5", "2"], 2, 5),
        ("", ["5", "", "3", "hint", "2 3"], 2, 5),
        ("", ["5", "undo", "2", "2"], 2, 2),
        ("--dice 3", ["3", "2", "3"], 3, 3),
        ("--moves face-or-sum", ["5", "2", "1"], 1, 5),
    ],
)
def test_a_total_that_one_die_or_more_can_show_is_asked_about(run, saved, options, typed, dice, total):
    assert f"is that {typed[0]} from 1 die or " in run(f"play --real-dice --tiles 6 {options}", typed)
    assert [(len(faces), sum(faces)) for faces in rolls(saved())] == [(dice, total)]


@pytest.mark.parametrize(
    ("options", "typed", "dice"),
    [
        ("", "5,", 1),
        ("", "1", 1),
        ("", "7", 2),
        ("--dice 3", "2", 1),
        ("--one-die-forced", "5", 1),
        ("--one-die never", "5", 2),
        ("--players hard Me", "5", 2),
    ],
)
def test_a_clear_roll_is_not_asked_about(run, saved, options, typed, dice):
    assert "is that" not in run(f"play --real-dice --tiles 6 {options}", [typed])
    assert [(len(faces), sum(faces)) for faces in rolls(saved())] == [(dice, int(typed[0]))]


def test_a_low_roll_of_two_dice_is_no_mistake(run):
    run("play --real-dice", [*TO_ONE_DIE, "5", "2"])
    *_, dice, roll = json.loads(run("review --json"))["steps"]
    assert stb.Solver().rank_dice(range(1, 7))[0].action.dice == len(roll["faces"]) == 2
    assert dice["loss"] == roll["loss"] == 0


def test_a_roll_that_is_left_unclear_is_said_not_to_count(run, saved):
    assert "the roll of 5 is not kept" in run("play --real-dice", [*TO_ONE_DIE, "5", "quit"])
    assert len(rolls(saved())) == 3


@pytest.mark.parametrize("word", ["score", "s", "hint", "undo", "moves", "box", "help", "quit"])
@pytest.mark.parametrize("space", [" ", "\t"])
def test_words_after_a_command_are_refused(run, saved, word, space):
    output = run("play --real-dice", ["4 5", f"{word}{space}12", "9"])
    assert f'! {word} takes nothing after it, so "12"' in output
    assert saved().open == tuple(range(1, 9))


def test_lines_after_the_end_are_said_not_to_count(run, saved):
    assert "are not played" in run("play --real-dice", [*TURN_OF_25, "7", "undo"])
    assert saved().is_over


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play --players A B --players C", "--players is given twice"),
        ("play --save a.json --SAVE=b.json", "--save is given twice"),
        ("play --rotate --no-rotate", "--rotate is given twice"),
        ("solve --tiles 3 --preset ten --preset odds", "--preset is given twice"),
        ("play --resume --preset classic", "leave out --preset"),
        ("play --resume ''", "name of a file"),
        ("play --against ,", "no name"),
        ("play --players 'A\x1b[2J' B", "control character"),
        ("play --players 'A\udcff' B", "not text"),
    ],
)
def test_no_word_of_the_command_line_is_dropped(run, line, cause):
    assert cause in run(line, status=2)


@pytest.mark.parametrize(
    "name",
    [
        "Ann\N{NO-BREAK SPACE}Lee",
        "山田\N{IDEOGRAPHIC SPACE}太郎",
        "\N{WOMAN}\N{ZERO WIDTH JOINER}\N{ROCKET}",
        "\N{ARABIC LETTER AIN}\N{ARABIC LETTER LAM}\N{ZERO WIDTH NON-JOINER}\N{ARABIC LETTER REH}",
        "Jean\N{NARROW NO-BREAK SPACE}Ma\N{SOFT HYPHEN}rie",
        "\U0001fae8\U0001fae9",
        "Wolfgang Amadeus Mozart II",
    ],
    ids=ascii,
)
def test_a_name_stays_text(saved, capsys, monkeypatch, name):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    for words in (["play", "--players", name, "hard", "--save", f"{name}.json"], ["review"]):
        assert main(words) == 0
        shown = capsys.readouterr().out
        assert f"{name}.json" in shown and name in shown.replace(f"{name}.json", "")
    assert saved("*.json").meta["seat0"] == f"person:{name}"


def test_a_long_name_is_shortened_on_the_screen_only(run):
    name = "Long" * 20
    assert f"{name[:32]}...: Enter rolls" in run(f"play --players {name} hard", [""])
    assert json.loads(run("review --json"))["players"][0]["name"] == name


def test_a_path_that_the_output_cannot_encode_is_escaped(folder, monkeypatch):
    output = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(output, encoding="ascii"))
    assert main(["records", "--export", "Zo\N{LATIN SMALL LETTER E WITH DIAERESIS}.json"]) == 0
    assert rb"Zo\xeb.json" in output.getvalue()
