"""Runs every Python block of the README and the manual, as a reader who pastes a page from the top would."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FENCED = re.compile(r"^( *)```python\b[^\n]*\n(.*?)^\1```", re.MULTILINE | re.DOTALL)


def script_of(text):
    """The Python blocks of a page, each on the lines that it has there, so that a traceback points into the page."""
    blocks = list(FENCED.finditer(text))
    assert len(blocks) == len(re.findall(r"^ *```python\b", text, re.MULTILINE)), "a block is not closed"
    lines = []
    for block in blocks:
        lines += [""] * (text.count("\n", 0, block.start(2)) - len(lines))
        lines += [line.removeprefix(block[1]) for line in block[2].splitlines()]
    return "\n".join(lines)


def run(page, folder):
    script = folder / f"page_{page.stem}.py"
    script.write_text(script_of(page.read_text(encoding="utf-8")), encoding="utf-8")
    return subprocess.run(
        [sys.executable, script],
        cwd=folder,
        env={**os.environ, "MPLBACKEND": "agg", "PYTHONOPTIMIZE": ""},
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )


PAGES = [
    page
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    if "```python" in page.read_text(encoding="utf-8")
]


def test_the_python_manual_is_among_the_pages():
    assert ROOT / "docs" / "python.md" in PAGES


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_block_runs(page, tmp_path):
    result = run(page, tmp_path)
    assert result.returncode == 0, result.stderr


def test_blocks_share_names_and_a_failure_tells_its_line(tmp_path):
    page = tmp_path / "wrong.md"
    page.write_text("```python\nx = 1\n```\n\n```sh\nls\n```\n\n- Item\n  ```python\n  assert x == 2\n  ```\n")
    result = run(page, tmp_path)
    assert result.returncode == 1
    assert "line 11" in result.stderr
    assert "AssertionError" in result.stderr
