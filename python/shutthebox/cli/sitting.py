"""One sitting at a game: lets the bots play, asks the people, and does what they type."""

import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NoReturn

import shutthebox as stb
from shutthebox.cli.advice import print_hint
from shutthebox.cli.files import path_text, read_path
from shutthebox.cli.keeper import Keeper
from shutthebox.cli.layout import hanging, wrapped
from shutthebox.cli.narration import (
    print_boxes,
    print_event,
    print_knockout,
    print_line,
    print_result,
    print_sheet,
    print_taken_back,
    print_turn_heading,
)
from shutthebox.cli.prompts import move_prompt, print_choices, print_help, seeded_roll_prompt
from shutthebox.cli.reading import BACK_TILES, InputError, quoted, read_roll, read_tiles
from shutthebox.cli.real_dice import RealDice, has_real_dice
from shutthebox.cli.seats import Seat
from shutthebox.cli.storage import SaveFile
from shutthebox.cli.take_back import before_last_typed
from shutthebox.cli.terminal import GOOD, ask, is_terminal, printable, styled
from shutthebox.cli.text import move_text

_SECONDS_PER_BOT_ROLL = 0.6
_COLUMNS_TO_TYPE = 10


@dataclass
class Sitting:
    """Plays `game` until it is over or the people leave."""

    game: stb.Game
    seats: list[Seat]
    bots: Callable[[], Mapping[str, stb.Bot]]
    """The bots by name. Like the advisor, they are solved when they are first needed."""
    keeper: Keeper
    advisor: Callable[[], stb.Advisor]
    _real_dice: RealDice = field(default_factory=RealDice)
    _turn_shown: tuple[int, ...] | None = None

    def run(self) -> None:
        try:
            self._play()
        except EOFError:
            pass
        finally:
            if (total := self._real_dice.unclear_total) is not None:
                print(f"  ! the roll of {total} is not kept, since its number of dice is not known")
            self.keeper.keep(self.game)
            self.keeper.say_where_kept(self.game)
            sys.stdout.flush()

    def _play(self) -> None:
        while True:
            while not self.game.is_over:
                self._show_turn()
                self._step_and_tell()
            print_result(self.game, self.seats)
            if not has_real_dice(self.game):
                return
            # The last roll may have been mistyped.
            print()
            self._turn_shown = None
            while self.game.is_over:
                self._ask()

    def _show_turn(self) -> bool:
        """Introduces the turn unless that was done before, and tells whether the turn is new."""
        game = self.game
        turn = (game.round, game.player) if game.format.kind == "rounds" else ()
        if turn == self._turn_shown:
            return False
        self._turn_shown = turn
        print_turn_heading(game, self.seats)
        if self._bot is None or game.format.kind == "duel":
            print_boxes(game, self.seats)
        return True

    def _step_and_tell(self) -> None:
        seen = len(self.game.history)
        self._step()
        for event in self.game.history[seen:]:
            print_event(event, self.game.rules, self.seats, by_total=self._real_dice.faces_are_made_up)
            if event.kind == "turn_end":
                print_knockout(self.game, self.seats, event.player)
            ends_own_turn = event.kind == "turn_end" and not self.seats[event.player].bot
            if ends_own_turn and self.keeper.keep_records(self.game, event.player):
                print_line(self.seats, event.player, styled("A new record for these rules.", GOOD))

    @property
    def _bot(self) -> stb.Bot | None:
        """The mover, if the mover is a bot."""
        name = self.seats[self.game.player].bot
        return None if name is None or self.game.is_over else self.bots()[name]

    @property
    def _may_undo(self) -> bool:
        game = self.game
        return game.can_undo and not self.seats[game.history[-1].player].bot

    def _step(self) -> None:
        game, bot = self.game, self._bot
        # A bot waits for its real dice to be typed in, and for Enter if its roll would end the chance to undo.
        if bot is None or (game.phase == "roll" and (has_real_dice(game) or self._may_undo)):
            self._ask()
            return
        if game.phase == "roll" and is_terminal(sys.stdout) and is_terminal(sys.stdin):
            time.sleep(_SECONDS_PER_BOT_ROLL)
        bot.play(game)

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
        game, name = self.game, self.seats[self.game.player].label
        if game.is_over:
            return "Enter ends the game, or undo"
        if game.phase == "shut":
            return f"{name}: {move_prompt(game)}"
        if has_real_dice(game):
            return f"{name}: {self._real_dice.prompt(game.rules, self._dice_options())}"
        if self._bot is not None:
            return f"Enter lets {name} roll, or undo"
        return f"{name}: {seeded_roll_prompt(game)}"

    def _dice_options(self) -> list[int]:
        return self.game.dice_options() if self._bot is None else [self._bot.choose(self.game).dice]

    def _obey(self, line: str) -> None:
        first = line.split()[0] if line else ""
        word, rest = first.lower(), line.removeprefix(first).strip()
        if not line and self.game.is_over:
            self._leave()
        elif BACK_TILES.match(line):
            self._shut(line)
        elif word in ("roll", "r"):
            self._roll(rest)
        elif word == "shut":
            self._shut(rest)
        elif word == "save":
            self._save(rest)
        elif command := self._one_word_command(word):
            if rest:
                raise InputError(f"{word} takes nothing after it, so {quoted(rest)} needs a line of its own")
            command()
        elif word[:1].isalpha():
            raise InputError(f"{quoted(first)} is not a command; type help to list them")
        elif self.game.phase == "roll":
            self._roll(line)
        else:
            self._shut(line)

    def _one_word_command(self, word: str) -> Callable[[], None] | None:
        commands: dict[tuple[str, ...], Callable[[], None]] = {
            ("quit", "q", "exit"): self._leave,
            ("help", "?"): lambda: print_help(self.game),
            ("score", "scores", "s"): lambda: print_sheet(self.game, self.seats),
            ("hint", "h"): self._hint,
            ("moves", "m"): lambda: print_choices(self.game),
            ("undo", "u"): self._undo,
            ("box", "b"): lambda: print_boxes(self.game, self.seats),
        }
        return next((command for words, command in commands.items() if word in words), None)

    def _leave(self) -> NoReturn:
        """Ends the sitting as the end of the input does."""
        raise EOFError

    def _hint(self) -> None:
        self._check_not_over()
        print_hint(self.advisor(), self.game, for_bot=self._bot is not None)

    def _save(self, name: str) -> None:
        save = SaveFile(read_path(name)) if name else self.keeper.save
        self.keeper.keep_in(save, self.game)
        print(f"  Saved in {path_text(save.path)}")

    def _undo(self) -> None:
        game, history = self.game, self.game.history
        if (total := self._real_dice.unclear_total) is not None:
            print_line(self.seats, game.player, f"The roll of {total} is taken back.")
            self._real_dice.unclear_total = None
            return
        if self._may_undo:
            game.undo()
        elif has_real_dice(game):
            self._take_back_last_typed()
        elif game.can_undo:
            raise InputError("the last move was a bot's; yours can be taken back until anyone next rolls")
        else:
            game.undo()  # The library refuses, and says why.
        print_taken_back(history[len(self.game.history)], self.game, self.seats)
        if not self._show_turn():
            print_boxes(self.game, self.seats)

    def _take_back_last_typed(self) -> None:
        earlier = before_last_typed(self.game, self.seats)
        if earlier is None:
            raise InputError("nothing to undo: only a roll that was typed can be taken back")
        # A game that was opened finished has no bots yet. If they are refused, nothing must have changed.
        self.bots()
        people = [at for at, seat in enumerate(self.seats) if not seat.bot]
        self.keeper.take_back_records(self.game, earlier, people)
        self.game = earlier

    def _roll(self, text: str) -> None:
        game, bot = self.game, self._bot
        self._check_not_over()
        if game.phase != "roll":
            raise InputError("the dice are rolled; type the tiles to shut")
        typed = read_roll(text, "the dice") if text else None
        if has_real_dice(game):
            self._real_dice.roll(game, typed, self._dice_options())
        elif bot is not None:
            if typed is not None:
                raise InputError("the bot chooses its own dice; press Enter")
            bot.play(game)
        elif isinstance(typed, tuple):
            raise InputError("press Enter to roll first; to type in your own dice, play with --real-dice")
        else:
            game.roll(typed)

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
        if not self.game.is_over:
            return
        if not sys.stdin.isatty():
            # A script may have any number of rolls to spare.
            print("  ! the game is over, so this line and all after it are not played")
            self._leave()
        raise InputError("the game is over; press Enter to leave, or type undo")
