"""Builds the programs of docs/c.md and the README, in each way shown, and compares what they print with the page."""

import os
import re
from pathlib import Path

import pytest

import c_toolchain as tools
from c_toolchain import CMAKE, ROOT, run

pytestmark = pytest.mark.c_abi

PAGES = {Path(name).stem: (ROOT / name).read_text(encoding="utf-8") for name in ("docs/c.md", "README.md")}
BLOCKS = {page: re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL) for page, text in PAGES.items()}
# Each program, with the block after it, which is what it prints.
PROGRAMS = {
    f"{page}_{at}.{language}": (source, blocks[at + 1][1])
    for page, blocks in BLOCKS.items()
    for at, (language, source) in enumerate(blocks)
    if language in ("c", "cpp")
}
FIRST_SOURCE, FIRST_OUTPUT = next(iter(PROGRAMS.values()))


def block(language, word):
    (found,) = (text for kind, text in BLOCKS["c"] if kind == language and word in text)
    return found


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return tools.install(tmp_path_factory.mktemp("install"))


@pytest.fixture
def project(tmp_path):
    (tmp_path / "main.c").write_text(FIRST_SOURCE)
    return tmp_path


def test_no_block_is_missed():
    for page, text in PAGES.items():
        assert 2 * len(BLOCKS[page]) == text.count("```")
    assert {re.sub(r"_\d+", "", name) for name in PROGRAMS} == {"c.c", "c.cpp", "README.cpp"}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_prints_what_the_page_says(prefix, tmp_path, name):
    source, printed = PROGRAMS[name]
    (tmp_path / name).write_text(source)
    tools.build_with_pkg_config(prefix, [tmp_path / name], tmp_path, tools.SANITIZE)
    assert run(tools.executable(tmp_path, name, "shared")) == printed


def test_the_commands_that_install_and_link(project):
    install, link = (text.replace("$HOME", "$PROJECT") for kind, text in BLOCKS["c"] if kind == "sh")
    run("sh", "-ec", f'cd "$CHECKOUT"\n{install}', CHECKOUT=str(ROOT), PROJECT=str(project))
    assert run("sh", "-ec", f'cd "$PROJECT"\n{link}', PROJECT=str(project)) == FIRST_OUTPUT


def test_cmake_asks_for_the_standard_that_the_cpp_header_needs(prefix, tmp_path):
    source, printed = next(program for name, program in PROGRAMS.items() if name.endswith(".cpp"))
    (tmp_path / "main.cpp").write_text(source)
    listing = block("cmake", "find_package").replace("LANGUAGES C", "LANGUAGES CXX").replace("main.c", "main.cpp")
    (tmp_path / "CMakeLists.txt").write_text(listing)
    run(CMAKE, "-S", tmp_path, "-B", tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_CXX_STANDARD=14")
    run(CMAKE, "--build", tmp_path / "build")
    assert run(tmp_path / "build" / "main") == printed


@pytest.mark.parametrize("way", ["find_package", "FetchContent"])
def test_a_cmake_project(prefix, project, way):
    (project / "CMakeLists.txt").write_text(block("cmake", way))
    if way == "find_package":
        setting = f"-DCMAKE_PREFIX_PATH={prefix}"
    else:
        (project / "shutthebox").symlink_to(ROOT)
        # Spares a second build of the library.
        setting = f"-DSHUTTHEBOX_CARGO_TARGET_DIR={ROOT / os.environ.get('CARGO_TARGET_DIR', 'target')}"
    run(CMAKE, "-S", project, "-B", project / "build", setting)
    run(CMAKE, "--build", project / "build")
    assert run(project / "build" / "main") == FIRST_OUTPUT
