"""The changes to the release's files excuse what they should, and nothing else."""

import pytest

import shutthebox as stb
from adapt import IncompatibleError, check_is_lifted, lift, with_todays_rounding, with_todays_version

REFUSAL = "preset ten => ! invalid_rules ten"
ONE, NEXT_TO_ONE, NEAR_ONE = "3ff0000000000000", "3ff0000000000001", "3ff0000000100000"


def lifted(tree, entry):
    (tree / "cases.txt").write_text(f"roll 2\n{REFUSAL}\n{REFUSAL}\n")
    (tree / "list").write_text(f"# A comment\n{entry}\n")
    return lift(tree / "list", tree)


def test_just_the_listed_line_is_left_out(tmp_path):
    assert lifted(tmp_path, f"cases.txt:2 | {REFUSAL} | It is a preset now.") == {"cases.txt:2": REFUSAL}
    assert (tmp_path / "cases.txt").read_text() == f"roll 2\n\n{REFUSAL}\n"


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        (f"cases.txt:1 | {REFUSAL} | Why.", "no such line"),
        (f"cases.txt:9 | {REFUSAL} | Why.", "no such line"),
        (f"other.txt:2 | {REFUSAL} | Why.", "no such line"),
        (f"cases.txt:2 | {REFUSAL}", "reason"),
        ("cases.txt:1 | roll 2 | Why.", "no refusal"),
    ],
)
def test_an_entry_that_does_not_fit_fails(tmp_path, entry, complaint):
    with pytest.raises(IncompatibleError, match=complaint):
        lifted(tmp_path, entry)


def test_a_listed_refusal_must_be_gone():
    def answer(command):
        return str(stb.Rules.preset(command.removeprefix("preset ")))

    check_is_lifted([], "preset odds => ! invalid_rules odds", answer)
    with pytest.raises(IncompatibleError, match="still refused"):
        check_is_lifted([], "preset clasic => ! invalid_rules clasic", answer)


def test_only_evaluations_may_differ_and_only_by_rounding():
    lines = [f"evaluate => {ONE}:{ONE}", f"simulate 1 0 9 => {ONE}:{ONE}"]
    today = f"{ONE}:{NEXT_TO_ONE}"
    assert list(with_todays_rounding(lines, lambda _: today)) == [f"evaluate => {today}", lines[1]]
    with pytest.raises(IncompatibleError, match=r"analyses\.txt:1"):
        list(with_todays_rounding(lines, lambda _: f"{ONE}:{NEAR_ONE}"))


def test_a_header_takes_todays_version_and_nothing_else():
    header = '#define SHUTBOX_VERSION "{}"\n#define SHUTBOX_MAX_MOVES {}\n'
    assert with_todays_version(header.format("0.1.0", 1), header.format("0.2.0", 2)) == header.format("0.2.0", 1)
