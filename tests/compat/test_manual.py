"""The released manual runs on today's build, but for the lines in breaks.txt, which do not."""

from pathlib import Path

import pytest

from breaks import read_breaks, what_must_run
from manual import ROOT, programs
from runners import RUNNERS

LISTING = Path(__file__).with_name("breaks.txt").read_text(encoding="utf-8")
BREAKS = read_breaks(LISTING, programs(), (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"))
# Each program without its breaks must work, and must fail again with any one of them put back.
CASES = [
    *(pytest.param(left, True, id=str(it)) for it in programs() if (left := what_must_run(it, BREAKS)).lines),
    *(
        pytest.param(what_must_run(it.program, [other for other in BREAKS if other is not it]), False, id=str(it))
        for it in BREAKS
    ),
]


@pytest.mark.parametrize(("program", "works"), CASES)
def test_a_program_works_unless_it_is_listed(program, works, tmp_path):
    try:
        RUNNERS[program.kind](program, tmp_path)
    except AssertionError:
        if works:
            raise
    else:
        assert works, "these lines still run; take them out of breaks.txt"
