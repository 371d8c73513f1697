"""The C library passes the cases that every language runs, and its runner notices a wrong answer."""

import pytest

import c_toolchain as tools

pytestmark = pytest.mark.c_abi


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    tools.build_with_pkg_config(tools.install(folder), [tools.TESTS / "cases.c"], folder, tools.SANITIZE)
    return tools.executable(folder, "cases.c", "shared")


def test_every_case_gets_its_answer(runner):
    assert tools.run(runner, *tools.CASES) == ""


@pytest.mark.parametrize(
    "line",
    ["history => r4+5", "history", "shut 7", "shut 8 => ! illegal_move 8", "shut 7 => ! illegal_move no such words"],
)
def test_a_wrong_answer_fails_at_its_line(runner, tmp_path, line):
    (tmp_path / "wrong.txt").write_text(f"new 7 0\nroll 2\n{line}\n")
    done = tools.attempt(runner, tmp_path / "wrong.txt")
    assert done.returncode == 1
    assert "wrong.txt:3:" in done.stderr
