"""Compare bots exactly, without sampling: in one turn or, with --format, in a match against each other."""

import argparse
import itertools

import shutthebox as stb
from shutthebox.cli.data import game_data, print_json
from shutthebox.cli.formats import (
    add_format_options,
    add_player_count_option,
    format_from,
    format_text,
    player_count_from,
)
from shutthebox.cli.layout import Row, print_fields, print_heading, print_table
from shutthebox.cli.options import add_rule_options, add_run_options, rules_from, threads_from
from shutthebox.cli.progress import ProgressBar
from shutthebox.cli.seats import BOT_NAMES, make_bots, read_bots
from shutthebox.cli.text import number, percent, rule_fields

SUMMARY = "an exact table of the bots"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bots", metavar="BOT", nargs="*", help=f"any of {BOT_NAMES}")
    add_player_count_option(parser)
    add_run_options(parser)
    add_format_options(parser)
    add_rule_options(parser)


def run(arguments: argparse.Namespace) -> None:
    rules, format = rules_from(arguments), format_from(arguments, player_count_from(arguments))
    threads = threads_from(arguments)
    bots = make_bots(read_bots(arguments.bots) or _usual_bots(rules, format), rules, format, threads)
    if format.kind == "solo":
        _compare_turns(bots, rules, threads, as_json=arguments.json)
    else:
        _compare_matches(bots, rules, format, threads, as_json=arguments.json)


def _usual_bots(rules: stb.Rules, format: stb.Format) -> list[str]:
    """Leaves out bots that would repeat another: perfect is hard in a game for one, and expert is often perfect."""
    names = ["easy", "greedy", "medium", "hard"]
    if format.players > 1 and stb.MatchSolver.supports(rules, format):
        names.append("perfect")
    return names


def _compare_turns(bots: dict[str, stb.Bot], rules: stb.Rules, threads: int | None, *, as_json: bool) -> None:
    results = {}
    for name, bot in bots.items():
        with ProgressBar(f"Evaluating {name}") as bar:
            results[name] = stb.evaluate(bot, rules, threads=threads, progress=bar.update)
    if as_json:
        fields = ("expected_score", "shut_probability", "regret", "distribution")
        entries = [{"bot": name} | {key: it[key] for key in fields} for name, it in stb.to_data(results).items()]
        print_json(game_data(rules, stb.Format.solo()) | {"bots": entries})
        return
    print_fields(rule_fields(rules))
    print_heading("One turn, exactly")
    rows = [
        Row([name, number(it.expected_score), percent(it.shut_probability), number(it.regret)])
        for name, it in results.items()
    ]
    print_table(rows, "<>>>", ["Bot", "Expected score", "Shuts the box", "Regret"])


def _compare_matches(
    bots: dict[str, stb.Bot], rules: stb.Rules, format: stb.Format, threads: int | None, *, as_json: bool
) -> None:
    rivals = format.players - 1
    results: dict[tuple[str, str], stb.MatchEvaluation] = {}
    with ProgressBar("Evaluating every pair") as bar:
        for first, second in itertools.product(bots, repeat=2):
            results[first, second] = stb.evaluate_match(
                [bots[first], *[bots[second]] * rivals],
                rules,
                format,
                threads=threads,
                progress=lambda done: bar.update((len(results) + done) / len(bots) ** 2),
            )
    if as_json:
        matches = [{"seats": [first, *[second] * rivals]} | stb.to_data(it) for (first, second), it in results.items()]
        print_json(game_data(rules, format) | {"matches": matches})
        return
    print_fields([*rule_fields(rules), ("Game", format_text(format))])
    if rivals == 1:
        print_heading("Equity of the first player (row) against the second (column), exactly")
    else:
        print_heading(f"Share of the first player (row) against {rivals} rivals (column), exactly")
    rows = [Row([first, *(percent(results[first, second].equity) for second in bots)]) for first in bots]
    print_table(rows, "<" + ">" * len(bots), ["", *bots])
