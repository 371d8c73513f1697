"""The C library gives the figures of variant-figures.json, and those for rules of one's own and a handicap."""

from fractions import Fraction

import pytest

import c_toolchain as tools
from c_variants import FIGURES, TABLE_FIGURES, expected_shares, question, takes_long

pytestmark = pytest.mark.c_abi

HANDICAPS = [entry for entry in TABLE_FIGURES["tables"] if "handicap" in entry["format"]]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("variants")
    tools.build_with_pkg_config(tools.install(folder), [tools.TESTS / "figures.c"], folder, [])
    return tools.executable(folder, "figures.c", "shared")


@pytest.mark.parametrize("entry", FIGURES["best_turn"] + TABLE_FIGURES["own_rules"])
def test_the_best_turn(program, entry):
    _, score, _, shut = tools.run(program, *question(entry)).split()
    assert (score, shut) == (entry["expected_score"], entry["shut_probability"])


@pytest.mark.parametrize("entry", FIGURES["published"])
def test_a_published_figure(program, entry):
    _, score, _, shut = tools.run(program, *question(entry)).split()
    printed, found = (
        (entry["expected_score"], score) if "expected_score" in entry else (entry["shut_probability"], shut)
    )
    assert abs(Fraction(found) - Fraction(printed)) <= Fraction(1, 10 ** len(printed.split(".")[1]))


@pytest.mark.parametrize("entry", [entry for entry in FIGURES["matches"] if not takes_long(entry)] + HANDICAPS)
def test_the_shares_of_a_match(program, entry):
    found = [float(share) for share in tools.run(program, *question(entry)).split()]
    assert found == expected_shares(entry)


@pytest.mark.parametrize(
    "entry", [{"rules": {"jokers": 1}}, {"rules": {}, "format": {"kind": "rounds", "jokers": 1}, "seats": []}]
)
def test_an_unknown_option_is_refused_by_name(program, entry):
    done = tools.attempt(program, *question(entry))
    assert done.returncode == 1
    assert "unknown" in done.stderr
    assert "jokers" in done.stderr
