"""The pictures show the figures that they are given."""

import io
import subprocess
import sys
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib.figure import Figure

import shutthebox as stb
from shutthebox import plot


@pytest.fixture
def ax():
    figure = Figure()
    yield figure.add_subplot()
    figure.savefig(io.BytesIO(), format="png")


def test_distributions_of_a_game_small_enough_to_work_out(ax):
    rules = stb.Rules([2], dice=1, sides=4)
    sample = stb.simulate("hard", rules, games=100, seed=1)
    plot.distribution({"exact": stb.evaluate("hard", rules), "sample": sample}, ax=ax)
    exact, sampled = ax.lines
    assert exact.get_xydata().tolist() == [[0, 0.25], [1, 0], [2, 0.75]]
    assert sampled.get_ydata()[0] == sample.shut_rate
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["exact", "sample"]


def test_digits_get_a_point_for_each_score_on_a_log_axis(ax):
    result = stb.evaluate("hard", "digits")
    (line,) = plot.distribution(result, cumulative=True, ax=ax).lines
    assert list(line.get_xdata()) == list(result.distribution)
    assert line.get_ydata()[-1] == pytest.approx(1)
    assert ax.get_xscale() == "symlog"


def test_equity_runs_from_the_known_start_to_the_result(ax):
    game = stb.play(stb.Game(None, "rounds", seed=2), ["easy", "perfect"])
    plot.equity(stb.review(game, stb.MatchSolver()), ["easy", "perfect"], ax=ax)
    values = ax.lines[0].get_ydata()
    assert values[0] == pytest.approx(0.5157437089141452)
    assert values[-1] == (0 in game.winners) / len(game.winners)
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["Mistake by easy"]


def test_bad_input_draws_nothing(ax):
    with pytest.raises(stb.InvalidArgumentError, match="Advisor"):
        plot.equity(stb.review(stb.Game()), ax=ax)
    with pytest.raises(stb.InvalidArgumentError, match="nothing to draw"):
        plot.distribution({}, ax=ax)
    with pytest.raises(TypeError, match="Evaluation"):
        plot.distribution({"good": stb.evaluate("hard"), "bad": 3}, ax=ax)
    assert not ax.lines


def test_matplotlib_is_needed_only_to_draw():
    program = (
        "import sys; sys.modules['matplotlib'] = None; import shutthebox.plot, shutthebox as stb; print('imported');"
        "stb.plot.distribution(stb.evaluate('easy'))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=60)
    assert done.stdout == "imported\n"
    assert "pip install matplotlib" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("label", "shown"), [*((it, it) for it in ["_mine", "$1 or $2", r"$\no$", r"\$", "--><b>&"]), ("a\x1b", r"a\x1b")]
)
def test_labels_show_as_written(label, shown):
    left, right = Figure().subplots(1, 2)
    rules = stb.Rules(4)
    plot.distribution({label: stb.evaluate("easy", rules)}, ax=left)
    game = stb.play(stb.Game(rules, "duel", seed=1), "easy")
    plot.equity(stb.review(game, stb.MatchSolver(rules, "duel")), [label, label], ax=right)
    svg = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        left.figure.savefig(svg, format="svg")
    texts = {
        it.text.lstrip("\N{ZERO WIDTH SPACE}") for it in ElementTree.fromstring(svg.getvalue()).findall(".//{*}text")
    }
    assert {shown, f"Equity of {shown}"} <= texts
