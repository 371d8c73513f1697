"""The C library gives the figures of variant-figures.json, and refuses each option that its header does not list."""

import json
from fractions import Fraction

import pytest

import c_conventions
import c_toolchain as tools

pytestmark = pytest.mark.c_abi

FIGURES = json.loads((tools.ROOT / "tests" / "variant-figures.json").read_text())
HEADER = (tools.ROOT / "bindings" / "c" / "include" / "shutthebox.h").read_text()
OPTIONS = {
    constant.removeprefix(f"SHUTBOX_{enum.upper()}_").lower()
    for enum in ("rule", "format_option")
    for constant in c_conventions.constants(HEADER, enum)
}


def unlisted(entry):
    return {*entry["rules"], *entry.get("format", ())} - OPTIONS - {"kind"}


def offered(section):
    return pytest.mark.parametrize("entry", [entry for entry in FIGURES[section] if not unlisted(entry)])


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


@offered("best_turn")
def test_the_best_turn(program, entry):
    _, score, _, shut = tools.run(program, *question(entry)).split()
    assert (score, shut) == (entry["expected_score"], entry["shut_probability"])


@offered("published")
def test_a_published_figure(program, entry):
    _, score, _, shut = tools.run(program, *question(entry)).split()
    printed, found = (
        (entry["expected_score"], score) if "expected_score" in entry else (entry["shut_probability"], shut)
    )
    assert abs(Fraction(found) - Fraction(printed)) <= Fraction(1, 10 ** len(printed.split(".")[1]))


@offered("matches")
def test_the_shares_of_a_match(program, entry):
    ways = 2 if "perfect" in entry["seats"] else 1
    found = [float(share) for share in tools.run(program, *question(entry)).split()]
    assert found == pytest.approx(entry["shares"] * ways, rel=1e-9)


def test_an_option_that_the_header_does_not_list_is_refused_by_name(program):
    made_up = [{"rules": {"jokers": 1}}, {"rules": {}, "format": {"kind": "rounds", "jokers": 1}, "seats": []}]
    for entry in filter(unlisted, [*made_up, *(entry for section in FIGURES.values() for entry in section)]):
        done = tools.attempt(program, *question(entry))
        assert done.returncode == 1
        assert "unknown" in done.stderr
        assert any(name in done.stderr for name in unlisted(entry))
