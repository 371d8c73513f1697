"""Playing, saving, records and reviews, through the command."""

import json
import os
import sys

import pytest

import shutthebox as stb
from shutthebox._native import MAX_JSON_BYTES
from typed_games import SHUT_THE_BOX, TURN_OF_25, records, typed_for


@pytest.mark.parametrize("bot", stb.BOTS)
def test_a_match_against_a_bot_is_the_librarys_even_if_resumed(run, saved, bot):
    expected = stb.play(stb.Game(None, "rounds", seed=2), ["greedy", bot])
    assert len(expected.sheet[1]) == 5
    typed = typed_for(expected, [0])
    assert "--resume" in run(f"play --against {bot} --seed 2", typed[:5])
    output = run("play --resume", typed[5:])
    assert saved().history == expected.history
    assert f"Winner: {['You', bot][expected.winners[0]]}" in output
    assert "no unfinished game" in run("play --resume", status=2)


@pytest.mark.parametrize(
    ("options", "format"),
    [
        ("", stb.Format.solo()),
        ("--players A B --format duel", stb.Format.duel()),
        ("--players A,B,C --rounds 2 --no-shut-wins", stb.Format.rounds(2, 3, False)),
        ("--players A --rounds 3", stb.Format.rounds(3, 1)),
    ],
)
def test_people_play_every_format(run, saved, options, format):
    expected = stb.play(stb.Game(None, format, seed=3), ["medium"] * format.players)
    assert "review" in run(f"play --seed 3 {options}", typed_for(expected, range(3)))
    assert (saved().format, saved().history) == (format, expected.history)


def test_a_bot_waits_for_an_undo_and_its_own_move_stands(run, saved):
    typed = ["", "1 5", "undo", "hint", "6", "", "undo"]
    output = run("play --format duel --against greedy --seed 1", typed)
    moves = [(event.player, event.tiles) for event in saved().history if event.kind == "shut"]
    assert moves[0] == (0, (6,))
    assert [player for player, _ in moves] == [0, 1]
    best = stb.MatchSolver(None, "duel").hint(stb.Position(None, "duel", faces=(5, 1)))[0]
    assert f"{best.value:.4%}" in output
    assert "the last move was a bot's" in output


def test_slips_change_nothing(run, saved):
    slips = ["", "13", "7 1", "1 2 3", "-1", "what", "\x1b[2J", "undo", "shut 9", "9" * 5000, "save \0"]
    more = ["", "8", "45", "4 4", "roll"]
    output = run("play --real-dice", [*slips, "4 5", *more, "quit"])
    assert output.count("  ! ") == len(slips) + len(more)
    assert [(event.faces, event.supplied) for event in saved().history] == [((4, 5), True)]


def test_a_mistyped_roll_is_taken_back_on_disk_too(run, saved):
    output = run("play --real-dice", ["4 6", "undo", "undo"])
    assert output.count("  ! ") == 1
    assert saved().history == ()
    assert "File " in run("play --resume", ["4 6", "4 6", "undo", "undo", *TURN_OF_25])
    assert saved().scores == (25,)


def test_a_mistyped_roll_is_taken_back_with_the_bots_answer(run, saved):
    run("play --real-dice --against greedy --format duel", ["4 5", "9", "6 6", "undo", "undo", "1 8", "1 1"])
    assert saved().boxes == ((2, 3, 4, 5, 6, 7, 9), (1, 3, 4, 5, 6, 7, 8, 9))


def test_moves_that_do_not_fit_the_prompt_can_be_listed(run):
    output = run("play --real-dice", ["4 5", "moves"])
    assert "m lists all 8" in output
    listed = {line.split()[1] for line in output.splitlines() if line.startswith("  shut ")}
    assert listed == {"9", "1+8", "2+7", "3+6", "4+5", "1+2+6", "1+3+5", "2+3+4"}


def test_ctrl_c_keeps_the_game(run, saved):
    def interrupt():
        raise KeyboardInterrupt

    assert "--resume" in run("play --real-dice", [*TURN_OF_25[:2], interrupt], status=130)
    assert saved().open == tuple(range(1, 9))
    assert "Final score: 25" in run("play --resume", TURN_OF_25[2:])


def test_records_only_improve_and_keep_rules_apart(run, folder):
    assert "new record" in run("play --real-dice", TURN_OF_25)
    assert "new record" in run("play --real-dice", SHUT_THE_BOX)
    assert "new record" not in run("play --real-dice", TURN_OF_25)
    run("play --real-dice --tiles 12", TURN_OF_25)
    run("play --players hard easy")
    assert records(folder) == {(9, "solo"): 0, (12, "solo"): 25 + 10 + 11 + 12}
    assert not list(folder.rglob("*.tmp"))


def test_records_written_meanwhile_are_kept(run, folder):
    other, game = stb.Records(), stb.play(stb.Game(stb.Rules(5), seed=1), "hard")
    other.add(game)
    run("play --real-dice", [lambda: (folder / "data/records.json").write_text(other.to_json()), *TURN_OF_25])
    assert records(folder) == {(9, "solo"): 25, (5, "solo"): game.scores[0]}


@pytest.mark.parametrize("content", [b"", b"{", b"\xff\x00\xfe", b'{"version": 999}'])
def test_a_file_that_cannot_be_read_is_never_overwritten(run, folder, saved, content):
    paths = [folder / "data/records.json", folder / "old.json", folder / "game.json"]
    for path in paths[:2]:
        path.write_bytes(content)
    assert "already exists" in run("play --save old.json", status=2)
    assert "cannot read old.json" in run("play --resume old.json", status=2)
    typed = ["save old.json", lambda: paths[2].write_bytes(content), *TURN_OF_25]
    assert "records are not kept" in run("play --real-dice --save game.json", typed)
    assert [path.read_bytes() for path in paths] == [content] * 3
    assert saved().scores == (25,)


def test_a_game_saved_by_another_program_is_not_overwritten(run, folder, saved):
    other = stb.Game(seed=5)
    run("play --real-dice --save game.json", [lambda: (folder / "game.json").write_text(other.to_json()), "4 5"])
    assert saved("game.json") == other
    assert saved().faces == (4, 5)


def test_a_failed_write_leaves_the_old_save_and_prints_the_game(run, folder, saved, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    output = run("play --real-dice", ["4 5", lambda: monkeypatch.setattr(os, "fsync", full), "9"])
    assert saved().faces == (4, 5)
    (printed,) = [line for line in output.splitlines() if line.startswith("{")]
    assert stb.Game.from_json(printed).open == tuple(range(1, 9))
    assert not list(folder.rglob("*.tmp"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_files_are_read_as_people_hand_them_over(run, folder, saved, encoding):
    game = stb.Game(seed=1, meta={"seat0": "person:Zo\N{LATIN SMALL LETTER E WITH DIAERESIS}\x1b[2J\x9b"})
    text = json.dumps(json.loads(game.to_json()), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    (folder / "my game.json").write_bytes(text.encode(encoding))
    assert "Zo\N{LATIN SMALL LETTER E WITH DIAERESIS}" in run("review 'my game.json'")
    quote = '"' if sys.platform == "win32" else "'"
    assert f"--resume {quote}my copy.json{quote}" in run("play --resume 'my game.json'", ["", 'save "my copy.json"'])
    assert saved("my copy.json").faces == saved("my game.json").faces == game.roll().faces


def test_an_oversized_file_is_refused(run, folder):
    (folder / "big.json").write_text(stb.Game().to_json() + " " * MAX_JSON_BYTES)
    assert "larger than" in run("review big.json", status=2)


@pytest.mark.parametrize("command", ["review", "play --resume"])
def test_a_large_solve_must_be_asked_for(run, folder, command):
    (folder / "box.json").write_text(stb.Game(stb.Rules(17)).to_json())
    assert "--allow-large" in run(f"{command} box.json", status=2)
    assert "1-17" in run(f"{command} box.json --allow-large")


def test_a_large_match_must_be_asked_for_only_to_play_perfect(run, folder):
    (folder / "duel.json").write_text(stb.Game(stb.Rules(12), "duel", meta={"seat1": "bot:perfect"}).to_json())
    assert "--allow-large" in run("play --resume duel.json", status=2)
    assert "Totals in equity" in run("review duel.json")


def test_a_review_names_the_mistake_and_adds_up(run):
    run("play --real-dice --save game.json", TURN_OF_25)
    found = json.loads(run("review game.json --json"))
    (totals,) = found["players"]
    assert totals["start"] == pytest.approx(431363714383 / 39182082048)
    assert totals["start"] - totals["luck"] + totals["loss"] == pytest.approx(25)
    assert [step["best"]["tiles"] for step in found["steps"] if step["loss"]] == [[3]]
    assert f"{totals['loss']:.4f}   blunder   shut 3" in run("review game.json")


def test_a_match_is_reviewed_in_equity_unless_asked(run, saved):
    run("play --players easy perfect --seed 2 --save game.json")
    easy, perfect = json.loads(run("review game.json --json"))["players"]
    assert easy["start"] == pytest.approx(0.5157437089141452)
    assert easy["loss"] > perfect["loss"] == 0
    by_score = json.loads(run("review game.json --by score --json"))["players"]
    assert tuple(player["result"] for player in by_score) == saved("game.json").scores


def test_compare_gives_the_known_figures(run):
    bots = {it["bot"]: it["expected_score"] for it in json.loads(run("compare --json"))["bots"]}
    assert bots == pytest.approx({"easy": 20.43043159, "greedy": 12.21697723, "medium": 11.3967669, "hard": 11.0092086})
    matches = json.loads(run("compare medium hard --format rounds --json"))["matches"]
    equities = {tuple(it["seats"]): it["equity"] for it in matches}
    assert equities["medium", "hard"] == pytest.approx(0.462897085883618)
    assert equities["hard", "hard"] == pytest.approx(0.5162121093188048)


def test_a_simulation_can_be_split(run):
    def wins(options):
        return json.loads(run(f"simulate easy hard --seed 4 --json {options}"))["wins"]

    parts = zip(wins("--games 1,000 --threads 1"), wins("--games 2e3 --start 1000"), strict=True)
    assert [first + second for first, second in parts] == wins("--games 3000")
    assert wins("--games 3000")[0] / 3000 == pytest.approx(0.1054, abs=0.025)


@pytest.mark.parametrize("players", [2, 8])
def test_equal_bots_have_equal_shares(run, players):
    game = f"hard --format duel --players {players} --tiles 2 --json"
    result = json.loads(run(f"simulate {game} --games 1e5 --seed 1"))
    assert [result["equity"], *result["shares"]] == pytest.approx([1 / players] * (players + 1), abs=0.005)


def test_an_exact_equity_is_the_share(run):
    (match,) = json.loads(run("compare hard --players 3 --rounds 1 --no-shut-wins --tiles 3 --json"))["matches"]
    assert match["equity"] == pytest.approx(1 / 3, rel=1e-12)


def test_a_game_under_way_never_shows_its_seed(run):
    seed = "9876543210123"
    shown = run(f"play --against easy --seed {seed}", ["", "hint", "score", "help", "save game.json"])
    assert seed not in shown + run("play --resume") + run("review") + run("review --json")


def test_one_game_is_valid_json(run):
    result = json.loads(run("simulate --games 1 --seed 9 --json"), parse_constant=pytest.fail)
    assert (result["mean"], result["seed"]) == (stb.play(stb.Game(seed=9), "hard").scores[0], "9")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play --against best", "unknown bot"),
        ("play --players A --format duel", "2 players"),
        ("play --players A B perfect --format duel", "expert"),
        ("play --against perfect --preset twenty", "expert"),
        ("play --format duel --rounds 3", "rounds format"),
        ("play --format league", "league"),
        ("play --resume --tiles 12", "--tiles"),
        ("review missing.json", "cannot read missing.json"),
        ("review data", "cannot read data"),
        ("simulate --games 0", "at least one game"),
        ("simulate --games 1.5", "whole number"),
        ("compare best", "unknown bot"),
    ],
)
def test_refusals_name_the_cause(run, line, cause):
    assert cause in run(line, status=2)


@pytest.mark.parametrize("command", ["review", "play --resume"])
def test_text_in_a_file_stays_text_on_the_terminal(run, folder, command):
    name = "Red\x1b[2J\r\u202e"
    game = stb.Game("classic", "duel", seed=1, meta={"seat0": f"person:{name}"})
    game.roll()
    game.shut(game.legal_moves()[-1])
    (folder / "named.json").write_text(game.to_json(), encoding="utf-8")
    assert r"Red\x1b[2J\r\u202e" in run(f"{command} named.json")

    (folder / "odd.json").write_text(json.dumps(json.loads(game.to_json()) | {name: 1}), encoding="utf-8")
    refusal = run(f"{command} odd.json", status=2)
    assert "cannot read odd.json" in refusal
    assert "Red" in refusal
    assert refusal.count("cannot read") == 1


def test_two_rows_are_drawn_typed_and_reviewed(run, saved):
    typed = ["4 6", "b10", "b1", "hint", "b9 1"]
    output = run("play --preset double-shutter --real-dice --save game.json", typed)
    assert "[9][8][7][6][5][4][3][2][1]\n       [1][2][3][4][5][6][7][8][9]" in output
    assert "there is no back 10" in output
    assert saved("game.json").history[-1].tiles == (1, 21)
    assert all(words in run("review game.json") for words in ("shut 1+back 9", "1-9,b1-9"))
    assert "Shut back 9 for" in run("hint --preset double-shutter --open 2,b8-9 --roll 9")


def test_three_play_a_knockout_for_shares(run, saved):
    game = "--tiles 5 --rounds 3 --limit 9 --knockout --no-shut-wins"
    assert "knocks a player out" in run(f"play --players easy hard perfect --seed 1 --save game.json {game}")
    assert saved("game.json").format == stb.Format.rounds(3, 3, False, limit=9, knockout=True)
    assert "Totals in share" in run("review game.json")
    assert "Share" in run(f"play --players Me easy hard {game}", ["hint"])
    (exact,) = json.loads(run(f"compare hard --players 3 --json {game}"))["matches"]
    sampled = json.loads(run(f"simulate hard --players 3 --games 1e5 --seed 1 --json {game}"))
    assert sampled["shares"] == pytest.approx(exact["shares"], abs=0.01)
    assert "against 2 rivals" in run(f"compare easy hard --players 3 {game}")
    assert "Shares" in run("simulate easy hard hard hard --format duel --games 100")
    assert "--limit belongs to the rounds" in run("simulate --format duel --limit 9", status=2)
