"""C and C++ programs, built in every supported way outside the checkout, agree with the figures and with Python."""

import json
import os
import re
from fractions import Fraction

import pytest

import c_conventions
import c_toolchain as tools
import c_variants
import shutthebox as stb
from c_toolchain import ROOT, TESTS, run

pytestmark = pytest.mark.c_abi

FIGURES = json.loads((ROOT / "tests" / "figures.json").read_text())
SOURCES = [*TESTS.glob("*.cpp"), *ROOT.glob("examples/cpp/*.cpp"), *TESTS.glob("*.c"), *ROOT.glob("examples/c/*.c")]
DRIVEN = ("cases.c", "figures.c", "seeded.c", "transcript.cpp", "match.c")
SELF_CHECKING = sorted(source.name for source in SOURCES if source.name not in DRIVEN)
FROM_SOURCE = ("add_subdirectory", "FetchContent")
INSTALLED = [(way, library) for way in ("pkg-config", "sanitized", "find_package") for library in ("static", "shared")]
EVERY = [*INSTALLED, *((way, library) for way in FROM_SOURCE for library in ("static", "shared"))]
GAMES = [
    *((preset, "solo", seed, "medium") for seed, preset in enumerate(stb.PRESETS)),
    ("classic", "solo", 2**64 - 1, "easy"),
    ("classic", "rounds", 42, "easy", "perfect"),
    ("full_house", "rounds", 3, "hard", "greedy"),
    ("tile_count", "duel", 7, "perfect", "easy"),
]


def on(builds):
    return pytest.mark.parametrize("build", builds, ids="-".join)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return tools.install(tmp_path_factory.mktemp("install"))


@pytest.fixture(scope="module")
def header(prefix):
    return (prefix / "include" / "shutthebox.h").read_text()


@pytest.fixture(scope="module")
def built(prefix, header, tmp_path_factory):
    """Gives the folder of the programs built in one way, and builds them the first time."""
    assert len({source.name for source in SOURCES}) == len(SOURCES)
    conventions = tmp_path_factory.mktemp("generated") / "conventions.c"
    conventions.write_text(c_conventions.program(header))
    sources, folders = [*SOURCES, conventions], {}

    def folder_of(way):
        if way not in folders:
            folder = tmp_path_factory.mktemp(way)
            if way == "find_package":
                tools.build_with_cmake(sources, folder, WAY=way, CMAKE_PREFIX_PATH=prefix)
            elif way in FROM_SOURCE:
                tools.build_with_cmake(
                    [TESTS / "seeded.c", TESTS / "transcript.cpp"],
                    folder,
                    WAY=way,
                    CHECKOUT=ROOT,
                    BUILD_SHARED_LIBS=way == "FetchContent",
                    SHUTTHEBOX_CARGO_TARGET_DIR=ROOT / os.environ.get("CARGO_TARGET_DIR", "target"),
                )
            else:
                tools.build_with_pkg_config(prefix, sources, folder, tools.SANITIZE if way == "sanitized" else [])
            folders[way] = folder
        return folders[way]

    return folder_of


@pytest.fixture
def program(built, build):
    """Runs a program, which must succeed without a word on standard error, and gives its output."""

    def output(name, *arguments, stdin=""):
        done = tools.attempt(tools.executable(built(build[0]), name, build[1]), *arguments, stdin=stdin)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return output


@pytest.fixture
def figure(program):
    return lambda entry, *question: program("figures.c", json.dumps(entry["rules"]), *question).split()


def close(expected):
    return pytest.approx(float(Fraction(expected)), rel=1e-12)


@on(INSTALLED)
@pytest.mark.parametrize("name", [*SELF_CHECKING, "conventions.c"])
def test_a_program_passes_its_own_checks(program, name):
    printed = program(name)
    assert printed == "" or name.endswith(".cpp")


@on(INSTALLED)
def test_the_shared_cases(program):
    assert program("cases.c", *tools.CASES) == ""


def test_cmake_installs_what_make_does(prefix, tmp_path):
    built = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
    run(tools.CMAKE, "-S", ROOT, "-B", tmp_path / "build", f"-DSHUTTHEBOX_CARGO_TARGET_DIR={built}")
    run(tools.CMAKE, "--build", tmp_path / "build")
    run(tools.CMAKE, "--install", tmp_path / "build", "--prefix", tmp_path / "prefix")
    assert run("diff", "--recursive", "--no-dereference", prefix, tmp_path / "prefix") == ""


def test_every_exported_function_is_held_to_the_conventions(prefix, header):
    exported = run("nm", "-D", "--defined-only", prefix / "lib" / "libshutthebox.so").split()[2::3]
    source = c_conventions.program(header)
    assert sorted(f"shutbox_{function}" for function in c_conventions.functions(header)) == sorted(exported)
    assert [function for function in exported if not re.search(rf"\b{function}\(.*NULL", source)] == []


@on(INSTALLED)
def test_the_figures_of_one_turn(figure):
    for entry in FIGURES["best_turn"]:
        score, exact_score, shut, exact_shut = figure(entry, "turn")
        assert (exact_score, exact_shut) == (entry["expected_score"], entry["shut_probability"])
        assert (float(score), float(shut)) == (close(exact_score), close(exact_shut))
    for entry in FIGURES["target"]:
        assert figure(entry, "target", entry["target"])[1] == entry["probability"]
    for entry in FIGURES["bots"]:
        score, shut = map(float, figure(entry, "bot", entry["bot"]))
        assert (score, shut) == (close(entry["expected_score"]), close(entry["shut_probability"]))


@on(INSTALLED)
def test_the_figures_of_matches(figure):
    for entry in FIGURES["matches"]:
        assert float(*figure(entry, "match", entry["format"], *entry["seats"])) == close(entry["equity"])


@on([("pkg-config", "shared")])
def test_the_published_and_the_large_figures(figure):
    for entry in FIGURES["published"]:
        if "one_round_equity" in entry:
            printed, found = entry["one_round_equity"], figure(entry, "match", "one_round", "perfect", "perfect")[0]
        elif "expected_score" in entry:
            printed, found = entry["expected_score"], figure(entry, "score")[0]
        else:
            printed, found = entry["shut_probability"], figure(entry, "turn")[3]
        last_digit = Fraction(1, 10 ** len(printed.split(".")[1])) if "." in printed else 0
        assert abs(Fraction(found) - Fraction(printed)) <= last_digit
    for entry in FIGURES["large"]:
        if "duel_equity" in entry:
            assert float(*figure(entry, "match", "duel", "perfect", "perfect")) == close(entry["duel_equity"])
        else:
            assert float(*figure(entry, "score")) == close(entry["expected_score"])


@on([("pkg-config", "shared")])
def test_the_shares_of_the_long_match(program):
    (entry,) = filter(c_variants.takes_long, c_variants.FIGURES["matches"])
    found = [float(share) for share in program("figures.c", *c_variants.question(entry)).split()]
    assert found == c_variants.expected_shares(entry)


@pytest.fixture(scope="module")
def saves():
    def save(preset, kind, seed, *levels):
        bots = [stb.Bot(level, preset, kind) for level in levels]
        return stb.play(stb.Game(preset, kind, seed=seed), bots).to_json()

    return {game: save(*game) for game in GAMES}


@on(EVERY)
@pytest.mark.parametrize("name", ["seeded.c", "transcript.cpp"])
def test_seeded_games_are_those_of_python(program, saves, name):
    assert {game: program(name, *game).rstrip("\n") for game in GAMES} == saves


@on(INSTALLED)
def test_the_example_plays_the_match_that_python_does(program):
    game = stb.Game("classic", stb.Format.rounds(3), seed=5)
    bot = stb.Bot("expert", game.rules, game.format)
    while not game.is_over:
        game.apply(bot.choose(game) if game.player else game.actions()[0])
    verdict = {(0,): "You win.", (1,): "The computer wins.", (0, 1): "A draw."}[tuple(game.winners)]
    printed = program("match.c", 5, stdin="what\n0\n999\n\n" + "1\n" * 100)
    assert printed.endswith(f"You {game.scores[0]}, computer {game.scores[1]}. {verdict}\n")
    assert program("match.c", 5).endswith("Goodbye.\n")
    assert "a hint: It is better to shut " in program("match.c", 5, stdin="?\n")


@on([*EVERY, ("find_package", "shutthebox"), *((way, "shutthebox") for way in FROM_SOURCE)])
def test_only_a_shared_build_needs_the_library_by_its_soname(built, build):
    needed = re.findall(
        r"NEEDED.*\[(.*)\]", run("readelf", "-d", tools.executable(built(build[0]), "seeded.c", build[1]))
    )
    is_shared = build[1] == "shared" or build == ("FetchContent", "shutthebox")
    soname = "libshutthebox.so.0.2"
    assert [name for name in needed if "shutthebox" in name] == ([soname] if is_shared else [])


def test_the_packages_know_their_version(prefix, header, tmp_path):
    assert tools.pkg_config(prefix, "--modversion") == [stb.__version__]
    assert f'#define SHUTBOX_VERSION "{stb.__version__}"' in header
    settings = {"WAY": "find_package", "CMAKE_PREFIX_PATH": prefix}
    for served in (stb.__version__, "0.2", "0.1...0.3"):
        assert tools.configure(tmp_path, WANTED_VERSION=served, **settings).returncode == 0, served
    for other in ("0", "0.1", "0.2.99", "0.3", "99", "0.1...<0.2"):
        assert "compatible" in tools.configure(tmp_path, WANTED_VERSION=other, **settings).stderr, other


def test_the_sanitizers_see_a_leaked_handle(prefix, tmp_path):
    source = tmp_path / "leak.c"
    source.write_text("""
        #include <shutthebox.h>
        int main(void) {
            shutbox_rules *rules;
            for (int leaks = 0; leaks < 10; leaks++) shutbox_rules_new(NULL, &rules);
            return 0;
        }\n""")
    tools.build_with_pkg_config(prefix, [source], tmp_path, tools.SANITIZE)
    for library in ("static", "shared"):
        assert "detected memory leaks" in tools.attempt(tools.executable(tmp_path, "leak.c", library)).stderr
