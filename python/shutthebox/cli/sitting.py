"""One sitting at a game: the prompts, and what may be typed at them."""

import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import shutthebox as stb
from shutthebox.cli import narration
from shutthebox.cli.files import path_text, read_path
from shutthebox.cli.keeper import Keeper
from shutthebox.cli.reading import BACK_TILES, InputError, quoted, read_numbers, read_tiles
from shutthebox.cli.rolls import faces_from
from shutthebox.cli.seats import Seat
from shutthebox.cli.storage import SaveFile
from shutthebox.cli.take_back import before_last_typed
from shutthebox.cli.terminal import GOOD, ask, is_terminal, printable, styled
from shutthebox.cli.text import Row, dice_text, hanging, move_text, number, percent, print_ranking, print_table, wrapped

_SECONDS_PER_BOT_ROLL = 0.6
_MOVES_IN_PROMPT = 6
_COLUMNS_TO_TYPE = 10
_SEEDED_DICE_HELP = (
    ("Enter", "roll the most dice allowed, or make the only move"),
    ("1", "before a roll: roll one die, where that is allowed"),
    ("3 5", "shut these tiles"),
    ("undo, u", "take back the move, until anyone next rolls"),
)
_REAL_DICE_HELP = (
    ("8, or 3 5", "to roll: what the dice show, as the total or die by die"),
    ("3 5", "after a roll: shut these tiles"),
    ("Enter", "make the only move"),
    ("undo, u", "take back the last roll or move; repeat it to go back further"),
)
_HELP = (
    ("hint, h", "rank the choices"),
    ("moves, m", "list every choice, unranked"),
    ("score, s", "show the score sheet"),
    ("box, b", "show the boxes"),
    ("save FILE", "keep the game in this new file from now on"),
    ("quit, q", "leave; the game is saved"),
)
_BACK_ROW_HELP = (("1 b7", "shut 1 and the 7 of the back row"),)


@dataclass
class Sitting:
    """Plays `game` until it is over or the people leave."""

    game: stb.Game
    seats: list[Seat]
    bots: Callable[[], Mapping[str, stb.Bot]]
    keeper: Keeper
    judge: Callable[[], stb.Solver | stb.MatchSolver]
    real_dice: bool
    _typed_total: bool = False
    _turn_shown: tuple[int, ...] | None = None

    def run(self) -> None:
        try:
            self._play()
        except EOFError:
            pass
        finally:
            self.keeper.keep(self.game)
            self.keeper.say_where_kept(self.game)
            sys.stdout.flush()

    def _play(self) -> None:
        while True:
            while not self.game.is_over:
                self._show_turn()
                self._step_and_tell()
            narration.print_result(self.game, self.seats)
            if not self.real_dice:
                return
            # The last roll may have been mistyped.
            print()
            self._turn_shown = None
            while self.game.is_over:
                self._ask()

    def _show_turn(self) -> bool:
        """Introduces the turn if it is a new one, and tells whether it is."""
        game = self.game
        turn = (game.round, game.player) if game.format.kind == "rounds" else ()
        if turn == self._turn_shown:
            return False
        self._turn_shown = turn
        narration.print_turn_heading(game, self.seats)
        if self._bot is None or game.format.kind == "duel":
            narration.print_boxes(game, self.seats)
        return True

    def _step_and_tell(self) -> None:
        seen = len(self.game.history)
        self._step()
        for event in self.game.history[seen:]:
            narration.print_event(event, self.game.rules, self.seats, by_total=self._typed_total)
            if event.kind == "turn_end":
                narration.print_knockout(self.game, self.seats, event.player)
            ends_own_turn = event.kind == "turn_end" and not self.seats[event.player].bot
            if ends_own_turn and self.keeper.keep_records(self.game, event.player):
                narration.print_line(self.seats, event.player, styled("A new record for these rules.", GOOD))

    @property
    def _bot(self) -> stb.Bot | None:
        level = self.seats[self.game.player].bot
        return None if level is None or self.game.is_over else self.bots()[level]

    @property
    def _may_undo(self) -> bool:
        game = self.game
        return game.can_undo and not self.seats[game.history[-1].player].bot

    def _step(self) -> None:
        game, bot = self.game, self._bot
        # A bot's roll would end the chance to undo, so it waits.
        if bot is not None and not (game.phase == "roll" and (self.real_dice or self._may_undo)):
            if game.phase == "roll" and is_terminal(sys.stdout) and is_terminal(sys.stdin):
                time.sleep(_SECONDS_PER_BOT_ROLL)
            bot.play(game)
            return
        self._ask()

    def _ask(self) -> None:
        self.keeper.keep(self.game)
        *lines, prompt = wrapped(self._prompt(), _COLUMNS_TO_TYPE).split("\n")
        for line in lines:
            print(line)
        try:
            self._obey(ask(prompt + " > "))
        except (InputError, stb.ShutTheBoxError) as error:
            print(f"  ! {hanging(wrapped(printable(str(error)), 4), 4)}")

    def _prompt(self) -> str:
        game, name = self.game, self.seats[self.game.player].name
        if game.is_over:
            return "Enter ends the game, or undo"
        if game.phase == "shut":
            moves = [move_text(game.rules, move) for move in game.legal_moves()]
            listed = " or ".join(moves[:_MOVES_IN_PROMPT])
            if len(moves) > _MOVES_IN_PROMPT:
                listed += f" (m lists all {len(moves)})"
            return f"{name}: shut {listed}{' (Enter)' if len(moves) == 1 else ''}"
        if self.real_dice:
            options = self._dice_options()
            by_total = not game.rules.faces_matter and 1 not in options
            what = "its face" if options == [1] else "the total" if by_total else "each face"
            return f"{name}: roll {dice_text(*options)} and type {what}"
        if self._bot is not None:
            return f"Enter lets {name} roll, or undo"
        options = game.dice_options()
        return f"{name}: Enter rolls{f' {options[-1]} dice, 1 rolls one' if len(options) > 1 else ''}"

    def _dice_options(self) -> list[int]:
        return self.game.dice_options() if self._bot is None else [self._bot.choose(self.game).dice]

    def _obey(self, line: str) -> None:
        first, _, rest = line.partition(" ")
        match first.lower():
            case "" if self.game.is_over:
                raise EOFError
            case _ if BACK_TILES.match(line):
                self._shut(line)
            case "quit" | "q" | "exit":
                raise EOFError
            case "help" | "?":
                self._help()
            case "score" | "scores" | "s":
                narration.print_sheet(self.game, self.seats)
            case "hint" | "h":
                self._hint()
            case "moves" | "m":
                print_table([Row([self.game.rules.describe_action(action)]) for action in self.game.actions()], "<")
            case "undo" | "u":
                self._undo()
            case "box" | "b":
                narration.print_boxes(self.game, self.seats)
            case "save":
                save = SaveFile(read_path(rest.strip())) if rest else self.keeper.save
                self.keeper.keep_in(save, self.game)
                print(f"  Saved in {path_text(save.path)}")
            case "roll" | "r":
                self._roll(rest.strip())
            case "shut":
                self._shut(rest.strip())
            case word if word[:1].isalpha():
                raise InputError(f"{quoted(first)} is not a command; type help to list them")
            case _:
                (self._roll if self.game.phase == "roll" else self._shut)(line)

    def _undo(self) -> None:
        game, history = self.game, self.game.history
        if self._may_undo:
            game.undo()
        elif self.real_dice:
            if (earlier := before_last_typed(game, self.seats)) is None:
                raise InputError("nothing to undo: only a roll that was typed can be taken back")
            self.bots()  # A finished game has not needed them, and they may be refused.
            self.keeper.take_back_records(game, earlier, [at for at, seat in enumerate(self.seats) if not seat.bot])
            self.game = earlier
        elif game.can_undo:
            raise InputError("the last move was a bot's; yours can be taken back until anyone next rolls")
        else:
            game.undo()  # The library says why not.
        narration.print_taken_back(history[len(self.game.history)], self.game, self.seats)
        if not self._show_turn():
            narration.print_boxes(self.game, self.seats)

    def _roll(self, text: str) -> None:
        game, bot = self.game, self._bot
        self._check_not_over()
        if game.phase != "roll":
            raise InputError("the dice are rolled; type the tiles to shut")
        numbers = read_numbers(text, "the dice") if text else []
        if self.real_dice:
            faces = faces_from(numbers, game.rules, self._dice_options())
            game.roll(faces=faces)
            self._typed_total = len(faces) > len(numbers)
        elif bot is not None:
            if numbers:
                raise InputError("the bot chooses its own dice; press Enter")
            bot.play(game)
        elif len(numbers) > 1:
            raise InputError("press Enter to roll first; to type in your own dice, play with --real-dice")
        else:
            game.roll(*numbers)

    def _shut(self, text: str) -> None:
        self._check_not_over()
        if self.game.phase != "shut":
            raise InputError("roll first")
        moves = self.game.legal_moves()
        if not text and len(moves) > 1:
            example = move_text(self.game.rules, moves[-1]).replace("back ", "b").replace("+", " ")
            raise InputError(f"type the tiles to shut, as in {example}, or hint")
        self.game.shut(read_tiles(text, "the tiles", self.game.rules) if text else moves[0])

    def _check_not_over(self) -> None:
        if self.game.is_over and not sys.stdin.isatty():
            raise EOFError  # A script may have any number of rolls to spare.
        if self.game.is_over:
            raise InputError("the game is over; press Enter to leave, or type undo")

    def _help(self) -> None:
        dice = _REAL_DICE_HELP if self.real_dice else _SEEDED_DICE_HELP
        print_table([Row(cells) for cells in dice + (_BACK_ROW_HELP if self.game.rules.back_row else ()) + _HELP], "<<")

    def _hint(self) -> None:
        self._check_not_over()
        judge = self.judge()
        measure, show = (
            ("Equity" if len(self.seats) == 2 else "Share", percent)
            if isinstance(judge, stb.MatchSolver)
            else ("Expected score", number)
        )
        print_ranking(
            self.game.rules, judge.hint(self.game), show, "Choice" if self._bot is None else "The bot's choice", measure
        )
