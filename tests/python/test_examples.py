"""The examples run, and show what they say."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import shutthebox as stb

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def test_the_strategy_example():
    command = [sys.executable, EXAMPLES / "python" / "own_strategy.py"]
    lines = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout.splitlines()
    assert lines[1].split() == ["Best", "play:", "11.0092"]
    assert lines[-1].startswith("Equity against hard: ")


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_is_stored_without_outputs(path):
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in nbformat.read(path, 4).cells)


@pytest.fixture
def outputs_of(tmp_path, monkeypatch):
    # The user's own kernels and settings must not stand in for this environment's.
    for variable in ("JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.delenv("MPLBACKEND", raising=False)

    def outputs_of(name):
        notebook = NotebookClient(nbformat.read(EXAMPLES / name, 4), timeout=120).execute()
        return [output for cell in notebook.cells for output in cell.get("outputs", [])]

    return outputs_of


def test_the_notebook_of_bots_runs_and_draws(outputs_of):
    outputs = outputs_of("bots_and_matches.ipynb")
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 3
    assert "11.0092" in "".join(output.get("text", "") for output in outputs)


def test_the_notebook_of_house_rules_gives_the_known_answers(outputs_of):
    printed = "".join(output.get("text", "") for output in outputs_of("house_rules.ipynb"))
    # These are in table-figures.json.
    assert re.search("As it is +27.82% +25.81% +24.00% +22.37%", printed)
    assert "Wild doubles: best score 7.0525, best chance to shut the box 18.88%" in printed
    # A seat shuts the box if none before it has. Doubling then gives it 3 more, and costs each other seat 1.
    shuts = stb.evaluate("hard").shut_probability
    chances = [shuts * (1 - shuts) ** seat for seat in range(4)]
    gains = [float(gain) for gain in re.findall(r"doubling adds (\S+)", printed)]
    assert gains == pytest.approx([4 * chance - sum(chances) for chance in chances], abs=0.005)
