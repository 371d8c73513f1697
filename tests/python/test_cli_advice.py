"""The command's hints and reviews are the advisor's, at any table, and its expert has a skill."""

import json

import pytest

import shutthebox as stb
from typed_games import TURN_OF_25, typed_for

FOR_FOUR = stb.Format.rounds(5, 4)


def rows(output):
    return [line.split() for line in output.splitlines()]


def test_a_hint_goes_by_the_standings_and_says_why(run, folder):
    # Only a score of 4 or less wins. Shutting 3+8 has the lower expected score, and reaches that less often.
    last_turn = {"round": 5, "player": 3, "scores": [50, 60, 60, 45], "open": [1, 3, 5, 6, 8], "faces": [5, 6]}
    game = stb.Game.from_position(stb.Position(None, FOR_FOUR, **last_turn), seed=1)
    (folder / "game.json").write_text(game.to_json())
    output = run("play --resume game.json", ["hint"])
    assert [row[1] for row in rows(output) if row[:1] == ["shut"]] == ["5+6", "3+8"]
    assert "It is better to shut 5+6 than to shut 3+8" in output
    assert "estimates" in output


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ("--open 1,2,3,5,8 --roll 8", "It is better to shut 8 than to shut 3+5: the expected score is lower (2.65 "),
        ("--open 1-3 --roll 3", "It is better to shut 3 than to shut 1+2: "),
        ("--open 1-3", "It is better to roll 1 die than to roll 2 dice: "),
        ("--preset double_shutter --tiles 4 --open 1,b1-4 --roll 4", "than to shut back 1+back 3"),
        ("--preset jackpot --roll 2,3", "It is better to shut "),
    ],
)
def test_the_hint_command_says_why(run, options, sentence):
    data = json.loads(run(f"hint {options} --json"))
    assert sentence in data["sentence"]
    assert stb.Rules.from_json(data["rules"]).describe_action(data["choices"][0]["action"]) in data["sentence"]
    assert data["sentence"] in run(f"hint {options}")


@pytest.mark.parametrize("options", ["--roll 8 --objective shut", "--roll 2", "--open 9 --roll 8"])
def test_the_hint_command_gives_no_reason_that_does_not_fit(run, options):
    assert json.loads(run(f"hint {options} --json"))["sentence"] is None


def test_an_exact_hint_is_not_called_an_estimate(run):
    output = run("play --against hard --real-dice", ["8", "hint"])
    assert ("It is better to shut 8" in output, "estimates" in output) == (True, False)


def test_a_game_that_was_set_up_keeps_its_start(run, folder, saved):
    start = stb.Position(None, "rounds", round=4, player=1, scores=[40, 30])
    (folder / "game.json").write_text(stb.Game.from_position(start, seed=1).to_json())
    output = run("play --resume game.json --real-dice", ["6 6", "undo", *TURN_OF_25 * 2, "score"])
    sheet = [row for row in rows(output) if row[:1] in (["Start"], ["4"], ["5"], ["Total"])]
    assert sheet == [["Start", "40", "30"], ["4", "-", "25"], ["5", "25", "-"], ["Total", "65", "55"]]
    assert saved("game.json").start == start


@pytest.mark.parametrize("format", ["--format duel", "--rounds 5", "--limit 45"])
def test_experts_make_no_mistakes_at_a_large_table(run, format):
    run(f"play --players expert expert expert easy --seed 3 {format}")
    review = json.loads(run("review --json"))
    assert (review["unit"], review["exact"]) == ("share", False)
    assert [player["loss"] > 0 for player in review["players"]] == [False, False, False, True]
    assert "estimates" in run("review")


def test_a_skill_is_kept_in_the_save(run, saved):
    expected = stb.play(stb.Game(None, "rounds", seed=2), ["greedy", stb.Bot("expert", None, "rounds", skill=0.2)])
    assert expected.history != stb.play(stb.Game(None, "rounds", seed=2), ["greedy", "expert"]).history
    typed = typed_for(expected, [0])
    run("play --against Expert@0.2 --seed 2", typed[:3])
    run("play --resume", typed[3:])
    assert saved().history == expected.history


def test_skills_run_from_easy_to_hard(run):
    scores = [it["expected_score"] for it in json.loads(run("compare expert@0 expert@0.5 expert --json"))["bots"]]
    assert scores[::2] == pytest.approx([20.43043159, 11.0092086])
    assert scores[0] > scores[1] > scores[2]


def test_compare_serves_a_table_that_perfect_does_not(run):
    matches = json.loads(run("compare --players 4 --json"))["matches"]
    assert {match["seats"][0] for match in matches} == {"easy", "greedy", "medium", "hard"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play --against expert@2", "from 0 to 1"),
        ("play --against expert@", "unknown bot"),
        ("play --players Me expert@0,6", "with a point"),
        ("simulate hard@0.5", "only the expert"),
        ("review --mistakes 0", "1 or more"),
    ],
)
def test_refusals_name_the_cause(run, line, cause):
    assert cause in run(line, status=2)


def test_several_saves_give_the_costliest_mistakes_of_people(run, folder):
    losses = []
    for seed in range(3):
        game = stb.play(stb.Game(None, "rounds", seed=seed, meta={"seat1": "bot:easy"}), "easy")
        (folder / f"{seed}.json").write_text(game.to_json())
        steps = stb.review(game, stb.MatchSolver(None, "rounds")).steps
        losses += [(step.loss, f"{seed}.json") for step in steps if step.player == 0]
    run("play --real-dice --save solo.json", TURN_OF_25)
    line = "review 0.json solo.json 1.json 2.json --mistakes 4"
    found = json.loads(run(f"{line} --json"))
    *in_matches, alone = found["mistakes"]
    costliest = sorted(losses, reverse=True)[:4]
    assert [(it["loss"], it["file"]) for it in in_matches] == [(pytest.approx(loss), file) for loss, file in costliest]
    assert (alone["file"], alone["unit"], alone["roll"], alone["best"]["tiles"]) == ("solo.json", "score", 3, [3])
    assert [game["file"] for game in found["games"]] == line.split()[1:5]
    assert [row[0] for row in rows(run(line)) if row and row[0].endswith(".json")] == [
        it["file"] for it in found["mistakes"]
    ]
    assert "no equity" in run("review 0.json solo.json --by equity", status=2)
