"""Plain data: what is written, where it is taken, its schema, and the reasons of errors."""

import copy
import json
import pickle
import random
from fractions import Fraction
from importlib import resources
from pathlib import Path
from types import MappingProxyType

import jsonschema
import numpy as np
import pandas as pd
import polars as pl
import pytest

import shutthebox as stb
from shutthebox import rl

ROOT = Path(__file__).resolve().parents[2]
SCHEMA = json.loads(resources.files("shutthebox").joinpath("schema.json").read_text(encoding="utf-8"))
RULE_CHANGES = {
    "scoring": stb.SCORINGS,
    "one_die": stb.ONE_DIE_RULES,
    "one_die_forced": [True],
    "dice": [1, 3],
    "sides": [2, 4, 8],
    "moves": stb.MOVE_RULES,
    "max_tiles": [1, 2],
    "losing_totals": [[7], [3, 4]],
    "one_die_after": [[3], [2, 4]],
    "back_row": stb.BACK_ROWS,
    "front_weight": [2, 9],
    "one_die_limit": [1, 5],
    "first_tile": [1, 2],
}
FORMATS = [
    stb.Format.solo(),
    stb.Format.rounds(2),
    stb.Format.rounds(3, players=3, shut_wins=False, rotate=True),
    stb.Format.rounds(9, players=4, shut_wins=False, limit=12, knockout=True),
    stb.Format.rounds(9, limit=20),
    stb.Format.duel(),
    stb.Format.duel(players=8),
]


def faults(data, form=None):
    schema = SCHEMA if form is None else {"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{form}"}
    return [error.message for error in jsonschema.Draft202012Validator(schema).iter_errors(data)]


def random_game(seed):
    chance = random.Random(seed)
    rules = stb.Rules(chance.choice([4, 5, 6, [1, 2, 4, 7]]))
    for option in chance.sample(list(RULE_CHANGES), 6):
        try:
            rules = rules.replace(**{option: chance.choice(RULE_CHANGES[option])})
        except stb.InvalidRulesError:
            continue
    game = stb.Game(rules, FORMATS[seed % len(FORMATS)], seed=chance.getrandbits(64), meta={"who": "é"})
    positions = [game.position]
    while not game.is_over:
        game.apply(chance.choice(game.actions()))
        positions.append(game.position)
    return game, positions


def refusal(call):
    with pytest.raises(stb.ShutTheBoxError) as caught:
        call()
    return caught.value


def values_of(game, positions):
    """Lists of values, by the name of their form in the schema."""
    rules, records, review = game.rules, stb.Records(), stb.review(game)
    records.add(game)
    evaluations = [stb.evaluate("easy", rules, reach=True), stb.evaluate("hard", rules, objective="shut")]
    solver, match = stb.Solver(rules), stb.Format.rounds(1)
    return {
        "Game": [game],
        "Records": [records],
        "Record": list(records),
        "Rules": [rules],
        "Format": [game.format],
        "Position": [*positions[:3], positions[-1]],
        "Action": [action for position in positions[:3] for action in position.actions()],
        "Roll": [stb.Game(rules, seed=game.seed).roll()],
        "Outcome": rules.rolls()[:3],
        "Event": [*game.history[:4], game.history[-1]],
        "Choice": [choice for position in positions[:3] for choice in solver.hint(position)],
        "Advice": stb.Advisor(rules, game.format).explain(positions[0]),
        "Mistake": evaluations[0].mistakes[:3],
        "Evaluation": evaluations,
        "MatchEvaluation": [stb.evaluate_match("easy", rules, match)],
        "Simulation": [stb.simulate("easy", rules, games=games, seed=game.seed) for games in (1, 50)],
        "MatchSimulation": [stb.simulate_match("easy", rules, match, games=games, seed=1) for games in (1, 50)],
        "Part": stb.simulate("easy", rules, games=1, seed=game.seed).parts,
        "Review": [review],
        "ReviewStep": review.steps[:4],
        "PlayerReview": review.players,
        "Refusal": [refusal(game.roll), refusal(lambda: rules.score([24])), refusal(lambda: game.copy(seed=-1))],
    }


def classic_match(seed):
    game = stb.Game("classic", "rounds", seed=seed)
    positions, bot = [game.position], stb.Bot("easy")
    while not game.is_over:
        bot.play(game)
        positions.append(game.position)
    return game, positions


CLASSIC = values_of(*classic_match(3))


def test_the_schema_is_sound_and_is_the_generated_one():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    assert json.loads((ROOT / "schema.json").read_text(encoding="utf-8")) == SCHEMA


def test_the_schema_has_no_format_that_a_strict_validator_would_refuse():
    assert '"format": "' not in json.dumps(SCHEMA)


def test_every_class_of_value_has_a_form():
    seen = {type(value) for values in CLASSIC.values() for value in values}
    classes = {it for it in vars(stb).values() if isinstance(it, type) and not issubclass(it, Exception)}
    assert classes - seen == {stb.Advisor, stb.Bot, stb.Hint, stb.MatchSolver, stb.Solver, stb.Strategy}


@pytest.mark.parametrize("seed", range(21))
def test_all_that_is_written_under_random_rules_fits_the_schema(seed):
    for form, values in values_of(*random_game(seed)).items():
        for data in stb.to_data(values):
            assert faults(data, form) == []
            assert json.loads(json.dumps(data, allow_nan=False)) == data


@pytest.mark.parametrize("path", sorted(ROOT.glob("tests/fixtures/*.json")), ids=lambda path: path.stem)
def test_stored_files_fit_the_schema(path):
    stored = json.loads(path.read_text(encoding="utf-8-sig"))
    loaded = (stb.Game if stored["shutthebox"] == "game" else stb.Records).from_json(stored)
    assert faults(stored) == faults(stb.to_data(loaded)) == []
    assert stb.to_data(loaded) == json.loads(loaded.to_json())


@pytest.mark.parametrize("form", CLASSIC)
def test_damaged_data_fails_the_schema(form):
    data = stb.to_data(CLASSIC[form][0])
    assert faults(data, form) == []
    assert faults(data | {"surplus": 1}, form)
    for field in data:
        assert faults(data | {field: [[[{}]]]}, form), field
        # Options have defaults, and so have the notes of a save.
        if form not in ("Rules", "Format") and field != "meta":
            assert faults({name: value for name, value in data.items() if name != field}, form), field


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 4},
        {"shutthebox": "records"},
        {"seed": 7},
        {"seed": "seven"},
        {"rules": {"scoring": "points"}},
        {"rules": {"tiles": [1, 25]}},
        {"format": {"count": 3}},
        {"history": [{"shut": [3, 3]}]},
        {"history": [{"roll": []}]},
    ],
    ids=str,
)
def test_the_schema_and_the_library_refuse_the_same_saves(damage):
    damaged = stb.to_data(stb.Game(seed=7)) | damage
    assert faults(damaged)
    assert refusal(lambda: stb.Game.from_json(damaged)).reason


def test_random_positions_and_their_formats_survive_the_round_trip():
    for seed in range(140):
        game, positions = random_game(seed)
        assert stb.Format.from_json(game.format.to_json()) == game.format
        for position in positions:
            data = stb.to_data(position)
            assert stb.Position.from_json(position.to_json()) == stb.Position.from_json(data) == position
            assert data["actions"] == stb.to_data(position.actions())
            assert str(game.seed) not in position.to_json()


def test_each_field_of_a_result_is_that_of_its_data():
    for form in set(CLASSIC) - {"Game", "Records", "Rules", "Format", "Position", "Action", "Refusal"}:
        for value in CLASSIC[form]:
            for field, data in stb.to_data(value).items():
                held = getattr(value, field)
                assert data == (str(held) if field == "seed" else stb.to_data(held)), (form, field)


def test_each_result_has_the_fields_of_its_form_in_their_order():
    for form in set(CLASSIC) - {"Game", "Records", "Rules", "Format", "Position", "Action"}:
        assert list(stb.to_data(CLASSIC[form][0])) == SCHEMA["$defs"][form]["required"], form


def test_plain_values_and_containers():
    roll, shut = {"kind": "roll", "dice": 2}, {"kind": "shut", "tiles": [3, 5]}
    assert stb.to_data({"both": (stb.Action.roll(2), [stb.Action.shut([5, 3])]), 7: None}) == {
        "both": [roll, [shut]],
        "7": None,
    }
    assert stb.to_data([Fraction(1, 18), Fraction(2), float("nan"), np.int8(3)]) == ["1/18", "2/1", None, 3]
    assert stb.to_data(stb.Solver(stb.Rules(2)).values()) == stb.Solver(stb.Rules(2)).values().tolist()
    for formless in (stb.Solver(), [object()], b"12", {stb.Action.roll(2): 1}, stb.ShutTheBoxError("why")):
        with pytest.raises(TypeError, match="data"):
            stb.to_data(formless)


@pytest.mark.parametrize("wrap", [dict, MappingProxyType])
def test_a_saves_rules_format_and_seed_are_taken_as_arguments(wrap):
    played = stb.Game("two_to_go", stb.Format.rounds(2, limit=30), seed=2**64 - 1)
    save = json.loads(played.to_json())
    given, real = (wrap(save["rules"]), wrap(save["format"]), save["seed"]), (played.rules, played.format, played.seed)
    for call in (
        lambda rules, format, seed: stb.Game(rules, format, seed=seed),
        lambda rules, format, seed: stb.Game(rules, format).copy(seed=seed),
        lambda rules, format, seed: stb.Position(rules, format),
        lambda rules, format, seed: stb.Bot("easy", rules, format, seed=seed),
        lambda rules, format, seed: (stb.Solver(rules), stb.MatchSolver.supports(rules, format)),
        lambda rules, format, seed: (stb.evaluate("easy", rules), stb.evaluate_match("easy", rules, format)),
        lambda rules, format, seed: stb.simulate("easy", rules, games=9, seed=seed),
        lambda rules, format, seed: stb.simulate_match("easy", rules, format, games=9, seed=seed),
        lambda rules, format, seed: rl.Task(rules, format),
        lambda rules, format, seed: rl.BatchEnv(9, rules, format, seed=seed).reset()[0].tolist(),
        lambda rules, format, seed: rl.SelfPlayEnv(9, rules, format).reset(seed)[0].tolist(),
    ):
        assert call(*given) == call(*real)


@pytest.mark.parametrize("seed", ["", "seven", "-1", "+1", " 1", "1.0", "\u0667", str(2**64)])
def test_a_string_that_is_no_seed(seed):
    with pytest.raises(stb.InvalidArgumentError, match="digits of a number"):
        stb.Game(seed=seed)


def test_a_position_is_taken_as_data():
    position = stb.Position("odds", "duel", faces=[4, 4])
    task = rl.Task("odds", "duel")
    for ask in (
        stb.Solver("odds").hint,
        stb.MatchSolver("odds", "duel").hint,
        stb.MatchSolver("odds", "duel").shares,
        stb.Bot("easy", "odds").policy,
        task.index,
        lambda start: rl.BatchEnv(2, "odds", "duel", seed=1).reset(options={"position": start})[0].tolist(),
    ):
        assert ask(stb.to_data(position)) == ask(position)


def test_an_action_is_taken_as_data():
    game = stb.Game(seed=7)
    assert game.apply({"kind": "roll", "dice": np.int64(2)}).total == 8
    game.copy().apply(dict.fromkeys([3, 5]))
    game.apply({"kind": "shut", "tiles": np.array([2, 6])})
    assert game.open == (1, 3, 4, 5, 7, 8, 9)
    assert game.rules.describe_action({"kind": "shut", "tiles": [6]}) == "shut 6"
    as_data = stb.play(stb.Game(seed=2), lambda position: stb.to_data(position)["actions"][0])
    assert as_data == stb.play(stb.Game(seed=2), lambda position: position.actions()[0])


def test_data_without_end_is_refused_for_its_size():
    endless = {}
    endless["rules"] = [endless, endless]
    assert refusal(lambda: stb.Position.from_json(endless)).reason == "too_deep"
    assert refusal(lambda: stb.Game({"scoring": "x" * (8 << 20)})).reason == "too_long"
    with pytest.raises(TypeError, match="a string or a dict"):
        stb.Position.from_json([])


def test_the_reasons_that_no_shared_case_reaches():
    no_total = refusal(lambda: stb.Rules().legal_moves([1], 13))
    assert (no_total.reason, no_total.details) == ("no_such_total", {"roll": 13})
    no_faces = refusal(lambda: stb.Rules.preset("jackpot").legal_moves([1], 8))
    assert (no_faces.reason, no_faces.details) == ("faces_needed", {"roll": 8})
    boxes = ([tile for tile in range(1, 14) if number >> (tile - 1) & 1] for number in range(1, 5002))
    records = [{"rules": {"tiles": tiles}, "format": "solo", "score": 0, "open": []} for tiles in boxes]
    full = refusal(lambda: stb.Records.from_json({"shutthebox": "records", "version": 1, "records": records}))
    assert (full.reason, full.details) == ("too_many_records", {"most": 5000})


@pytest.mark.parametrize("number", [float("nan"), float("inf"), -float("inf"), np.float32("nan")], ids=repr)
def test_a_number_that_is_not_finite_is_no_default(number):
    position = stb.to_data(stb.Position())
    for call, code, field in [
        (lambda: stb.Rules.from_json({"max_tiles": number}), "invalid_rules", "max_tiles"),
        (lambda: stb.Solver({"losing_totals": np.array([number])}), "invalid_rules", "losing_totals"),
        (lambda: stb.Game(None, {"kind": "rounds", "limit": number}), "invalid_format", "limit"),
        (lambda: stb.Position.from_json(position | {"faces": number}), "invalid_position", "faces"),
        (lambda: stb.Game().apply({"kind": "roll", "dice": 2, "tiles": number}), "invalid_argument", "tiles"),
    ]:
        error = refusal(call)
        assert (error.code, error.reason, error.details) == (code, "damaged_field", {"field": field})
        assert f"{field} cannot be {float(number)}" in str(error)


def test_a_reason_survives_pickles_copies_and_a_strategy():
    error = refusal(lambda: stb.Position(faces=[4, 4]).shut([1, 2]))
    details = {"tiles": [1, 2], "sum": 3, "roll": 8}
    data = {"code": "illegal_move", "message": str(error), "reason": "wrong_sum", "details": details}
    pickles = [pickle.loads(pickle.dumps(error, protocol)) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    for twin in [error, copy.copy(error), copy.deepcopy(error), *pickles]:
        assert (twin.reason, twin.details, stb.to_data(twin)) == ("wrong_sum", details, data)
    answered = refusal(lambda: stb.play(stb.Game(seed=7), lambda position: [1, 2]))
    assert (answered.reason, answered.details) == ("wrong_sum", details)


def test_other_errors_have_no_reason_and_share_no_details():
    refusal(lambda: stb.Game(seed=-1)).details["mine"] = 1
    data = {"code": "cancelled", "message": "why", "reason": None, "details": {}}
    assert (stb.CancelledError("why").details, stb.to_data(stb.CancelledError("why"))) == ({}, data)


def without_nulls(data):
    """A table gives each row every field that any has, and has arrays for lists and NaN for null."""
    if isinstance(data, dict):
        fields = {name: without_nulls(value) for name, value in data.items()}
        return {name: value for name, value in fields.items() if value is not None}
    if isinstance(data, list | np.ndarray):
        return [without_nulls(item) for item in data]
    return None if pd.isna(data) else data


def lists_of_results():
    game, positions = classic_match(3)
    several = [values_of(*random_game(seed)) for seed in range(7)]
    lists = {form: [it for values in several for it in values[form]] for form in CLASSIC if form != "Refusal"}
    return lists | {"history": game.history, "steps": stb.review(game).steps, "positions": positions}


@pytest.mark.parametrize(
    ("name", "results"), lists_of_results().items(), ids=lambda it: it if isinstance(it, str) else ""
)
def test_lists_go_into_pandas_polars_and_parquet_as_they_are(name, results, tmp_path):
    rows, path = stb.to_data(results), tmp_path / f"{name}.parquet"
    assert rows
    pd.DataFrame(rows).to_parquet(path)
    assert without_nulls(pd.read_parquet(path).to_dict("records")) == without_nulls(rows)
    pl.DataFrame(rows).write_parquet(path)
    assert without_nulls(pl.read_parquet(path).to_dicts()) == without_nulls(rows)


def test_positions_and_actions_come_back_from_a_table():
    _, positions = classic_match(3)
    assert [stb.Position.from_json(row) for row in pl.DataFrame(stb.to_data(positions)).to_dicts()] == positions


def test_the_history_makes_each_event_once_and_follows_an_undo():
    game = stb.Game("classic", "rounds", seed=7)
    game.roll()
    game.shut([8])
    before = game.history
    assert game.history is before
    game.undo()
    game.shut([3, 5])
    assert (before[1].tiles, game.history[1].tiles) == ((8,), (3, 5))
    game.undo()
    assert game.history == before[:1]
    stb.play(game, "easy")
    assert game.history[0] is before[0]
    assert game.history == stb.Game.from_json(game.to_json()).history


def test_an_action_has_its_json_and_a_grade_its_data():
    action = stb.Action.shut([3, 5])
    assert action.to_json() == '{"kind":"shut","tiles":[3,5]}'
    assert stb.Action.from_json(action.to_json()) == stb.Action.from_json(stb.to_data(action)) == action
    grade = rl.evaluate(lambda _, mask: mask.argmax(1), stb.Rules(3))
    assert list(stb.to_data(grade)) == ["expected_return", "optimal_return", "regret", "states"]
    assert stb.to_data(grade)["regret"] == grade.regret


def test_the_reasons_are_those_of_the_schema():
    schema = json.loads(resources.files("shutthebox").joinpath("schema.json").read_text(encoding="utf-8"))
    assert list(stb.REASONS) == schema["$defs"]["Reason"]["enum"]
