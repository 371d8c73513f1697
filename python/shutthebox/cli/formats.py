"""Formats: as options on the command line, and in words."""

import argparse

import shutthebox as stb
from shutthebox._options import FORMAT_OPTIONS
from shutthebox.cli.options import add_flags, changes_from, flag_of
from shutthebox.cli.reading import InputError, read_number
from shutthebox.cli.text import counted, joined

# Each command has its own way to give the players.
_OPTIONS = [option for option in FORMAT_OPTIONS if option.name != "players"]


def add_format_options(parser: argparse.ArgumentParser) -> None:
    """Adds `--format` and a flag for every option of rounds."""
    group = parser.add_argument_group("format", "With --limit and no --rounds, play goes on to the limit.")
    group.add_argument("--format", metavar="NAME", help=", ".join(stb.FORMATS))
    add_flags(group, _OPTIONS)


def add_player_count_option(parser: argparse.ArgumentParser) -> None:
    """Adds `--players N`."""
    parser.add_argument("--players", metavar="N", help="how many seats a match has, up to 8")


def player_count_from(arguments: argparse.Namespace) -> int | None:
    """The number of players asked for, if any."""
    return None if arguments.players is None else read_number(arguments.players, "--players")


def format_from(arguments: argparse.Namespace, players: int | None) -> stb.Format:
    """The format that the options describe, for that many players or else for its usual number."""
    changes = changes_from(arguments, _OPTIONS)
    usual = "rounds" if changes or (players or 1) > 1 else "solo"
    # Only the core reads the name of a format, in any letter case, and a position is the way to ask.
    format = stb.Position(None, usual if arguments.format is None else arguments.format).format
    players = format.players if players is None else players
    if format.kind == "rounds":
        return format.replace(players=players, **changes)
    for option in _OPTIONS:
        if option.name in changes:
            raise InputError(f"{flag_of(option)} belongs to the rounds format, not to {format.kind}")
    if format.kind == "duel" and players > 1:
        return format.replace(players=players)
    if players != format.players:
        raise InputError(f"{format.kind} takes {counted(format.players, 'player')}, not {players}; try --format rounds")
    return format


def format_text(format: stb.Format) -> str:
    """A format in words."""
    if format.kind == "solo":
        return "one turn"
    if format.kind == "duel":
        return "a duel: a box each, and the dice pass after every move"
    if format.count is None:
        parts = ["rounds to a limit"]
    else:
        rounds = counted(format.count, "round")
        parts = [rounds if format.limit is None else f"up to {rounds}"]
    if format.knockout:
        parts.append(f"a total of {format.limit:,} or more knocks a player out")
    elif format.limit is not None:
        parts.append(f"a total of {format.limit:,} or more makes the round the last")
    if format.rotate:
        parts.append("the next player starts each new round")
    if format.handicap is not None:
        parts.append(f"the totals start at {joined(format.handicap, ', ')}")
    if format.shut_wins and format.players > 1:
        parts.append("a shut box wins at once")
    return "; ".join(parts)
