"""Each way of installing the package gives a working command, in a fresh environment outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.packaging

ROOT = Path(__file__).resolve().parents[2]
# Shared by the builds, so that the dependencies compile once.
TARGET = ROOT / "target" / "packaging"


def run(*command, cwd):
    # A git hook's variables would point git at the real repository, and Python's at the checkout.
    env = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}
    env = {name: value for name, value in env.items() if name not in ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE")}
    # Optimising would take most of the time, and has no bearing on what is packed.
    env |= {"CARGO_TARGET_DIR": str(TARGET), "CARGO_PROFILE_RELEASE_OPT_LEVEL": "0", "CARGO_PROFILE_RELEASE_LTO": "off"}
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True, timeout=1200)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a git repository of its own: changes are in, and whatever git ignores is out."""
    copy = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name, follow_symlinks=False)
    run("git", "init", "--quiet", cwd=copy)
    run("git", "add", "--all", cwd=copy)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    run("git", *author, "commit", "--quiet", "--message", "Snapshot", cwd=copy)
    return copy


@pytest.fixture(autouse=True)
def no_earlier_build(repository):
    """Cargo goes by file times, which an sdist resets: it must not take another build's code for this one's."""
    run("cargo", "clean", "--release", "--package", "shutthebox", "--package", "shutthebox-python", cwd=repository)


def install_and_solve(requirement, folder):
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    python = shutil.which("python", path=scripts)
    pip = [sys.executable, "-m", "pip", "--python", python]
    run(*pip, "install", requirement, cwd=folder)

    command = shutil.which("shutthebox", path=scripts)
    assert "431363714383/39182082048" in run(command, "solve", cwd=folder)
    assert "shut 3+5" in run(python, "-m", "shutthebox", "hint", "--open", "1,2,3,5,8", "--roll", "8", cwd=folder)
    package = Path(run(python, "-c", "import shutthebox; print(shutthebox.__file__)", cwd=folder).strip()).parent
    assert package.resolve().is_relative_to(folder.resolve())
    assert all((package / name).is_file() for name in ("py.typed", "_native.pyi", "board.js", "widget.js"))
    assert (package / "schema.json").read_bytes() == (ROOT / "schema.json").read_bytes()
    assert list(package.parent.glob("shutthebox-*.dist-info/licenses/LICENSE"))
    assert [each["name"] for each in json.loads(run(*pip, "list", "--format", "json", cwd=folder))] == [
        "filelock",
        "platformdirs",
        "shutthebox",
    ]


def test_one_wheel_serves_python_3_10_and_later(repository, tmp_path):
    run(sys.executable, "-m", "maturin", "build", "--release", "--locked", "--out", tmp_path / "dist", cwd=repository)
    (wheel,) = (tmp_path / "dist").iterdir()
    assert "-cp310-abi3-" in wheel.name
    install_and_solve(wheel, tmp_path)


def test_the_sdist_holds_all_that_the_build_needs(repository, tmp_path):
    run(sys.executable, "-m", "maturin", "sdist", "--out", tmp_path / "dist", cwd=repository)
    (sdist,) = (tmp_path / "dist").iterdir()
    install_and_solve(sdist, tmp_path)


def test_pip_installs_from_git(repository, tmp_path):
    install_and_solve(f"git+{repository.as_uri()}", tmp_path)
