"""Runs a program of the released manual on today's build. Each runner raises an AssertionError if it does not work."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

import c_toolchain
from manual import ROOT, Program, programs, read
from released_data import assert_holds

_FIGURE = re.compile(r"\d+(?:[.,/+]\d+)+")


def _attempt(*command: object, folder: Path, typed: str = "", **variables: str) -> subprocess.CompletedProcess[str]:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = os.environ | {"PATH": path, "MPLBACKEND": "agg", "PYTHONOPTIMIZE": ""} | variables
    words = list(map(str, command))
    return subprocess.run(words, cwd=folder, env=env, input=typed, capture_output=True, text=True, timeout=900)


def _run(*command: object, folder: Path, typed: str = "", **variables: str) -> str:
    done = _attempt(*command, folder=folder, typed=typed, **variables)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def _python(program: Program, folder: Path) -> None:
    (folder / "page.py").write_text(program.source, encoding="utf-8")
    _run(sys.executable, "page.py", folder=folder)


def _commands(program: Program, folder: Path) -> None:
    # Each person at a prompt rolls once and leaves, so that there is a game to resume.
    typing = 'shutthebox() { echo | command shutthebox "$@"; }'
    _run("sh", "-ec", typing + program.source, folder=folder, SHUTTHEBOX_DATA_DIR=str(folder / "data"))


def _console(program: Program, folder: Path) -> None:
    """Text for people may be worded anew, but must have the same figures."""
    line, _, shown = program.source.lstrip().partition("\n")
    words, is_refused = shlex.split(line.removeprefix("$ ")), shown.startswith("shutthebox: ")
    done = _attempt(*words, folder=folder)
    assert done.returncode == (2 if is_refused else 0), done.stderr
    if "--json" in words:
        assert_holds(json.loads(done.stdout), json.loads(shown))
    elif words[1] == "table":
        assert done.stdout == shown, done.stdout
    elif not is_refused:
        figures, printed = _FIGURE.findall(shown), iter(_FIGURE.findall(done.stdout))
        assert figures and all(figure in printed for figure in figures), done.stdout


@cache
def _rust_linking() -> list[str]:
    """Flags for the crate as `cargo test` built it. A package that depended on it would build it again."""
    command = ["cargo", "test", "--locked", "--test", "core", "--no-run", "--message-format=json"]
    messages = map(json.loads, _run(*command, folder=ROOT).splitlines())
    files = [Path(name) for message in messages for name in message.get("filenames", [])]
    (library,) = (file for file in files if file.match("libshutthebox-*.rlib"))
    return ["--edition=2024", f"--extern=shutthebox={library}", f"-Ldependency={library.parent}"]


def _rust(program: Program, folder: Path) -> None:
    (folder / "page.md").write_text(f"```rust{program.source}```\n", encoding="utf-8")
    report = _run("rustdoc", "--test", *_rust_linking(), folder / "page.md", folder=ROOT)
    assert "ok. 1 passed" in report, report


def _c(program: Program, folder: Path) -> None:
    prefix, source = c_toolchain.install(folder), folder / f"main.{program.kind}"
    source.write_text(program.source, encoding="utf-8")
    linking = [*c_toolchain.pkg_config(prefix, "--cflags", "--libs"), f"-Wl,-rpath,{prefix / 'lib'}"]
    _run(*c_toolchain.COMPILERS[source.suffix], *c_toolchain.STRICT, source, *linking, "-o", "main", folder=folder)
    printed = _run(folder / "main", folder=folder)
    assert printed == program.printed, printed


def _write_main_c(folder: Path) -> str | None:
    """Writes the page's first program, which its ways to link are shown on, and gives what that prints."""
    first = next(it for it in programs() if (it.page, it.kind) == ("docs/c.md", "c"))
    (folder / "main.c").write_text(first.source, encoding="utf-8")
    return first.printed


def _linking(program: Program, folder: Path) -> None:
    expected = _write_main_c(folder)
    commands = program.source.replace("$HOME", "$PWD").replace("make ", 'make -C "$CHECKOUT" >&2 ')
    printed = _run("sh", "-ec", commands, folder=folder, CHECKOUT=str(ROOT))
    assert printed == expected, printed


def _cmake(program: Program, folder: Path) -> None:
    expected = _write_main_c(folder)
    (folder / "CMakeLists.txt").write_text(program.source, encoding="utf-8")
    (folder / "shutthebox").symlink_to(ROOT)
    built = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
    settings = [f"-DCMAKE_PREFIX_PATH={c_toolchain.install(folder)}", f"-DSHUTTHEBOX_CARGO_TARGET_DIR={built}"]
    _run(c_toolchain.CMAKE, "-S", ".", "-B", "build", *settings, folder=folder)
    _run(c_toolchain.CMAKE, "--build", "build", folder=folder)
    printed = _run(folder / "build" / "main", folder=folder)
    assert printed == expected, printed


def _javascript(program: Program, folder: Path) -> None:
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    (folder / "page.mjs").write_text(program.source, encoding="utf-8")
    _run("node", "page.mjs", folder=folder)


def _recipes(program: Program, folder: Path) -> None:
    """Today's test of the recipes for frameworks, in a tree that has the released page in place of today's."""
    shutil.copytree(ROOT / "tests" / "js", folder / "tests" / "js")
    for shared in [ROOT / "node_modules", ROOT / "bindings", ROOT / "package.json", *ROOT.glob("tests/*.json")]:
        (folder / shared.relative_to(ROOT)).symlink_to(shared)
    (whole,) = (it for it in programs() if it.kind == "recipes")
    left_out, numbered = whole.lines - program.lines, enumerate(read(program.page).split("\n"), 1)
    (folder / "docs").mkdir()
    page = "\n".join(line for number, line in numbered if number not in left_out)
    (folder / program.page).write_text(page, encoding="utf-8")
    _run("node", "--test", "tests/js/released-recipes.js", folder=folder)


RUNNERS: dict[str, Callable[[Program, Path], None]] = {
    "python": _python,
    "commands": _commands,
    "console": _console,
    "rust": _rust,
    "c": _c,
    "cpp": _c,
    "linking": _linking,
    "cmake": _cmake,
    "js": _javascript,
    "recipes": _recipes,
}
