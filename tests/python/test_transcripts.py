"""Environments and simulations give what the release gave, to the bit, and exact analyses to within rounding."""

import subprocess
import sys
from pathlib import Path

import pytest

from transcripts.facts import condense
from transcripts.play import play
from transcripts.scenarios import SCENARIOS

HERE = Path(__file__).resolve().parent
FILE = HERE / "transcripts" / "recorded.txt"
RECORDED = {name: words for name, *words in map(str.split, FILE.read_text(encoding="utf-8").splitlines()[1:])}


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_scenario_goes_as_in_the_release(name):
    print(SCENARIOS[name])  # Shown on any failure, a refusal too.
    digest, numbers = condense(play(name))
    expected = dict(zip(numbers, map(float, RECORDED[name][1:]), strict=True))
    assert digest == RECORDED[name][0]
    # The floor is for differences of chances, which can cancel.
    assert numbers == pytest.approx(expected, rel=1e-12, abs=1e-14)


def test_no_recorded_scenario_is_dropped():
    assert list(RECORDED) == list(SCENARIOS)


def test_this_build_cannot_be_recorded():
    done = subprocess.run([sys.executable, "-m", "transcripts.record"], cwd=HERE, capture_output=True, text=True)
    assert (done.returncode, "not the release's build" in done.stderr) == (1, True)
