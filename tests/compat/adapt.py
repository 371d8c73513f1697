"""Makes the only changes to the release's files that `make compat` allows, in its copy of them."""

import math
import re
import struct
from collections.abc import Callable, Iterator
from pathlib import Path

import shutthebox as stb

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
RELEASED = ROOT / "target" / "compat"
HEADER = "bindings/c/include/shutthebox.h"
VERSION = re.compile(r"^#define (SHUTBOX_VERSION\w*) .*", re.MULTILINE)


class IncompatibleError(Exception):
    """Today's build, or the list of lifted refusals, does not fit the release."""


def lines_of(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").split("\n")


def lift(listing: Path, tree: Path) -> dict[str, str]:
    """Empties each listed line, and returns what they said by their places."""
    lifted = {}
    for entry in (line for line in lines_of(listing) if line and not line.startswith("#")):
        if not (parts := re.fullmatch(r"(\S+):([1-9]\d*) \| (\S.*) \| \S.*", entry)):
            raise IncompatibleError(f"{listing.name}: expected FILE:LINE | text | reason, not: {entry}")
        path, at, text = tree / parts[1], int(parts[2]) - 1, parts[3]
        lines = lines_of(path) if path.is_file() else []
        if at >= len(lines) or lines[at].strip() != text:
            raise IncompatibleError(f"{listing.name}: the release has no such line: {entry}")
        if path.suffix == ".txt" and " => ! " not in text:
            raise IncompatibleError(f"{listing.name}: this case is no refusal: {entry}")
        lines[at], lifted[f"{parts[1]}:{parts[2]}"] = "", text
        path.write_text("\n".join(lines), encoding="utf-8")
    return lifted


def floats(answer: str) -> list[float]:
    return [struct.unpack(">d", bytes.fromhex(bits))[0] for bits in answer.split(":")]


def with_todays_rounding(lines: list[str], answer: Callable[[str], str]) -> Iterator[str]:
    """Puts today's bits in each `evaluate` line, if they are close. Every language must then give just those."""
    for number, line in enumerate(lines, 1):
        command, _, released = line.partition(" => ")
        if command.startswith(("preset ", "format ", "bots ")):
            answer(command)
        if command == "evaluate":
            today = answer(command)
            pairs = list(zip(floats(today), floats(released), strict=True))
            if not all(math.isclose(*pair, rel_tol=1e-12) for pair in pairs):
                raise IncompatibleError(f"analyses.txt:{number}: today's and the released figures differ: {pairs}")
            line = f"{command} => {today}"
        yield line


def check_is_lifted(before: list[str], refusal: str, answer: Callable[[str], str]) -> None:
    """Fails if today's build still gives this refusal after those cases, so that the list hides nothing."""
    for line in before:
        if line and not line.startswith("#") and " => ! " not in line:
            answer(line.partition(" => ")[0])
    command, _, expected = refusal.partition(" => ! ")
    code, _, words = expected.partition(" ")
    try:
        answer(command)
    except stb.ShutTheBoxError as error:
        if error.code == code and words in str(error):
            raise IncompatibleError(f"lifted.txt: this is still refused: {refusal}") from None


def with_todays_version(header: str, todays_header: str) -> str:
    """Some of the release's programs check that the library has the version of their header."""
    today = {line[1]: line[0] for line in VERSION.finditer(todays_header)}
    return VERSION.sub(lambda line: today[line[1]], header)


def without_conventions(test: str) -> str:
    """The release writes a program that calls all of a header, and knows no arguments for today's further functions."""
    return test.replace("c_conventions.program(header)", repr("int main(void) { return 0; }\n"))


def main() -> None:
    from test_cases import Runner  # The release's own, from the path that the Makefile gives.

    for place, text in lift(HERE / "lifted.txt", RELEASED).items():
        name, _, number = place.partition(":")
        if name.endswith(".txt"):
            check_is_lifted(lines_of(RELEASED / name)[: int(number)], text, Runner().answer)
    analyses, header = RELEASED / "tests" / "cases" / "analyses.txt", RELEASED / HEADER
    analyses.write_text("\n".join(with_todays_rounding(lines_of(analyses), Runner().answer)), encoding="utf-8")
    headers = [path.read_text(encoding="utf-8") for path in (header, ROOT / HEADER)]
    header.write_text(with_todays_version(*headers), encoding="utf-8")
    programs = RELEASED / "tests" / "python" / "test_c_programs.py"
    programs.write_text(without_conventions(programs.read_text(encoding="utf-8")), encoding="utf-8")


if __name__ == "__main__":
    main()
