"""Finds the baselines for the Python benchmarks.

RL_BASELINE may name another folder with a numpy_env.py and a numpy_matches.py, and SHUTTHEBOX_BASELINE another source
file for the textbook program.
"""

import os
import runpy
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

OWN = Path(__file__).resolve().parent / "baselines"
SCRATCH = OWN.parent.parent / "target" / "tmp"


@cache
def numpy_makers() -> dict[str, Callable[[int], Any]]:
    folder = Path(os.environ.get("RL_BASELINE") or OWN)
    files = [folder / "numpy_env.py", folder / "numpy_matches.py"]
    if not all(file.is_file() for file in files):
        raise SystemExit(f"RL_BASELINE must name a folder with {files[0].name} and {files[1].name}, not {folder}.")
    # One file may import the other.
    sys.path.append(str(folder))
    solo, others = (runpy.run_path(str(file)) for file in files)
    return {"9 tiles": solo["NumpyEnv"], **others["ENVIRONMENTS"]}


@cache
def numpy_env(name: str, size: int) -> Any:
    return numpy_makers()[name](size)


@cache
def textbook_program() -> Path:
    """Compiles it for this very processor, which the library is not."""
    source = os.environ.get("SHUTTHEBOX_BASELINE") or OWN / "textbook.rs"
    program = SCRATCH / "textbook-python"
    SCRATCH.mkdir(parents=True, exist_ok=True)
    flags = ["--edition", "2021", "-C", "opt-level=3", "-C", "target-cpu=native"]
    subprocess.run([os.environ.get("RUSTC", "rustc"), *flags, "-o", program, source], check=True)
    return program


def textbook_seconds(job: str) -> float:
    _answer, seconds = subprocess.check_output([textbook_program(), *job.split()], text=True).split()
    return float(seconds)
