"""The C++ header writes the data that Python does, with exceptions and without, and shadows no name."""

import json
import signal

import pytest

import c_toolchain as tools
import shutthebox as stb

pytestmark = pytest.mark.c_abi

SOURCE = tools.TESTS / "strict" / "data.cpp"
FLAGS = {"exceptions": tools.SANITIZE, "no_exceptions": ["-fno-exceptions", "-fno-rtti"]}


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return tools.install(tmp_path_factory.mktemp("install"))


@pytest.fixture(scope="module")
def programs(prefix, tmp_path_factory):
    folders = {way: tmp_path_factory.mktemp(way) for way in FLAGS}
    for way, folder in folders.items():
        tools.build_with_pkg_config(prefix, [SOURCE], folder, ["-Wshadow", *FLAGS[way]])
    return {way: tools.executable(folder, SOURCE.name, "shared") for way, folder in folders.items()}


def values(rules):
    game, records = stb.Game(rules, "duel", seed=7), stb.Records()
    found = {"roll": game.roll(), "format": game.format, "position": game.position, "actions": game.actions()}
    found |= {"outcomes": rules.rolls(), "hint": stb.Solver(rules).hint(game)}
    found |= {"advice": stb.Advisor(rules, game.format).explain(game)}
    game.apply(game.actions()[0])
    review = stb.review(stb.play(game, "easy"))
    records.add(game)
    found |= {"history": game.history, "news": game.history[2:], "review": review}
    return found | {"records": list(records)}


def last(position):
    return position.actions()[-1]


def analyses(rules):
    return {
        "evaluation": stb.evaluate(last, rules, reach=True),
        "simulation": stb.simulate(last, rules, games=20, seed=1),
        "match": stb.evaluate_match("easy", rules, "duel"),
        "matches": stb.simulate_match("easy", rules, "duel", games=20, seed=1),
    }


def refusals():
    found = {"legal": None, "whole": None}
    for tiles in ([1, 2], [99]):
        with pytest.raises(stb.ShutTheBoxError) as caught:
            stb.Position(faces=[4, 4]).shut(tiles)
        found[caught.value.reason] = caught.value
    damaged = ("argument", "format", "save", "position", "rules")
    return found | {f"invalid_{what}:cut_short": {"line": 1, "column": 1} for what in damaged}


@pytest.mark.parametrize("way", FLAGS)
def test_the_data_is_that_of_python(programs, way):
    lines = (line.split(" ", 1) for line in tools.run(programs[way]).splitlines())
    expected = stb.to_data(values(stb.Rules(6)) | analyses(stb.Rules(6)) | refusals())
    assert {name: json.loads(text) for name, text in lines} == expected


def test_without_exceptions_a_refusal_prints_its_cause_and_aborts(programs):
    done = tools.attempt(programs["no_exceptions"], "wrong")
    assert done.returncode == -signal.SIGABRT
    assert done.stderr == "shutthebox: illegal_move: tiles 1+2 add up to 3, but the roll is 8\n"


def test_the_schema_is_installed(prefix):
    assert (prefix / "share/shutthebox/schema.json").read_bytes() == (tools.ROOT / "schema.json").read_bytes()
