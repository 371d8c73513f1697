"""The manual of the last release, read from git, as programs."""

import re
import subprocess
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

RELEASED_COMMIT = "b7f7a71b940f074de97aa201eef0ce6148363cc4"
ROOT = Path(__file__).resolve().parents[2]

_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_RECIPES = ("cjs", "jsx", "mjs", "svelte", "vue")
_LANGUAGES = {
    "python": "python",
    "console": "python",
    "commands": "python",
    "rust": "rust",
    "c": "c",
    "cpp": "c",
    "cmake": "c",
    "linking": "c",
    "js": "javascript",
    "recipes": "javascript",
}
# The blocks of these kinds use each other's names or files, and so make one program for each page.
_SHARED_BY_A_PAGE = ("python", "js", "commands", "linking", "recipes")


@dataclass(frozen=True)
class Program:
    page: str
    kind: str
    lines: frozenset[int]
    """The numbers of its lines in the page, from 1."""
    printed: str | None = None
    """What the page says that it prints."""

    def __str__(self) -> str:
        return f"in_{_LANGUAGES[self.kind]}-{self.kind}-{self.page}:{min(self.lines)}"

    @property
    def source(self) -> str:
        """Each line has the number that it has in the page, so that an error points there."""
        numbered = enumerate(read(self.page).split("\n")[: max(self.lines)], 1)
        return "".join(f"{line if number in self.lines else ''}\n" for number, line in numbered)

    def without(self, lines: frozenset[int]) -> "Program":
        return replace(self, lines=self.lines - lines)


def _git(*arguments: str) -> str:
    done = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, (
        f"{done.stderr}This needs the released commit; in a shallow clone, git fetch --unshallow"
    )
    return done.stdout


@cache
def read(page: str) -> str:
    return _git("show", f"{RELEASED_COMMIT}:{page}")


def _kind(page: str, fence: str) -> str | None:
    """None for a block that is no program: data, output, a command of the checkout or a web page around the board."""
    if fence == "sh":
        return {"docs/cli.md": "commands", "docs/c.md": "linking"}.get(page)
    if fence in _RECIPES:
        return "recipes" if page == "docs/javascript.md" else None
    assert fence in _LANGUAGES or fence in ("html", "json", "text"), f"{page}: nothing runs a block of {fence}"
    return fence if fence in _LANGUAGES else None


def _programs_of(page: str) -> list[Program]:
    text = read(page)
    blocks = list(_BLOCK.finditer(text))
    assert 2 * len(blocks) == text.count("```"), f"{page}: a block is missed"
    programs: dict[object, Program] = {}
    for at, block in enumerate(blocks):
        if (kind := _kind(page, block[1])) is None:
            continue
        first = text.count("\n", 0, block.start(2)) + 1
        lines = frozenset(range(first, first + block[2].count("\n")))
        key = kind if kind in _SHARED_BY_A_PAGE else at
        earlier = programs[key].lines if key in programs else frozenset()
        programs[key] = Program(page, kind, earlier | lines, blocks[at + 1][2] if kind in ("c", "cpp") else None)
    return list(programs.values())


@cache
def programs() -> list[Program]:
    names = _git("ls-tree", "-r", "--name-only", RELEASED_COMMIT, "README.md", "docs", "bindings").splitlines()
    return [program for name in names if name.endswith(".md") for program in _programs_of(name)]
