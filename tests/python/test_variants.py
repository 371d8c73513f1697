"""Two rows, limits, knockouts and larger tables, against known answers and ordinary games."""

import json
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

import shutthebox as stb
from shutthebox import rl

FIGURES = json.loads((Path(__file__).resolve().parents[1] / "variant-figures.json").read_text(encoding="utf-8"))
TURNS = FIGURES["best_turn"]
MATCHES = FIGURES["matches"]
RULES = [
    stb.Rules(3, back_row="reversed", front_weight=2),
    stb.Rules(5, one_die_after=[4, 5]),
    stb.Rules(5, moves="faces_or_total"),
    stb.Rules(5, one_die="low_total", one_die_limit=3, first_tile=2),
]
FORMATS = [
    stb.Format.solo(),
    stb.Format.duel(),
    stb.Format.rounds(1, 3),
    stb.Format.rounds(3, limit=9),
    stb.Format.rounds(2, 3, False, limit=7, knockout=True, rotate=True),
]


@pytest.mark.parametrize("figure", TURNS, ids=lambda it: str(it["rules"]))
def test_best_play_has_the_known_value(figure):
    rules, expected = stb.Rules(**figure["rules"]), Fraction(figure["expected_score"])
    assert stb.Solver(rules).exact_value() == expected


@pytest.mark.parametrize("figure", TURNS, ids=lambda it: str(it["rules"]))
def test_the_hard_bot_evaluates_to_the_known_value(figure):
    found = stb.evaluate("hard", stb.Rules(**figure["rules"]))
    assert found.expected_score == pytest.approx(float(Fraction(figure["expected_score"])))


@pytest.mark.parametrize("figure", MATCHES, ids=lambda it: str(it["format"]))
def test_matches_have_the_known_shares(figure):
    format = stb.Format.rounds(**{name: value for name, value in figure["format"].items() if name != "kind"})
    found = stb.evaluate_match(figure["seats"], stb.Rules(**figure["rules"]), format)
    assert found.shares == pytest.approx(figure["shares"], rel=1e-9)


def test_the_shares_of_parts_add_up_to_those_of_the_whole():
    def run(start, games):
        return stb.simulate_match("easy", "tile_count", stb.Format.duel(5), seed=1, start=start, games=games)

    assert (run(0, 300) + run(300, 700)).shares == run(0, 1000).shares


def test_the_picture_has_the_back_row_by_its_paint():
    svg = ElementTree.fromstring(stb.Position(RULES[0])._repr_svg_())
    tiles = sorted(svg.findall("{*}text"), key=lambda it: (float(it.get("y")), float(it.get("x"))))
    assert [tile.text for tile in tiles] == list("321123")


@pytest.mark.parametrize("rules", RULES, ids=repr)
@pytest.mark.parametrize("format", [*FORMATS, stb.Format.duel(4)], ids=repr)
def test_a_batch_plays_the_games_of_its_seed(rules, format):
    def rest(game):
        while not game.is_over and (game.player or len(game.dice_options()) == 1):
            rival.play(game)
        return game

    rival, task = stb.Bot("greedy", rules, format), rl.Task(rules, format)
    env = rl.BatchEnv(40, rules, format, seed=3, opponent="greedy" if format.players > 1 else None)
    games = {i: rest(stb.Game(rules, format, seed=3, index=i << 32)) for i in range(40)}
    obs, _ = env.reset()
    while games:
        actions = env.sample()
        for i, game in games.items():
            assert (env.position(i), obs[i].tolist()) == (game.position, task.vector(game).tolist())
            if action := task.to_action(actions[i]):
                assert task.vector(task.to_position(obs[i])).tolist() == obs[i].tolist()
                game.apply(action)
        obs, _, rewards, done = env.step(actions)
        for i, game in list(games.items()):
            assert done[i] == rest(game).is_over
            if done[i]:
                assert rewards[i] == task.payoff(games.pop(i))


@pytest.mark.long
@pytest.mark.parametrize("rules", RULES, ids=repr)
@pytest.mark.parametrize("format", FORMATS, ids=repr)
def test_the_optimal_agent_has_no_regret(rules, format):
    optimal = rl.Optimal(rules, format)
    assert rl.evaluate(optimal, rules, format).regret == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("rules", RULES, ids=repr)
@pytest.mark.parametrize("format", FORMATS[1:], ids=repr)
def test_an_agent_plays_as_the_bot_that_it_wraps(rules, format):
    agent = rl.Agent(rl.Task(rules, format).agent("greedy"))
    seats = [agent, *["easy"] * (format.players - 1)]
    found, expected = (stb.evaluate_match(it, rules, format) for it in (seats, ["greedy", *seats[1:]]))
    assert found.shares == pytest.approx(expected.shares)


@pytest.mark.parametrize("players", [-1, 0, 1, 9])
def test_a_duel_tells_its_own_range_of_players(players):
    with pytest.raises(stb.InvalidFormatError) as caught:
        stb.Format.duel(players=players)
    assert caught.value.details == {"option": "players", "value": players, "least": 2, "most": 8}


def test_limits_go_by_boxes_and_not_by_tiles_or_scores():
    assert stb.MatchSolver.supports(stb.Rules.preset("double_shutter", front_weight=9), "rounds")
    assert stb.Rules(8, back_row="same").box_count < stb.Rules(14).box_count
    assert rl.mdp(stb.Rules(8, dice=1, back_row="same")).task.rules.back_row == "same"
