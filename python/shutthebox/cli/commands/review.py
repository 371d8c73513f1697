"""Review a saved game: what each choice cost, and how lucky each roll was; of several, the costliest mistakes."""

import argparse
import itertools
from collections.abc import Sequence
from pathlib import Path

import shutthebox as stb
from shutthebox.cli.advice import ESTIMATED, make_advisor
from shutthebox.cli.data import Data, game_data, print_json
from shutthebox.cli.files import load, path_text, read_path
from shutthebox.cli.formats import format_text
from shutthebox.cli.goal import SCORE
from shutthebox.cli.large_saves import add_large_option, refuse_large_box
from shutthebox.cli.layout import Row, print_fields, print_heading, print_table, say
from shutthebox.cli.mistakes import Reviewed, mistakes_data, print_mistakes
from shutthebox.cli.narration import shown_roll
from shutthebox.cli.options import add_run_options, threads_from
from shutthebox.cli.played import last_game
from shutthebox.cli.reading import InputError, read_number
from shutthebox.cli.seats import Seat, seats_of
from shutthebox.cli.terminal import BOLD
from shutthebox.cli.text import counted, in_unit, open_text, rule_fields

SUMMARY = "the mistakes and the luck in saved games"

_USUAL_MISTAKES = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", metavar="FILE", nargs="*", help="saves of play or of Game.to_json (default: the last game)"
    )
    parser.add_argument(
        "--by", type=str.lower, choices=("score", "equity"), help="default: equity in a match, and score alone"
    )
    parser.add_argument(
        "--mistakes",
        metavar="N",
        help=f"list just so many of the costliest (default for several files: {_USUAL_MISTAKES})",
    )
    add_large_option(parser)
    add_run_options(parser)


def run(arguments: argparse.Namespace) -> None:
    most = _USUAL_MISTAKES if arguments.mistakes is None else read_number(arguments.mistakes, "--mistakes")
    if most == 0:
        raise InputError("--mistakes takes 1 or more")
    games = _review_all([read_path(name) for name in arguments.files] or [last_game()], arguments)
    lists_mistakes = len(games) > 1 or arguments.mistakes is not None
    if arguments.json and lists_mistakes:
        each = [{"file": str(it.path)} | _review_data(it.game, it.review) for it in games]
        print_json({"games": each, "mistakes": mistakes_data(games, most)})
    elif arguments.json:
        print_json(_review_data(games[0].game, games[0].review))
    elif lists_mistakes:
        say(f"{counted(len(games), 'game')} reviewed.")
        print_mistakes(games, most)
        if not all(it.review.exact for it in games):
            say("\nIn matches that are too large to solve at once, the losses are the expert's estimates.")
    else:
        _print_review(*games[0])


def _review_all(paths: Sequence[Path], arguments: argparse.Namespace) -> list[Reviewed]:
    """Reads every file before any solve. Adjoining games with the same rules and format share one solve."""
    threads, games = threads_from(arguments), [load(path, stb.Game.from_json) for path in paths]
    for path, game in zip(paths, games, strict=True):
        if arguments.by == "equity" and game.format.players == 1:
            raise InputError(f"{path_text(path)} has one player, and so no equity; review it with --by score")
        if not arguments.allow_large:
            refuse_large_box(game)
    reviews: list[stb.Review] = []
    for _, alike in itertools.groupby(games, lambda game: (game.rules, game.format)):
        first, *others = alike
        judge = SCORE.solve(first.rules, threads) if arguments.by == "score" else make_advisor(first, threads)
        reviews += [stb.review(game, judge) for game in (first, *others)]
    return list(map(Reviewed, paths, games, reviews))


def _print_review(path: Path, game: stb.Game, review: stb.Review) -> None:
    seats = seats_of(game)
    print_fields([*rule_fields(game.rules), ("Game", format_text(game.format)), ("File", path_text(path))])
    if review.steps:
        _print_steps(review, game, seats)
    unfinished = "" if game.is_over else "; the game is unfinished, so a result is what best play can expect"
    print_heading(f"Totals in {review.unit}{unfinished}")
    rows = [
        Row(
            [
                seat.label,
                in_unit(it.start, review),
                _signed(it.luck, review),
                in_unit(it.loss, review),
                in_unit(it.result, review),
            ]
        )
        for seat, it in zip(seats, review.players, strict=True)
    ]
    print_table(rows, "<>>>>", ["Player", "Start", "Luck", "Loss", "Result"])
    if not review.exact:
        say(f"\n{ESTIMATED}")


def _print_steps(review: stb.Review, game: stb.Game, seats: Sequence[Seat]) -> None:
    rules = game.rules
    print_heading(f"Every roll and move, in {review.unit}; luck above 0 helps the player")
    rows = [
        Row(
            [
                str(step.round),
                seats[step.player].label,
                open_text(rules, step.position.open),
                rules.describe_action(step.action) if step.faces is None else f"rolled {shown_roll(game, step.faces)}",
                "" if step.faces is None else _signed(step.luck, review),
                in_unit(step.loss, review) if step.loss else "",
                step.severity if step.loss else "",
                rules.describe_action(step.best) if step.loss else "",
            ],
            BOLD if step.loss else None,
        )
        for step in review.steps
    ]
    print_table(rows, "><<<>><<", ["Round", "Player", "Open", "Play", "Luck", "Loss", "Grade", "Better"])


def _signed(luck: float, review: stb.Review) -> str:
    return f"{luck:+,.4f}" if review.unit == "score" else f"{luck:+.4%}"


def _review_data(game: stb.Game, review: stb.Review) -> Data:
    data: Data = stb.to_data(review)
    named = zip(seats_of(game), data["players"], strict=True)
    data["players"] = [{"name": seat.name} | totals for seat, totals in named]
    return game_data(game.rules, game.format) | {"is_over": game.is_over} | data
