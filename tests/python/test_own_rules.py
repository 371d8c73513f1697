"""Rules of one's own and handicaps, wherever rules and formats go."""

import json
import pickle
from fractions import Fraction
from pathlib import Path

import jsonschema
import numpy as np
import pytest

import shutthebox as stb

ROOT = Path(__file__).parents[2]
FIGURES = json.loads((ROOT / "tests" / "table-figures.json").read_text(encoding="utf-8"))
DOUBLES = [(face, face) for face in range(1, 7)]
HOUSE = stb.Rules(answers={(1, 1): [2, [9]], (5, 6): []}, points={9: 20})
UNEVEN = stb.Format.rounds(limit=45, handicap=[5, 0])


def doubles_shut_any_tile(faces):
    return [sum(faces), *([tile] for tile in range(1, 10))] if faces in DOUBLES else None


@pytest.mark.parametrize("known", FIGURES["own_rules"], ids=lambda known: known["rule"])
def test_the_known_fractions(known):
    rules = stb.Rules(**known["rules"])
    assert stb.Solver(rules).exact_value() == Fraction(known["expected_score"])
    assert stb.Solver(rules, "shut").exact_value() == Fraction(known["shut_probability"])
    if "preset" in known:
        assert rules == stb.Rules.preset(known["preset"])


def test_the_known_shares_under_a_handicap():
    (known,) = (table for table in FIGURES["tables"] if "handicap" in table["format"])
    shares = stb.evaluate_match(known["seats"], known["rules"], known["format"]).shares
    assert shares == pytest.approx(known["shares"], rel=1e-9)


def test_a_function_gives_the_known_rules():
    (known,) = (it for it in FIGURES["own_rules"] if it["rule"].startswith("a double"))
    assert stb.Rules(answers=doubles_shut_any_tile) == stb.Rules.from_json(known["rules"])


@pytest.mark.parametrize(
    ("make", "rolls"),
    [
        (lambda answers: stb.Rules(sides=2, answers=answers), [(1,), (2,), (1, 1), (1, 2), (2, 2)]),
        (lambda answers: stb.Rules(answers=answers, sides=2, one_die="never"), [(1, 1), (1, 2), (2, 2)]),
        (lambda answers: stb.Rules.preset("arithmetic", answers=answers, sides=3, dice=1), [(1,), (2,), (3,)]),
        (lambda answers: HOUSE.replace(answers=answers, sides=2, dice=1), [(1,), (2,)]),
    ],
)
def test_a_function_is_asked_once_about_each_roll(make, rolls):
    asked = []
    rules = make(lambda faces: asked.append(faces) or [max(faces)])
    stb.Solver(rules)
    assert asked == rolls
    assert rules.answers == {faces: [max(faces)] for faces in rolls}


def test_what_a_function_raises_comes_back():
    with pytest.raises(ZeroDivisionError):
        stb.Rules(answers=lambda faces: [1 // (faces[0] - 3) ** 2])


def test_the_keywords_of_the_caller_stay():
    options = {"answers": doubles_shut_any_tile}
    assert stb.Rules(**options) == stb.Rules.preset("classic", **options) == stb.Rules().replace(**options)
    assert options == {"answers": doubles_shut_any_tile}


@pytest.mark.parametrize(
    "answers",
    [
        {"1+1": [2, [9]], "6+5": []},
        {"1,1": ((9,), 2, 2), (6, 5): (), (3, 3): None},
        {(np.int64(1), 1): iter([np.int8(2), np.array([9])]), (5, 6): []},
        {(1, 1): [2, {9}], (5, 6): []}.get,
    ],
)
def test_every_spelling_gives_the_same_rules(answers):
    rules = stb.Rules(answers=answers, points={"9": 20, 1: 1})
    assert (rules, hash(rules), rules.to_json()) == (HOUSE, hash(HOUSE), HOUSE.to_json())


def test_data_may_have_the_tables_of_the_attributes():
    assert stb.Game({"answers": HOUSE.answers, "points": HOUSE.points}).rules == HOUSE


def test_attributes_are_copies_and_none_clears():
    assert (HOUSE.answers, HOUSE.points, UNEVEN.handicap) == ({(1, 1): [2, [9]], (5, 6): []}, {9: 20}, (5, 0))
    HOUSE.answers[1, 1].clear()
    HOUSE.points.clear()
    assert HOUSE.answers[1, 1] and HOUSE.points
    assert HOUSE.replace(answers=None, points=None) == HOUSE.replace(answers={}, points={}) == stb.Rules() != HOUSE
    assert (stb.Rules().answers, stb.Rules().points, UNEVEN.replace(handicap=None).handicap) == (None, None, None)
    assert HOUSE.replace(tiles=12).legal_moves(range(1, 13), (1, 1)) == [(9,), (2,)]


@pytest.mark.parametrize(
    "value",
    [
        HOUSE,
        UNEVEN,
        stb.Rules(answers=lambda faces: [[faces[0]]]),
        stb.Rules.preset("any_faces"),
        stb.Rules.preset("arithmetic", tiles=12, one_die="high_shut", points={12: 1}),
        stb.Position(HOUSE, UNEVEN),
        stb.Position(HOUSE, UNEVEN, round=2, scores=[30, 0], faces=(1, 1)),
        stb.Bot("hard", HOUSE, UNEVEN),
    ],
    ids=lambda value: type(value).__name__,
)
def test_reprs_and_pickles_give_it_back(value):
    assert eval(repr(value), vars(stb)) == pickle.loads(pickle.dumps(value)) == value


def test_the_repr_of_a_preset_does_not_list_its_table():
    assert repr(stb.Rules.preset("arithmetic", tiles=12)) == "Rules.preset('arithmetic', tiles=12)"


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"answers": [6]}, TypeError, "answers must be a dict"),
        ({"answers": {6: [6]}}, TypeError, r"its faces, such as \(3, 5\)"),
        ({"answers": {(3, 3): 6}}, TypeError, r"answers to the roll \[3, 3\] must be a list"),
        ({"answers": {(3, 3): [1.5]}}, TypeError, r"answer to the roll \[3, 3\] must be an integer"),
        ({"answers": lambda faces: [["1"]]}, TypeError, r"a tile in an answer to the roll \[1\]"),
        ({"answers": {"three": [6]}}, stb.InvalidRulesError, '"three": expected a roll'),
        ({"answers": {(3, 7): [6]}}, stb.InvalidRulesError, r"\[3, 7\]: a face must be from 1 to 6"),
        ({"answers": {(1, 2): [3], "2+1": [1]}}, stb.InvalidRulesError, "listed twice"),
        ({"answers": {(3, 3): [10**30]}}, stb.InvalidRulesError, r"roll \[3, 3\] cannot be"),
        ({"answers": {(3, 3): range(10**12)}}, stb.InvalidRulesError, "up to 256 answers"),
        ({"points": [1, 4, 9]}, TypeError, "points must be a dict"),
        ({"points": {9: 1.5}}, TypeError, "the points of tile 9 must be an integer"),
        ({"points": {"nine": 2}}, stb.InvalidRulesError, '"nine": expected a tile'),
        ({"points": {9: 2, "9": 3}}, stb.InvalidRulesError, "twice"),
    ],
)
def test_a_bad_table_is_refused_with_the_place_and_the_cause(options, error, words):
    with pytest.raises(error, match=words):
        stb.Rules(**options)


@pytest.mark.parametrize(
    ("name", "preset"),
    [("Thai", "jackpot"), ("golf", "classic"), ("Even Stevens", "evens"), ("The 300", "three_hundred")],
)
def test_the_names_on_rule_sheets(name, preset):
    assert stb.Rules.preset(name) == stb.Game(name).rules == stb.Rules.preset(preset)


def test_a_game_is_saved_reviewed_and_recorded():
    game = stb.Game(HOUSE, UNEVEN, seed=4)
    game.roll(5, 6)
    assert game.scores == (5 + 36 + 20, 0)
    stb.play(game, ["easy", "expert"])
    assert stb.Game.from_json(game.to_json()) == pickle.loads(pickle.dumps(game)) == game
    assert stb.review(game).players[1].loss == 0
    records = stb.Records()
    records.add(game, 0)
    again = stb.Records.from_json(records.to_json())
    assert (again.best(HOUSE, "rounds").score, again.best(HOUSE.replace(points=None), "rounds")) == (56, None)
    schema = json.loads((ROOT / "schema.json").read_text(encoding="utf-8"))
    for value in (game, records):
        jsonschema.validate(stb.to_data(value), schema)


def test_the_picture_shows_points_and_the_handicap():
    picture = stb.Position(HOUSE, UNEVEN)._repr_svg_()
    assert (picture.count(" pt<"), ">20 pt<" in picture, ">5 : 0<" in picture) == (1, True, True)


@pytest.mark.parametrize("unordered", [{0: 10, 1: 0}, {10, 0}, frozenset([10, 0])], ids=["dict", "set", "frozenset"])
def test_what_goes_by_seat_must_be_in_order(unordered):
    with pytest.raises(TypeError, match="handicap must be a list with an entry for each seat"):
        stb.Format.rounds(handicap=unordered)
    for field in ("scores", "boxes", "finished", "knocked_out"):
        with pytest.raises(TypeError, match=f"{field} must be a list with an entry for each seat"):
            stb.Position("classic", "rounds", **{field: unordered})


def test_an_answer_of_0_is_dropped():
    with_zero = stb.Rules(answers={"3+3": [0, 6], "2+2": [0]})
    assert with_zero == stb.Rules(answers={"3+3": [6], "2+2": []})
    assert "add up to 0" not in with_zero.describe()
