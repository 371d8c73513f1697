"""Pictures of results. They need matplotlib: `pip install matplotlib`."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from shutthebox.errors import InvalidArgumentError
from shutthebox.results import Evaluation, Review, Simulation

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["distribution", "equity"]

# Only `digits` scores more, and its scores span many powers of ten.
_WIDEST_LINEAR_AXIS = 300
_MARKS = [("v", "C3"), ("^", "C2"), ("s", "C1"), ("D", "C4"), ("<", "C5"), (">", "C6"), ("P", "C8"), ("X", "C9")]


def distribution(
    results: Evaluation | Simulation | Mapping[str, Evaluation | Simulation],
    *,
    cumulative: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draws the chance of each score, or of that score or less, for one result or for several by their labels."""
    labelled = results if isinstance(results, Mapping) else {"": results}
    series = {_literal(label): _chances(result) for label, result in labelled.items()}
    if not series:
        raise InvalidArgumentError("there is nothing to draw; give at least one result")
    ax = _axes(ax)
    worst = max(max(chances) for chances in series.values())
    is_wide = worst > _WIDEST_LINEAR_AXIS
    for label, chances in series.items():
        scores = sorted(chances) if is_wide else list(range(worst + 1))
        heights = [chances.get(score, 0.0) for score in scores]
        if cumulative:
            ax.plot(scores, list(itertools.accumulate(heights)), drawstyle="steps-post", label=label)
        elif is_wide:
            ax.plot(scores, heights, ".", label=label)
        else:
            ax.plot(scores, heights, ".-", linewidth=1, label=label)
    if is_wide:
        ax.set_xscale("symlog", linthresh=1)
    else:
        ax.locator_params(axis="x", integer=True)
    ax.set(xlabel="Score", ylabel="Chance of this score or less" if cumulative else "Chance")
    ax.set_ylim(bottom=0)
    if isinstance(results, Mapping):
        ax.legend()
    return ax


def equity(review: Review, names: Sequence[str] | None = None, *, ax: Axes | None = None) -> Axes:
    """Draws the first player's equity, or share, after each roll and move, and marks every player's mistakes."""
    if not isinstance(review, Review):
        raise TypeError(f"review must be a Review, not {type(review).__name__}")
    if review.unit not in ("equity", "share"):
        raise InvalidArgumentError(f"this review is in {review.unit}; for equity, review a match by its Advisor")
    players = len(review.players)
    names = [f"Seat {seat}" for seat in range(players)] if names is None else names
    if isinstance(names, str) or len(names) != players:
        raise InvalidArgumentError(f"give one name for each of the {'two' if players == 2 else players} players")
    ax = _axes(ax)
    steps = list(enumerate(review.steps, 1))
    (line,) = ax.plot([review.players[0].start, *(step.value for _, step in steps)], linewidth=1.5)
    ax.axhline(1 / players, color="grey", linewidth=0.8)
    for (at, before), (_, after) in itertools.pairwise(steps):
        if after.round != before.round:
            ax.axvline(at, color="grey", linewidth=0.8, linestyle=":")
    for seat, (marker, color) in enumerate(_MARKS[:players]):
        if mistakes := [(at, step.value) for at, step in steps if step.player == seat and step.loss > 0]:
            places, values = zip(*mistakes, strict=True)
            label = _literal(f"Mistake by {names[seat]}")
            ax.scatter(places, values, marker=marker, color=color, label=label, zorder=line.get_zorder() + 1)
    ax.locator_params(axis="x", integer=True)
    ax.set(xlabel="Rolls and moves", ylabel=_literal(f"{review.unit.capitalize()} of {names[0]}"), ylim=(-0.02, 1.02))
    if any(step.loss > 0 for step in review.steps):
        ax.legend()
    return ax


def _literal(label: object) -> str:
    """A label that shows as written. Matplotlib reads dollars as a formula, and hides what starts with `_`."""
    text = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in str(label)).replace("$", r"\$")
    return f"\N{ZERO WIDTH SPACE}{text}" if text.startswith("_") else text


def _chances(result: Evaluation | Simulation) -> Mapping[int, float]:
    if isinstance(result, Evaluation):
        return result.distribution
    if isinstance(result, Simulation):
        return {score: count / result.games for score, count in result.histogram.items()}
    raise TypeError(f"a result must be an Evaluation or a Simulation, not {type(result).__name__}")


def _axes(ax: Axes | None) -> Axes:
    """`ax` or new axes, with chances up the side."""
    try:
        from matplotlib.ticker import PercentFormatter
    except ImportError as error:
        raise ImportError("pictures need matplotlib; install it with: pip install matplotlib") from error
    if ax is None:
        # pyplot keeps global state, which a caller with its own axes may not want.
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=(8, 4), layout="constrained").add_subplot()
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.spines[["top", "right"]].set_visible(False)
    return ax
