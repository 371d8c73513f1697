"""Writes recorded.txt. `make record-transcripts` builds the release and runs this with it."""

import sys
from pathlib import Path

from shutthebox import _native
from transcripts.facts import condense
from transcripts.play import play
from transcripts.scenarios import SCENARIOS

HERE = Path(__file__).resolve().parent
RELEASE = HERE.parents[2] / "target" / "recorder"
HEADING = (
    "# Written by `make record-transcripts`: a scenario, the digest of its exact facts, and its rounded numbers.\n"
)


def line(name: str) -> str:
    digest, numbers = condense(play(name))
    return " ".join([name, digest, *(f"{number:.15g}" for number in numbers.values())]) + "\n"


if __name__ == "__main__":
    if not Path(_native.__file__).resolve().is_relative_to(RELEASE.resolve()):
        sys.exit(f"error: {_native.__file__} is not the release's build; run make record-transcripts")
    (HERE / "recorded.txt").write_text(HEADING + "".join(map(line, SCENARIOS)), encoding="utf-8")
