"""Environments and simulations give what was recorded, to the bit, and exact analyses to within rounding."""

from pathlib import Path

import pytest

from transcripts.facts import condense
from transcripts.play import play
from transcripts.scenarios import SCENARIOS

FILE = Path(__file__).resolve().parent / "transcripts" / "recorded.txt"
RECORDED = {name: words for name, *words in map(str.split, FILE.read_text(encoding="utf-8").splitlines()[1:])}


@pytest.mark.parametrize("name", SCENARIOS)
@pytest.mark.filterwarnings("ignore:.* ended on an illegal action")  # Scenarios take such actions on purpose.
def test_a_scenario_goes_as_recorded(name):
    print(SCENARIOS[name])  # Shown on any failure, a refusal too.
    digest, numbers = condense(play(name))
    expected = dict(zip(numbers, map(float, RECORDED[name][1:]), strict=True))
    assert digest == RECORDED[name][0]
    # The floor is for differences of chances, which can cancel.
    assert numbers == pytest.approx(expected, rel=1e-12, abs=1e-14)


def test_no_recorded_scenario_is_dropped():
    assert list(RECORDED) == list(SCENARIOS)
