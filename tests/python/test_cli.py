"""What solve, hint and table print, and how they read what people type."""

import csv
import functools
import io
import itertools
import json
import re
import shlex
from fractions import Fraction
from pathlib import Path

import pytest

import shutthebox as stb
from shutthebox.cli import main

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "cli.md"


@pytest.fixture
def printed(capsys):
    def run(line):
        status = main(shlex.split(line))
        out, err = capsys.readouterr()
        assert (status, err) == (0, "")
        return out

    return run


@pytest.fixture
def data(printed):
    return lambda line: json.loads(printed(line + " --json"))


@pytest.fixture
def refusal(capsys):
    def run(line):
        status = main(shlex.split(line))
        out, err = capsys.readouterr()
        assert (status, out) == (2, "")
        assert err.startswith("shutthebox: ")
        assert err.removesuffix("\n").isprintable()
        return err

    return run


@pytest.mark.parametrize(
    ("options", "score", "shut"),
    [
        ("", "431363714383/39182082048", "956177159/9795520512"),
        ("--one-die never", "27323400707/2448880128", "466473281/6530347008"),
        ("--one-die-forced", "57123431375/4897760256", "2840041/38263752"),
        ("--one_die Low-Total --SCORING=Count", "126935593393/58773123072", "956177159/9795520512"),
        ("--preset Full-House", "2671698162545299/76169967501312", "60300072913/12694994583552"),
        ("--max-tiles 2", "1380347868029/117546246144", "4628675641/58773123072"),
        ("--moves face-or-sum --one-die never", "29114017616159/2115832430592", "14103327415/176319369216"),
        ("--tiles 4-9", "87653987/3779136", "14267/944784"),
        ("--tiles 1 3 5 7 9", "142571/11664", "14207/209952"),
        ("--losing-totals 7", "490278816841/19591041024", "635649029/19591041024"),
        ("--tiles 12 --dice 1 --sides 20", "5082633334563/256000000000", "54623802893/1280000000000"),
        ("--preset two_tiles --max-tiles none", "431363714383/39182082048", "956177159/9795520512"),
        ("--preset unlucky_seven --losing-totals NONE", "431363714383/39182082048", "956177159/9795520512"),
    ],
)
def test_every_rule_option_gives_the_known_figures(data, printed, options, score, shut):
    solved = data(f"solve {options}")
    assert (solved["expected_score_exact"], solved["shut_probability_exact"]) == (score, shut)
    assert solved["expected_score"] == pytest.approx(float(Fraction(score)), rel=1e-12)
    assert solved["shut_probability"] == pytest.approx(float(Fraction(shut)), rel=1e-12)
    text = printed(f"solve {options}")
    assert f"{float(Fraction(score)):.4f}" in text
    assert f"{float(Fraction(shut)):.4%}" in text


def test_every_field_of_the_rules_has_an_option(printed):
    options = set(re.findall(r"--([a-z-]+)", printed("solve --help")))
    fields = {field.replace("_", "-") for field in json.loads(stb.Rules().to_json())}
    assert fields - options == {"answers", "points"}
    assert "rules" in options


@pytest.mark.parametrize("preset", stb.PRESETS)
def test_every_preset_is_offered(data, preset):
    assert stb.Rules.from_json(json.dumps(data(f"hint --preset {preset} --open none")["rules"])) == stb.Rules.preset(
        preset
    )


@pytest.mark.parametrize(
    ("options", "value"),
    [
        ("", "431363714383/39182082048"),
        ("--objective SHUT", "956177159/9795520512"),
        ("--target 9", "1538139643/3265173504"),
    ],
)
def test_the_openings_average_to_the_value_of_the_objective(data, options, value):
    openings = data(f"solve {options}")["openings"]
    assert [opening["roll"] for opening in openings] == list(range(2, 13))
    mean = sum(opening["probability"] * opening["choices"][0]["value"] for opening in openings)
    assert mean == pytest.approx(float(Fraction(value)), rel=1e-12)


def test_a_target_of_zero_is_shutting_the_box(data):
    assert data("solve --target 0")["target_probability_exact"] == "956177159/9795520512"


def test_threads_change_no_result(data):
    assert data("solve --tiles 18 --threads 1") == data("solve --tiles 18 --threads 0")


def test_a_large_box_has_no_fractions(data, printed):
    assert data("solve --tiles 17")["expected_score_exact"] is None
    assert "=" not in printed("solve --tiles 17")


def test_solve_names_the_opening_dice_and_blocked_rolls(printed):
    text = printed("solve --tiles 1")
    assert "roll 1 die" in text
    assert text.count("blocked") == 5


def test_hint_values_match_a_sum_by_hand(data):
    # Shutting 3 leaves 1 and 2; with one die, a 3 shuts both, and a 1 or a 2 leaves a one-in-six chance.
    choices = data("hint --open 1,2,3 --roll 3 --objective shut")["choices"]
    assert [choice["action"]["tiles"] for choice in choices] == [[3], [1, 2]]
    assert [choice["value"] for choice in choices] == pytest.approx([1 / 6 + 2 / 36, 1 / 6])
    assert [choice["loss"] for choice in choices] == pytest.approx([0, 2 / 36])
    assert [choice["best"] for choice in choices] == [True, False]


def test_hint_without_a_roll_ranks_the_dice(data):
    choices = data("hint --open 2 --objective shut")["choices"]
    assert [(choice["action"]["dice"], choice["value"]) for choice in choices] == [(1, 1 / 6), (2, 1 / 36)]


@pytest.mark.parametrize("preset", ["classic", "digits", "tile_count", "two_tiles", "jackpot", "unlucky_seven"])
def test_hint_agrees_with_a_solver_of_the_whole_box(data, preset):
    solver = stb.Solver(stb.Rules.preset(preset))
    for box in [(1, 2, 3, 5, 8), (2, 3, 4, 6), (3, 5, 8, 9)]:
        choices = data(f"hint --preset {preset} --open {','.join(map(str, box))} --roll 3,5")["choices"]
        assert [(tuple(choice["action"]["tiles"]), choice["value"]) for choice in choices] == [
            (choice.action.tiles, choice.value) for choice in solver.rank_moves(box, (3, 5))
        ]


def test_an_option_that_restates_the_default_changes_no_hint(data):
    assert data("hint --open 1-3 --one-die-after 7-9")["choices"] == data("hint --open 1-3")["choices"]


def test_hint_says_when_the_turn_is_over(data, printed):
    assert "Blocked: the turn ends with a score of 15" in printed("hint --open 4,5,6 --roll 7")
    assert data("hint --open 4,5,6 --roll 7")["blocked"] is True
    assert "The box is shut" in printed("hint --open none")
    assert data("hint --open none --roll 7")["blocked"] is False


@pytest.mark.parametrize(
    "typed",
    ["1,2,3,5", "1 2 3 5", "'1 2 3 5'", "1, 2, 3, 5", "1-3,5", "5 1 - 3", "1..3 5", "'[1, 2, 3, 5]'", "5+3+2+1"],
)
def test_tiles_are_read_as_people_type_them(data, typed):
    assert data(f"HINT --open {typed} --roll 5")["open"] == [1, 2, 3, 5]


@pytest.mark.parametrize(
    ("options", "roll"),
    [
        ("--roll 8", 8),
        ("--roll 3+5", [3, 5]),
        ("--roll 3 5", [3, 5]),
        ("--roll 3-3", [3, 3]),
        ("--open 1,2 --roll 1", 1),
        ("--open 1-4 --moves face_or_sum --roll 4,", [4]),
        ("--open 1-4 --moves face_or_sum --one-die-forced --roll 4", [4]),
    ],
)
def test_rolls_are_read_as_people_type_them(data, options, roll):
    assert data(f"hint {options}")["roll"] == roll


def test_one_number_is_a_count_for_the_rules_and_a_tile_for_the_box(data):
    hinted = data("hint --tiles 12 --open 12")
    assert (hinted["rules"]["tiles"], hinted["open"]) == (list(range(1, 13)), [12])
    assert data("hint --tiles 12,")["rules"]["tiles"] == [12]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hint --open 123", "ambiguous.* 1,2,3$"),
        ("hint --open 12", "ambiguous.* 1,2$"),
        ("hint --tiles 12 --open 123", "ambiguous.* 1,2,3 or 12,3$"),
        ("solve --tiles 123", "ambiguous"),
        ("hint --roll 3..5", "cannot read"),
        ("hint --open 1-4 --moves face_or_sum --roll 4", 'ambiguous.*"4,"'),
        ("hint --preset jackpot --roll 8", "faces matter"),
        ("hint --open 0", "1 to 24, not 0"),
        ("hint --open 10", "tile 10 is not in this box"),
        ("hint --open -1", "cannot read"),
        ("hint --open 1 -3", "cannot read"),
        ("hint --open 2.5", "cannot read"),
        ("hint --open True", "cannot read"),
        ("hint --open ''", "cannot read"),
        ("hint --open 1,1", "twice"),
        ("hint --open 1 --open 2", "twice"),
        ("hint --open 9-1", "backwards"),
        ("hint --open 1-99999999999", "too long"),
        (f"hint --open {2**70}", "tile"),
        pytest.param(f"hint --open {'9' * 5000}", "cannot read", id="5000 digits"),
        ("hint --roll 1", "from 2 to 12, not 1"),
        ("hint --roll 13", "from 2 to 12, not 13"),
        ("hint --roll 4,", "2 dice, not 1"),
        ("hint --roll 1,7", "1 to 6, not 7"),
        ("hint --roll eight", "cannot read"),
        ("solve --tiles 0", "1 to 24, not 0"),
        ("solve --tiles 25", "25"),
        ("solve --dice 5", "1 to 4, not 5"),
        ("solve --dice 2.5", "--dice takes a whole number"),
        (f"solve --sides {2**70}", "sides"),
        ("solve --preset nope", "classic, full_house"),
        ("solve --scoring digits --tiles 13", "up to 12"),
        ("solve --objective win", "score, shut, target"),
        ("solve --objective target", "--target 9"),
        ("solve --objective shut --target 3", "leave out"),
        ("solve --target -1", "--target takes a whole number"),
        (f"solve --target {2**70}", "target"),
        (f"solve --threads {2**70}", "threads"),
        ("solve --nope", "--nope.*shutthebox solve --help"),
        ("nope", "solve.*hint.*table"),
    ],
)
def test_bad_input_is_refused_with_the_cause(refusal, line, cause):
    assert re.search(cause, refusal(line))


@pytest.mark.parametrize(
    "line",
    [
        "{}",
        "solve {}",
        "solve --preset {}",
        "solve --objective {}",
        "solve --dice {}",
        "hint --open {}",
        "hint --roll {}",
    ],
)
@pytest.mark.parametrize("text", ["a\x1b[2Jb", "a\x9b\x07\r\nb", "a\u202eb", "a\udcffb"], ids=ascii)
def test_control_characters_are_not_echoed(refusal, line, text):
    assert text not in refusal(line.format(shlex.quote(text)))


def test_playing_by_the_table_gives_the_known_best_score(printed):
    rows = {(row["open"], row["roll"]): row for row in csv.DictReader(io.StringIO(printed("table")))}

    @functools.cache
    def mean_score(box):
        if not box:
            return Fraction(0)
        key = " ".join(map(str, box))
        dice = int(rows[key, ""]["action"].split()[1])
        mean = Fraction(0)
        for faces in itertools.product(range(1, 7), repeat=dice):
            action = rows[key, str(sum(faces))]["action"]
            if action == "blocked":
                mean += Fraction(sum(box), 6**dice)
                continue
            tiles = set(map(int, action.removeprefix("shut ").split("+")))
            assert tiles <= set(box)
            assert sum(tiles) == sum(faces)
            mean += mean_score(tuple(tile for tile in box if tile not in tiles)) / 6**dice
        assert float(rows[key, ""]["value"]) == pytest.approx(float(mean), rel=1e-12)
        return mean

    assert mean_score(tuple(range(1, 10))) == Fraction(431363714383, 39182082048)
    assert len({box for box, _ in rows}) == 511


def test_the_table_lists_faces_where_they_matter_in_csv_and_json(printed, data):
    line = "table --tiles 1 --sides 2 --moves face_or_sum --objective shut"
    assert printed(line).splitlines()[1:] == [
        "1,,roll 2 dice,0.75",
        "1,1,shut 1,1.0",
        "1,2,blocked,",
        "1,1+1,shut 1,1.0",
        "1,1+2,shut 1,1.0",
        "1,2+2,blocked,",
    ]
    rows = data(line)
    assert [row["roll"] for row in rows] == [None, [1], [2], [1, 1], [1, 2], [2, 2]]
    assert rows[1] == {"open": [1], "roll": [1], "action": {"kind": "shut", "tiles": [1]}, "value": 1.0}
    assert rows[2] == {"open": [1], "roll": [2], "action": None, "value": None}


def test_help_and_version(printed):
    assert printed("") == printed("--help")
    assert all(command in printed("") for command in ("solve", "hint", "table"))
    assert printed("--version") == f"shutthebox {stb.__version__}\n"


def test_the_manual_shows_what_the_command_prints(capsys):
    examples = re.findall(r"```console\n\$ shutthebox (.*?)\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    for line, shown in examples:
        main(shlex.split(line))
        assert "".join(capsys.readouterr()) == shown, line


@pytest.mark.parametrize("options", ["--tiles 4", "--tiles 4 --moves face_or_sum"])
def test_no_cell_of_the_table_could_be_a_formula(printed, options):
    cells = {cell for row in csv.reader(io.StringIO(printed(f"table {options}"))) for cell in row if cell}
    assert "blocked" in cells
    assert all(cell[0].isalnum() and cell.isprintable() for cell in cells)
