"""An agent really learns in the environment."""

import subprocess
import sys
from pathlib import Path

import pytest

import shutthebox as stb
from shutthebox import rl

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "python" / "q_learning.py"


@pytest.mark.long
def test_q_learning_closes_the_gap_between_easy_and_best_play(tmp_path):
    plot = tmp_path / "regret.png"
    command = [sys.executable, EXAMPLE, "--steps", "3072000", "--seed", "1", "--plot", plot]
    output = subprocess.run(command, capture_output=True, text=True, timeout=300, check=True).stdout
    printed = dict(line.split(": ", 1) for line in output.splitlines())
    gap = stb.evaluate("easy").expected_score - stb.Solver().value()
    regret = float(printed["Regret after 3072000 steps"])
    assert 0 < regret <= 0.02 * gap
    assert float(printed["Gap closed"].rstrip("%")) == pytest.approx(100 * (1 - regret / gap), abs=0.01)
    assert plot.read_bytes().startswith(b"\x89PNG")


@pytest.mark.long
def test_self_play_gets_below_a_fifth_of_the_exploitability_of_easy():
    command = [sys.executable, EXAMPLE.with_name("self_play.py"), "--tiles", "6", "--steps", "4000000", "--seed", "1"]
    output = subprocess.run(command, capture_output=True, text=True, timeout=300, check=True).stdout
    printed = dict(line.split(": ", 1) for line in output.splitlines())
    easy = rl.exploitability("easy", stb.Rules.preset("tile_count", tiles=6), "duel")
    assert 0 < float(printed["Exploitability after 4000000 steps"]) < easy / 5
