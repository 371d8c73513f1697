"""One sitting at a game: the prompts, and what may be typed at them."""

import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import shutthebox as stb
from shutthebox.cli.files import path_text, read_path
from shutthebox.cli.judge import ESTIMATED
from shutthebox.cli.keeper import Keeper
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
from shutthebox.cli.reading import BACK_TILES, InputError, Roll, quoted, read_roll, read_tiles
from shutthebox.cli.rolls import dice_that_show, faces_from
from shutthebox.cli.seats import Seat
from shutthebox.cli.storage import SaveFile
from shutthebox.cli.take_back import before_last_typed
from shutthebox.cli.terminal import GOOD, ask, is_terminal, printable, styled
from shutthebox.cli.text import (
    Row,
    dice_text,
    hanging,
    joined,
    move_text,
    number,
    percent,
    print_ranking,
    print_table,
    say_indented,
    wrapped,
)

_SECONDS_PER_BOT_ROLL = 0.6
_MOVES_IN_PROMPT = 6
_COLUMNS_TO_TYPE = 10
_SEEDED_DICE_HELP = (
    ("Enter", "roll the most dice allowed, or make the only move"),
    ("1", "before a roll: roll one die, where that is allowed"),
    ("3 5", "shut these tiles"),
    ("undo, u", "take back the move, until anyone next rolls"),
)
_TOTAL_OR_FACES_HELP = ("8, or 3 5", "to roll: what the dice show, as the total or die by die")
_FACES_HELP = ("3 5", "to roll: what each die shows")
_REAL_DICE_HELP = (
    ("5,", "to roll: one die that shows 5"),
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
    advisor: Callable[[], stb.Advisor]
    real_dice: bool
    _typed_total: bool = False
    _unclear_total: int | None = None
    """A typed total that one die or several can show, while the player is asked which it was."""
    _turn_shown: tuple[int, ...] | None = None

    def run(self) -> None:
        try:
            self._play()
        except EOFError:
            pass
        finally:
            if self._unclear_total is not None:
                print(f"  ! the roll of {self._unclear_total} is not kept, since its number of dice is not known")
            self.keeper.keep(self.game)
            self.keeper.say_where_kept(self.game)
            sys.stdout.flush()

    def _play(self) -> None:
        while True:
            while not self.game.is_over:
                self._show_turn()
                self._step_and_tell()
            print_result(self.game, self.seats)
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
        print_turn_heading(game, self.seats)
        if self._bot is None or game.format.kind == "duel":
            print_boxes(game, self.seats)
        return True

    def _step_and_tell(self) -> None:
        seen = len(self.game.history)
        self._step()
        for event in self.game.history[seen:]:
            print_event(event, self.game.rules, self.seats, by_total=self._typed_total)
            if event.kind == "turn_end":
                print_knockout(self.game, self.seats, event.player)
            ends_own_turn = event.kind == "turn_end" and not self.seats[event.player].bot
            if ends_own_turn and self.keeper.keep_records(self.game, event.player):
                print_line(self.seats, event.player, styled("A new record for these rules.", GOOD))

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
        game, name = self.game, self.seats[self.game.player].label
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
            if self._unclear_total is not None:
                return (
                    f"{name}: is that {self._unclear_total} from {dice_text(*options)}? Type {joined(options, ' or ')}"
                )
            what = "its face" if options == [1] else "each face" if game.rules.faces_matter else "the total"
            return f"{name}: roll {dice_text(*options)} and type {what}"
        if self._bot is not None:
            return f"Enter lets {name} roll, or undo"
        options = game.dice_options()
        return f"{name}: Enter rolls{f' {options[-1]} dice, 1 rolls one' if len(options) > 1 else ''}"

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
            ("help", "?"): self._help,
            ("score", "scores", "s"): lambda: print_sheet(self.game, self.seats),
            ("hint", "h"): self._hint,
            ("moves", "m"): self._list_moves,
            ("undo", "u"): self._undo,
            ("box", "b"): lambda: print_boxes(self.game, self.seats),
        }
        return next((command for words, command in commands.items() if word in words), None)

    def _leave(self) -> None:
        raise EOFError

    def _list_moves(self) -> None:
        print_table([Row([self.game.rules.describe_action(action)]) for action in self.game.actions()], "<")

    def _save(self, name: str) -> None:
        save = SaveFile(read_path(name)) if name else self.keeper.save
        self.keeper.keep_in(save, self.game)
        print(f"  Saved in {path_text(save.path)}")

    def _undo(self) -> None:
        game, history = self.game, self.game.history
        if self._unclear_total is not None:
            print_line(self.seats, game.player, f"The roll of {self._unclear_total} is taken back.")
            self._unclear_total = None
            return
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
        print_taken_back(history[len(self.game.history)], self.game, self.seats)
        if not self._show_turn():
            print_boxes(self.game, self.seats)

    def _roll(self, text: str) -> None:
        game, bot = self.game, self._bot
        self._check_not_over()
        if game.phase != "roll":
            raise InputError("the dice are rolled; type the tiles to shut")
        typed = read_roll(text, "the dice") if text else None
        if self.real_dice:
            self._roll_real_dice(typed)
        elif bot is not None:
            if typed is not None:
                raise InputError("the bot chooses its own dice; press Enter")
            bot.play(game)
        elif isinstance(typed, tuple):
            raise InputError("press Enter to roll first; to type in your own dice, play with --real-dice")
        else:
            game.roll(typed)

    def _roll_real_dice(self, typed: Roll | None) -> None:
        """Takes a roll, or the answer to how many dice showed the total before."""
        rules, options = self.game.rules, self._dice_options()
        if self._unclear_total is not None and not isinstance(typed, tuple):
            if typed is None or typed not in options:
                raise InputError(f"type how many dice showed the {self._unclear_total}, or each face, or undo")
            typed, options = self._unclear_total, [typed]
        if typed is None:
            or_total = "" if rules.faces_matter else "the total or "
            raise InputError(f"roll {dice_text(*options)}, then type {or_total}what each die shows")
        if isinstance(typed, int) and len(dice_that_show(typed, rules, options)) > 1:
            self._unclear_total = typed
            return
        self.game.roll(faces=faces_from(typed, rules, options))
        self._typed_total, self._unclear_total = isinstance(typed, int), None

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
            # A script may have any number of rolls to spare.
            print("  ! the game is over, so this line and all after it are not played")
            raise EOFError
        if self.game.is_over:
            raise InputError("the game is over; press Enter to leave, or type undo")

    def _help(self) -> None:
        roll = _FACES_HELP if self.game.rules.faces_matter else _TOTAL_OR_FACES_HELP
        dice = (roll, *_REAL_DICE_HELP) if self.real_dice else _SEEDED_DICE_HELP
        print_table([Row(cells) for cells in dice + (_BACK_ROW_HELP if self.game.rules.back_row else ()) + _HELP], "<<")

    def _hint(self) -> None:
        self._check_not_over()
        advisor = self.advisor()
        measure = {1: "Expected score", 2: "Equity"}.get(len(self.seats), "Share")
        show = number if len(self.seats) == 1 else percent
        advice = advisor.explain(self.game)
        print_ranking(self.game.rules, advice, show, "Choice" if self._bot is None else "The bot's choice", measure)
        for sentence in [advice[0].sentence, *([] if advisor.exact else [ESTIMATED])]:
            say_indented(sentence)
