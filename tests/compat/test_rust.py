"""The release's Rust cases and snippets compile against today's crate, and pass."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from adapt import RELEASED, ROOT


def run(*command, **variables):
    done = subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def passed(report):
    return int(re.search(r"test result: ok\. (\d+) passed; 0 failed; 0 ignored", report)[1])


@pytest.fixture(scope="module")
def linking():
    """Flags for the crate as `cargo test` built it. A package that depended on it would build it again."""
    messages = run("cargo", "test", "--locked", "--test", "core", "--no-run", "--message-format=json")
    files = [Path(name) for line in messages.splitlines() for name in json.loads(line).get("filenames", [])]
    (library,) = (file for file in files if file.match("libshutthebox-*.rlib"))
    return ["--edition=2024", f"--extern=shutthebox={library}", f"-Ldependency={library.parent}"]


def test_the_cases_and_fixtures(linking, tmp_path):
    source, program = RELEASED / "tests" / "core" / "cases.rs", tmp_path / "cases"
    run("rustc", "--test", *linking, source, "-o", program, CARGO_MANIFEST_DIR=str(RELEASED))
    assert passed(run(program)) == source.read_text(encoding="utf-8").count("#[test]") > 0


@pytest.mark.parametrize("page", ["README.md", "docs/rust.md"])
def test_the_snippets_of_a_page(linking, page):
    snippets = (RELEASED / page).read_text(encoding="utf-8").count("```rust")
    assert passed(run("rustdoc", "--test", *linking, RELEASED / page)) == snippets > 0
