"""The entries of the files of figures, as questions for tests/c/figures.c."""

import json

import pytest

from c_toolchain import ROOT

FIGURES = json.loads((ROOT / "tests" / "variant-figures.json").read_text())
TABLE_FIGURES = json.loads((ROOT / "tests" / "table-figures.json").read_text())


def question(entry):
    if "format" not in entry:
        return [json.dumps(entry["rules"]), "turn"]
    options = [word for name, value in entry["format"].items() if name != "kind" for word in (name, json.dumps(value))]
    return [json.dumps(entry["rules"]), "shares", entry["format"]["kind"], *options, "--", *entry["seats"]]


def expected_shares(entry):
    """With a perfect seat, the program prints the shares as evaluated and then as solved."""
    ways = 2 if "perfect" in entry["seats"] else 1
    return pytest.approx(entry["shares"] * ways, rel=1e-9)


def takes_long(entry):
    """Perfect play to 45 takes longer than all the other entries together, so `make test-linking` has it."""
    return entry["format"].get("limit") == 45 and "perfect" in entry["seats"]
