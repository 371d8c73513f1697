"""The C library gives the figures of variant-figures.json."""

import json
from fractions import Fraction

import pytest

import c_toolchain as tools

pytestmark = pytest.mark.c_abi

FIGURES = json.loads((tools.ROOT / "tests" / "variant-figures.json").read_text())


def figures(section):
    return pytest.mark.parametrize("entry", FIGURES[section])


def question(entry):
    if "format" not in entry:
        return [json.dumps(entry["rules"]), "turn"]
    options = [word for name, value in entry["format"].items() if name != "kind" for word in (name, json.dumps(value))]
    return [json.dumps(entry["rules"]), "shares", entry["format"]["kind"], *options, "--", *entry["seats"]]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("variants")
    tools.build_with_pkg_config(tools.install(folder), [tools.TESTS / "figures.c"], folder, [])
    return tools.executable(folder, "figures.c", "shared")


@figures("best_turn")
def test_the_best_turn(program, entry):
    _, score, _, shut = tools.run(program, *question(entry)).split()
    assert (score, shut) == (entry["expected_score"], entry["shut_probability"])


@figures("published")
def test_a_published_figure(program, entry):
    _, score, _, shut = tools.run(program, *question(entry)).split()
    printed, found = (
        (entry["expected_score"], score) if "expected_score" in entry else (entry["shut_probability"], shut)
    )
    assert abs(Fraction(found) - Fraction(printed)) <= Fraction(1, 10 ** len(printed.split(".")[1]))


@figures("matches")
def test_the_shares_of_a_match(program, entry):
    ways = 2 if "perfect" in entry["seats"] else 1
    found = [float(share) for share in tools.run(program, *question(entry)).split()]
    assert found == pytest.approx(entry["shares"] * ways, rel=1e-9)


@pytest.mark.parametrize(
    "entry", [{"rules": {"jokers": 1}}, {"rules": {}, "format": {"kind": "rounds", "jokers": 1}, "seats": []}]
)
def test_an_unknown_option_is_refused_by_name(program, entry):
    done = tools.attempt(program, *question(entry))
    assert done.returncode == 1
    assert "unknown" in done.stderr
    assert "jokers" in done.stderr
