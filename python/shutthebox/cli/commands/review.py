"""Review a saved game: what each choice cost, and how lucky each roll was."""

import argparse
from collections.abc import Sequence

import shutthebox as stb
from shutthebox.cli.data import Data, game_data, print_json
from shutthebox.cli.files import load, path_text, read_path
from shutthebox.cli.formats import format_text
from shutthebox.cli.judge import add_large_option, make_judge, refuse_large
from shutthebox.cli.narration import shown_roll
from shutthebox.cli.options import add_run_options, threads_from
from shutthebox.cli.played import last_game
from shutthebox.cli.reading import InputError
from shutthebox.cli.seats import Seat, seats_of
from shutthebox.cli.terminal import BOLD, prepare_dialogue
from shutthebox.cli.text import Row, number, open_text, percent, print_fields, print_heading, print_table, rule_fields

SUMMARY = "the mistakes and the luck in a saved game"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", nargs="?", help="a save of play or of Game.to_json (default: the last game)"
    )
    parser.add_argument(
        "--by", type=str.lower, choices=("score", "equity"), help="default: equity, if the match can be solved"
    )
    add_large_option(parser)
    add_run_options(parser)


def run(arguments: argparse.Namespace) -> None:
    path = last_game() if arguments.file is None else read_path(arguments.file)
    threads, game = threads_from(arguments), load(path, stb.Game.from_json)
    solvable = stb.MatchSolver.supports(game.rules, game.format)
    in_equity = arguments.by == "equity" if arguments.by else solvable
    if in_equity and not solvable and game.format.players > 1:
        raise InputError("this match is too large to solve, or a duel of three or more; review it with --by score")
    if not arguments.allow_large:
        refuse_large(game, match=in_equity and solvable)
    review, seats = stb.review(game, make_judge(game, threads, match=in_equity)), seats_of(game)

    if arguments.json:
        print_json(game_data(game.rules, game.format) | {"is_over": game.is_over} | _review_data(review, seats))
        return
    prepare_dialogue()
    print_fields([*rule_fields(game.rules), ("Game", format_text(game.format)), ("File", path_text(path))])
    if review.steps:
        _print_steps(review, game, seats)
    show = percent if in_equity else number
    unfinished = "" if game.is_over else "; the game is unfinished, so a result is what best play can expect"
    print_heading(f"Totals in {review.unit}{unfinished}")
    rows = [
        Row([seat.label, show(it.start), _signed(it.luck, review), show(it.loss), show(it.result)])
        for seat, it in zip(seats, review.players, strict=True)
    ]
    print_table(rows, "<>>>>", ["Player", "Start", "Luck", "Loss", "Result"])


def _print_steps(review: stb.Review, game: stb.Game, seats: Sequence[Seat]) -> None:
    rules, show = game.rules, percent if review.unit != "score" else number
    print_heading(f"Every roll and move, in {review.unit}; luck above 0 helps the player")
    rows = [
        Row(
            [
                str(step.round),
                seats[step.player].label,
                open_text(rules, step.position.open),
                rules.describe_action(step.action) if step.faces is None else f"rolled {shown_roll(game, step.faces)}",
                "" if step.faces is None else _signed(step.luck, review),
                show(step.loss) if step.loss else "",
                rules.describe_action(step.best) if step.loss else "",
            ],
            BOLD if step.loss else None,
        )
        for step in review.steps
    ]
    print_table(rows, "><<<>><", ["Round", "Player", "Open", "Play", "Luck", "Loss", "Better"])


def _signed(luck: float, review: stb.Review) -> str:
    return f"{luck:+.4%}" if review.unit != "score" else f"{luck:+,.4f}"


def _review_data(review: stb.Review, seats: Sequence[Seat]) -> Data:
    data: Data = stb.to_data(review)
    data["players"] = [{"name": seat.name} | totals for seat, totals in zip(seats, data["players"], strict=True)]
    return data
