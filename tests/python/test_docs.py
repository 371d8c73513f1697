"""Runs the blocks of the README and the manual, as a reader who pastes a page from the top would."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import shutthebox as stb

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


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def shell(commands, folder, **variables):
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"} | variables
    done = subprocess.run(["sh", "-ec", commands], cwd=folder, env=env, input="", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_commands_of_the_readme():
    lines = "".join(blocks("README.md", "sh") + blocks("examples/web/README.md", "sh")).splitlines()
    # `make test` is running now, test_packaging.py installs with pip, and tests/js/docs.test.js runs the web game.
    commands = {"pip install .", "make run", "make test", "make web", "make web-build"}
    assert {line.partition("#")[0].strip() for line in lines} == commands
    assert "431363714383/39182082048" in shell("make run", ROOT)


def test_the_first_game_prints_what_the_readme_shows(tmp_path):
    assert run(ROOT / "README.md", tmp_path).stdout == blocks("README.md", "text")[0]


def test_the_limits_of_common_games_are_the_solvers():
    text = (ROOT / "docs" / "solvers.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| ([\d, ]+) \| ([\w, ]+) \| (Yes|No)", text, re.MULTILINE)
    assert rows
    for preset, counts, limits, duel in rows:

        def solves(preset=preset, **options):
            return stb.MatchSolver.supports(preset, stb.Format.rounds(**options))

        for players, count in zip((2, 3, 4, 8), map(int, counts.split(",")), strict=True):
            assert solves(count=count, players=players)
            assert count == 50 or not solves(count=count + 1, players=players)
        for players, limit in zip((2, 3, 4), map(int, limits.replace("none", "0").split(",")), strict=True):
            assert limit == 0 or solves(limit=limit, players=players)
            assert not solves(limit=limit + 1, players=players)
        assert stb.MatchSolver.supports(preset, "duel") == (duel == "Yes")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "examples" / "web" / "README.md"]:
        for path, anchor in re.findall(r"\]\((?!https:)([^)# ]*)#?([^) ]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            assert not anchor or anchor in anchors(target), (page.name, path, anchor)


def test_the_commands_of_the_manual(tmp_path):
    commands = "".join(blocks("docs/cli.md", "sh"))
    # Each person at a prompt rolls once and leaves, so that there is a game to resume.
    typing = 'shutthebox() { echo | command shutthebox "$@"; }\n'
    printed = shell(typing + commands, tmp_path, SHUTTHEBOX_DATA_DIR=str(tmp_path / "data"))
    assert printed.count("The lowest score wins") == commands.count("shutthebox play") > 0
    assert stb.Game.from_json((tmp_path / "game.json").read_text(encoding="utf-8")).is_over


def test_the_files_of_the_manual_load():
    game, records = blocks("docs/saves.md", "json")
    assert stb.Game.from_json(game).history
    assert stb.Records.from_json(records).best().score == 5


def test_every_kind_of_block_has_a_test():
    # Python and JavaScript run on any page. `text` is a formula, or what the program before it prints.
    anywhere = {"python", "js", "text"}
    tested = {
        "README.md": {"sh", "cpp", "rust"},
        "board.md": {"html", "jsx"},
        "c.md": {"sh", "c", "cpp", "cmake"},
        "cli.md": {"sh", "console"},
        "javascript.md": {"mjs"},
        "rust.md": {"rust"},
        "saves.md": {"json"},
    }
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        fences = re.findall(r"^ *```(.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
        assert set(fences[::2]) <= anywhere | tested.get(page.name, set()), page.name
