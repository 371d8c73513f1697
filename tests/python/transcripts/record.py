"""Records the named scenarios anew from the present build: `python -m transcripts.record NAME...` in tests/python."""

import sys
from pathlib import Path

from transcripts.facts import condense
from transcripts.play import play

FILE = Path(__file__).resolve().parent / "recorded.txt"


def line(name: str) -> str:
    digest, numbers = condense(play(name))
    return " ".join([name, digest, *(f"{number:.15g}" for number in numbers.values())])


if __name__ == "__main__":
    lines = {old.split()[0]: old for old in FILE.read_text(encoding="utf-8").splitlines()}
    lines |= {name: line(name) for name in sys.argv[1:]}
    FILE.write_text("\n".join(lines.values()) + "\n", encoding="utf-8")
