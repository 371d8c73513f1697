"""Play alone, against a bot, or with people at one keyboard. The game is saved as you go."""

import argparse
import contextlib
import functools

import shutthebox as stb
from shutthebox.cli.advice import make_advisor
from shutthebox.cli.files import path_text, read_path
from shutthebox.cli.formats import add_format_options, format_from, format_text
from shutthebox.cli.keeper import Keeper
from shutthebox.cli.large_saves import add_large_option, refuse_large_box, refuse_large_match
from shutthebox.cli.layout import print_fields, say
from shutthebox.cli.options import add_rule_options, add_threads_option, rules_from, threads_from
from shutthebox.cli.played import last_unfinished
from shutthebox.cli.reading import InputError, read_number
from shutthebox.cli.real_dice import note_dice
from shutthebox.cli.records import read_records
from shutthebox.cli.seats import BOT_NAMES, make_bots, note_seats, read_bots, read_names, seats_of
from shutthebox.cli.sitting import Sitting
from shutthebox.cli.storage import SaveFile
from shutthebox.cli.terminal import turn_on_line_editing
from shutthebox.cli.text import rule_fields

SUMMARY = "play alone, against a bot or with other people"

_OPTIONS_WITH_RESUME = {"--resume", "--save", "--real-dice", "--allow-large", "--threads"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    who = parser.add_argument_group("players").add_mutually_exclusive_group()
    who.add_argument("--against", metavar="BOT", help=f"play first against a bot: {BOT_NAMES}")
    who.add_argument(
        "--players",
        metavar="NAME",
        nargs="+",
        help="how many people, or every name in seat order; a bot's name seats that bot",
    )
    parser.add_argument("--real-dice", action=argparse.BooleanOptionalAction, help="type in each roll from real dice")
    parser.add_argument("--seed", metavar="N", help="the same seed gives the same dice")
    parser.add_argument("--save", metavar="FILE", help="keep the game in this new file (default: in the data folder)")
    parser.add_argument(
        "--resume",
        metavar="FILE",
        nargs="?",
        const=True,
        help="go on with a save (default: the unfinished game that was played last)",
    )
    add_large_option(parser)
    add_threads_option(parser)
    add_format_options(parser)
    add_rule_options(parser)


def run(arguments: argparse.Namespace) -> None:
    threads, save = threads_from(arguments), SaveFile()
    if arguments.resume is None:
        game = _new_game(arguments)
    else:
        _refuse_new_game_options(arguments)
        save = SaveFile(last_unfinished() if arguments.resume is True else read_path(arguments.resume))
        game = save.load()
    seats = seats_of(game)
    bot_names = [seat.bot for seat in seats if seat.bot]
    may_be_large = arguments.resume is None or arguments.allow_large

    @functools.cache
    def bots() -> dict[str, stb.Bot]:
        if not may_be_large and "perfect" in bot_names:
            refuse_large_match(game)
        return make_bots(bot_names, game.rules, game.format, threads)

    if not may_be_large:
        refuse_large_box(game)
    if not game.is_over:
        bots()  # A bot that cannot play this game is refused before anything is saved.
    if arguments.real_dice is not None:
        note_dice(game, are_real=arguments.real_dice)
    keeper = Keeper(save)
    if arguments.save is not None:
        keeper.keep_in(SaveFile(read_path(arguments.save)), game)
    elif save.is_used:
        keeper.note_as_latest()

    advisor = functools.cache(lambda: make_advisor(game, threads))
    turn_on_line_editing()
    file = [("File", path_text(keeper.save.path))] if keeper.save.is_used else []
    print_fields([*rule_fields(game.rules), ("Game", format_text(game.format)), *_record_field(game), *file])
    say("\nThe lowest score wins. At any prompt: hint, undo, score, help or quit.")
    Sitting(game, seats, bots, keeper, advisor).run()


def _new_game(arguments: argparse.Namespace) -> stb.Game:
    names = read_names(arguments.players or [])
    if arguments.against is not None:
        names = ["You", *read_bots([arguments.against])]
    if len(names) == 1 and names[0].isdecimal():
        format = format_from(arguments, read_number(names[0], "--players"))
        names = [f"Player {seat + 1}" for seat in range(format.players)]
    else:
        format = format_from(arguments, len(names) or None)
    seed = None if arguments.seed is None else read_number(arguments.seed, "--seed")
    game = stb.Game(rules_from(arguments), format, seed=seed)
    note_seats(game, names or ["You", "hard"][: format.players])
    return game


def _refuse_new_game_options(arguments: argparse.Namespace) -> None:
    for flag in arguments.flags_given:
        if flag not in _OPTIONS_WITH_RESUME:
            raise InputError(f"a saved game has its own rules, players and dice; leave out {flag}")


def _record_field(game: stb.Game) -> list[tuple[str, str]]:
    # Records that cannot be read are reported when there is a turn to add to them.
    with contextlib.suppress(InputError):
        if (record := read_records().best(game.rules, game.format)) is not None:
            return [("Best", f"{record.score:,} in one turn")]
    return []
