"""The board for notebooks, driven by the messages that its browser side sends. `make test-notebook` uses a browser."""

import gc
import json
import subprocess
import sys

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import shutthebox as stb
from shutthebox import _native, _shelf, rl


def view(board):
    return board.get_state()["_view"]


def shown(board):
    return view(board)["properties"]


def send(board, kind, detail=None, moment=None):
    request = {"kind": kind, "detail": detail, "moment": moment or view(board)["moment"]}
    board._handle_msg({"content": {"data": {"method": "custom", "content": request}}, "buffers": []})


def play_out(board):
    """The people take the first action that they are offered."""
    while shown(board)["position"]["phase"] != "over":
        before = view(board)["moment"]
        if view(board)["rivalIsDue"]:
            send(board, "step")
        else:
            send(board, "action", shown(board)["position"]["actions"][0])
        assert view(board)["moment"] > before, shown(board)["message"]


def rolled(rules, format, faces):
    game = stb.Game(rules, format, seed=1)
    game.roll(faces=faces)
    return game


@pytest.mark.parametrize(
    "rival",
    [
        "perfect",
        "easy",
        stb.Bot("medium"),
        stb.Solver(),
        stb.Strategy(lambda open, roll, moves: moves[-1]),
        lambda position: {action: 1 / len(position.actions()) for action in position.actions()},
        rl.Agent(lambda obs, mask: np.argmax(mask, axis=1)),
    ],
)
def test_any_strategy_plays_as_it_does_in_play(rival):
    game = stb.Game("classic", "duel", seed=3)
    expected = stb.play(game.copy(), [rival, "greedy"])
    play_out(stb.widget(game, against=rival, seat=1))
    assert game == expected
    assert len(stb.review(game).players) == 2


@pytest.mark.parametrize(
    ("format", "against", "people", "names"),
    [
        ("solo", None, [0], [""]),
        ("rounds", None, [0, 1], ["", ""]),
        (stb.Format.duel(players=4), ["greedy", None, "greedy"], [0, 2], ["", "Greedy bot 2", "", "Greedy bot 4"]),
    ],
)
def test_people_play_alone_or_together_and_never_get_the_seed(format, against, people, names):
    game = stb.Game("double_shutter", format, seed=987654321)
    expected, board = stb.play(game.copy(), "greedy"), stb.widget(game, against)
    assert (shown(board)["seats"], shown(board)["names"]) == (people, names)
    play_out(board)
    assert game == expected
    assert "987654321" not in json.dumps(board.get_state())
    assert "987654321" not in str(board._repr_mimebundle_()) + repr(board)


def test_hint_refusal_and_undo():
    game = rolled("jackpot", "duel", [3, 5])
    board = stb.widget(game, "hard")
    send(board, "hint")
    hint = {"choices": stb.to_data(stb.Advisor("jackpot", "duel").explain(game)), "unit": "share"}
    send(board, "pick", {"tiles": [3, 5], "refused": True})
    assert "one tile" in shown(board)["message"]
    send(board, "pick", {"tiles": [3], "refused": False})
    assert (shown(board)["message"], shown(board)["hint"]) == ("", hint)
    send(board, "action", {"kind": "shut", "tiles": [3]})
    assert (shown(board)["canUndo"], shown(board)["hint"]) == (True, None)
    send(board, "undo")
    assert game == rolled("jackpot", "duel", [3, 5])


def test_a_late_request_or_one_out_of_turn_changes_nothing():
    game = rolled("classic", "duel", [4, 4])
    board = stb.widget(game, "hard")
    send(board, "step")
    send(board, "action", {"kind": "shut", "tiles": [8]})
    earlier = view(board)["moment"]
    send(board, "action", {"kind": "roll", "dice": 2})
    assert len(game.history) == 2
    for _ in range(2):
        send(board, "step", moment=earlier)
    assert len(game.history) == 3
    send(board, "step")
    send(board, "undo")
    assert len(game.history) == 4


def test_a_game_that_a_cell_has_moved_is_shown_before_it_is_played():
    game = stb.Game("classic", "rounds", seed=7)
    board = stb.widget(game)
    game.roll()
    game.shut([8])
    send(board, "action", {"kind": "roll", "dice": 2})
    assert len(game.history) == 2
    assert shown(board)["position"] == stb.to_data(game.position)


def test_two_boards_of_one_game_agree_and_the_bot_moves_once():
    game = rolled("classic", "duel", [4, 4])
    first, second, other = stb.widget(game, "hard"), stb.widget(game, "hard"), stb.widget(game.copy())
    send(first, "action", {"kind": "shut", "tiles": [8]})
    assert shown(second)["position"] == stb.to_data(game.position) != shown(other)["position"]
    for board, moment in [(it, view(it)["moment"]) for it in (second, first)]:
        send(board, "step", moment=moment)
    assert (len(game.history), shown(first)) == (3, shown(second))
    assert [view(it)["moves"] for it in (first, second, other)] == [2, 2, 0]


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    config = Config({"HistoryManager": {"enabled": False}})
    yield InteractiveShell.instance(ipython_dir=str(tmp_path), config=config)
    InteractiveShell.clear_instance()


def test_a_move_made_in_a_cell_shows_when_the_cell_ends(shell):
    shell.run_cell("import shutthebox as stb; game = stb.Game(seed=7); board = stb.widget(game)").raise_error()
    shell.run_cell("game.roll();").raise_error()
    board = shell.user_ns["board"]
    assert (shown(board)["position"]["faces"], view(board)["polls"]) == ([4, 4], False)


def test_without_ipython_the_browser_asks_for_such_a_move():
    game = stb.Game(seed=7)
    board = stb.widget(game)
    game.roll()
    send(board, "ping")
    assert (shown(board)["position"]["faces"], view(board)["polls"], view(board)["moves"]) == ([4, 4], True, 0)


def solved_things():
    gc.collect()
    return sum(type(it) is _native._Seat for it in gc.get_objects())


@pytest.mark.parametrize(
    "rival", [lambda rules: "perfect", lambda rules: stb.MatchSolver(rules, "duel")], ids=["by name", "as a solver"]
)
def test_forgotten_boards_hold_no_solver_and_can_still_be_played(rival, monkeypatch):
    stb.widget(stb.Game(format="duel"), "easy").close()
    before = solved_things()
    games = [stb.Game(stb.Rules(tiles), "duel", seed=3) for tiles in (5, 6, 7, 8)]
    boards = [stb.widget(game, rival(game.rules)) for game in games]
    assert solved_things() == before + 1
    monkeypatch.setattr(_shelf, "IDLE_SECONDS", -1)
    send(boards[-1], "ping")
    assert solved_things() == before
    monkeypatch.undo()

    expected = stb.play(games[0].copy(), ["greedy", "perfect"])
    play_out(boards[0])
    assert (games[0], solved_things()) == (expected, before)


@pytest.mark.parametrize(
    ("rules", "tiles", "message"),
    [
        ("two_tiles", [1], ""),
        ("two_tiles", [8, 9], "Tiles 8+9 add up to 17, but the roll is 12."),
        ("any_faces", [5], "5 does not answer 6+6"),
    ],
)
def test_a_refused_pick_gets_no_false_reason(rules, tiles, message):
    board = stb.widget(rolled(rules, "solo", [6, 6]))
    send(board, "pick", {"tiles": tiles, "refused": True})
    assert shown(board)["message"].partition(", which")[0] == message


@pytest.mark.parametrize(("open", "dice"), [([1], [1]), ([1, 2], [1, 2]), ([7], [2])])
def test_the_board_is_told_which_rolls_can_be_answered(open, dice):
    assert shown(stb.widget(stb.Game.from_position(stb.Position(open=open))))["answerable"] == dice


def test_a_rival_that_fails_says_so_and_can_be_asked_again():
    failures = [KeyError("weights")]

    def rival(position):
        if failures:
            raise failures.pop()
        return position.actions()[0]

    game = rolled("classic", "duel", [4, 4])
    board = stb.widget(game, rival, seat=1)
    send(board, "step")
    assert (shown(board)["message"], view(board)["rivalIsDue"]) == ("KeyError: 'weights'.", False)
    send(board, "next")
    assert (shown(board)["message"], game.history[-1].tiles) == ("", (8,))


@pytest.mark.parametrize(
    ("game", "options", "error", "cause"),
    [
        (stb.Position(), {}, TypeError, "must be a Game"),
        (stb.Game(), {"against": "hard"}, stb.InvalidArgumentError, "no seat for an opponent"),
        (stb.Game(format="duel"), {"against": "best"}, stb.InvalidArgumentError, "best"),
        (stb.Game(format="duel"), {"against": ["hard", "easy"]}, stb.InvalidArgumentError, "1, not 2"),
        (stb.Game(format="duel"), {"seat": 2}, stb.InvalidArgumentError, "from 0 to 1"),
        (stb.Game(format="duel"), {"names": ["Red"]}, stb.InvalidArgumentError, "2, not 1"),
        (stb.Game(), {"words": {"roll": 1}}, TypeError, "strings"),
        (stb.Game(), {"words": {"rol": "Lancer"}}, stb.InvalidArgumentError, "no 'rol'; it has board, .*, shareUnit$"),
        (stb.Game("twenty", "duel"), {"against": "perfect"}, stb.TooLargeError, "tiles"),
    ],
)
def test_bad_arguments_are_refused_at_once(game, options, error, cause):
    with pytest.raises(error, match=cause):
        stb.widget(game, **options)


def test_without_anywidget_it_says_what_to_install():
    code = "import sys; sys.modules['anywidget'] = None; import shutthebox as stb; stb.widget(stb.Game())"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "pip install anywidget" in result.stderr


@pytest.mark.parametrize("made_for", [("hard", "ten"), ("perfect", "classic", "duel")])
def test_a_bot_for_another_game_is_refused_at_once(made_for):
    with pytest.raises(stb.ShutTheBoxError, match="made for"):
        stb.widget(stb.Game("classic", "rounds"), against=stb.Bot(*made_for))
