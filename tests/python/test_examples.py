"""The examples run, and show what they say."""

import subprocess
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
NOTEBOOK = EXAMPLES / "bots_and_matches.ipynb"


def test_the_strategy_example():
    command = [sys.executable, EXAMPLES / "python" / "own_strategy.py"]
    lines = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout.splitlines()
    assert lines[1].split() == ["Best", "play:", "11.0092"]
    assert lines[-1].startswith("Equity against hard: ")


def test_the_notebook_is_stored_without_outputs():
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in nbformat.read(NOTEBOOK, 4).cells)


def test_the_notebook_runs_and_draws(tmp_path, monkeypatch):
    # The user's own kernels and settings must not stand in for this environment's.
    for variable in ("JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = NotebookClient(nbformat.read(NOTEBOOK, 4), timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 3
    assert "11.0092" in "".join(output.get("text", "") for output in outputs)
