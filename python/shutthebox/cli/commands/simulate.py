"""Let bots play many games: one bot plays single turns, and several play matches."""

import argparse

import shutthebox as stb
from shutthebox.cli.data import game_data, print_json
from shutthebox.cli.formats import (
    add_format_options,
    add_player_count_option,
    format_from,
    format_text,
    player_count_from,
)
from shutthebox.cli.layout import Row, print_fields, print_heading, print_table, say
from shutthebox.cli.options import add_rule_options, add_run_options, rules_from, threads_from
from shutthebox.cli.progress import ProgressBar
from shutthebox.cli.reading import InputError, read_count, read_number
from shutthebox.cli.seats import BOT_NAMES, make_bots, read_bots
from shutthebox.cli.text import counted, number, percent, rule_fields

SUMMARY = "let bots play many games"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bots", metavar="BOT", nargs="*", help=f"in seat order: {BOT_NAMES} (default: hard)")
    parser.add_argument("--games", metavar="N", default="1e6", help="how many, as in 5000 or 1e8 (default: 1e6)")
    parser.add_argument("--seed", metavar="N", help="the same seed gives the same games (default: a new one)")
    parser.add_argument("--start", metavar="N", default="0", help="the number of the first game, to split up a run")
    add_player_count_option(parser)
    add_run_options(parser)
    add_format_options(parser)
    add_rule_options(parser)


def run(arguments: argparse.Namespace) -> None:
    rules, threads = rules_from(arguments), threads_from(arguments)
    games, start = read_count(arguments.games, "--games"), read_count(arguments.start, "--start")
    seed = None if arguments.seed is None else read_number(arguments.seed, "--seed")
    format, names = _format_and_seats(arguments)
    made = make_bots(names, rules, format, threads)
    bots = [made[name] for name in names]

    result: stb.Simulation | stb.MatchSimulation
    with ProgressBar(f"Playing {counted(games, 'game')}") as bar:
        if format.kind == "solo":
            result = stb.simulate(
                bots[0], rules, games=games, seed=seed, start=start, threads=threads, progress=bar.update
            )
        else:
            result = stb.simulate_match(
                bots, rules, format, games=games, seed=seed, start=start, threads=threads, progress=bar.update
            )

    if arguments.json:
        print_json(stb.to_data(result) | game_data(rules, format) | {"seats": names, "start": start})
        return
    print_fields([*rule_fields(rules), ("Game", format_text(format)), ("Seed", str(result.seed))])
    print_heading(f"{counted(games, 'game')} of {' against '.join(names)}")
    if isinstance(result, stb.Simulation):
        _print_turns(result)
    else:
        _print_matches(result, names)


def _format_and_seats(arguments: argparse.Namespace) -> tuple[stb.Format, list[str]]:
    """The format, and the name of the bot in each seat. A single bot takes every seat."""
    names, players = read_bots(arguments.bots) or ["hard"], player_count_from(arguments)
    if len(names) == 1:
        format = format_from(arguments, players)
        return format, names * format.players
    if players not in (None, len(names)):
        raise InputError(
            f"{len(names)} bots are named for --players {players}; name one for all seats, or one for each"
        )
    return format_from(arguments, len(names)), names


def _print_turns(result: stb.Simulation) -> None:
    rows = [
        Row(["Mean score", number(result.mean)]),
        Row(["Standard error", number(result.standard_error)]),
        Row(["Shut the box", percent(result.shut_rate)]),
    ]
    print_table(rows, "<>")


def _print_matches(result: stb.MatchSimulation, names: list[str]) -> None:
    rows = [
        Row([name, f"{wins:,}", f"{draws:,}", percent(wins / result.games)])
        for name, wins, draws in zip(names, result.wins, result.draws, strict=True)
    ]
    print_table(rows, "<>>>", ["Bot", "Wins", "Draws", "Win rate"])
    if len(names) > 2:
        say(f"\nShares, a win among k counting 1/k: {', '.join(map(percent, result.shares))}")
    say(f"\nEquity of the first player: {percent(result.equity)}, standard error {percent(result.standard_error)}")
