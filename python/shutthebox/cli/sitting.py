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
from shutthebox.cli.seats import Seat
from shutthebox.cli.storage import SaveFile
from shutthebox.cli.terminal import GOOD, ask, is_terminal, printable, styled
from shutthebox.cli.text import Row, dice_text, joined, move_text, number, percent, print_ranking, print_table

_SECONDS_PER_BOT_ROLL = 0.6
_MOVES_IN_PROMPT = 6
_HELP = (
    ("Enter", "roll the most dice allowed, or make the only move"),
    ("1", "before a roll: roll one die, where that is allowed"),
    ("3 5", "shut these tiles; or, to roll real dice, what each die shows"),
    ("hint, h", "rank the choices"),
    ("moves, m", "list every choice, unranked"),
    ("undo, u", "take back the move, until anyone next rolls; or the real dice typed last"),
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
    bots: Mapping[str, stb.Bot]
    keeper: Keeper
    judge: Callable[[], stb.Solver | stb.MatchSolver]
    real_dice: bool
    _before_typed_roll: stb.Game | None = None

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
        turn = None
        while not (game := self.game).is_over:
            if turn != (turn := (game.round, game.player) if game.format.kind == "rounds" else ()):
                narration.print_turn_heading(game, self.seats)
                if self._bot is None or game.format.kind == "duel":
                    narration.print_boxes(game, self.seats)
            seen = len(game.history)
            self._step()
            for event in self.game.history[seen:]:
                narration.print_event(event, game.rules, self.seats)
                ends_own_turn = event.kind == "turn_end" and not self.seats[event.player].bot
                if ends_own_turn and self.keeper.keep_records(self.game, event.player):
                    narration.print_line(self.seats, event.player, styled("A new record for these rules.", GOOD))
        narration.print_result(game, self.seats)

    @property
    def _bot(self) -> stb.Bot | None:
        level = self.seats[self.game.player].bot
        return None if level is None else self.bots[level]

    @property
    def _may_undo(self) -> bool:
        return self.game.can_undo and not self.seats[self.game.history[-1].player].bot

    def _step(self) -> None:
        game, bot = self.game, self._bot
        # A bot's roll would end the chance to undo, so it waits.
        if bot is not None and not (game.phase == "roll" and (self.real_dice or self._may_undo)):
            if game.phase == "roll" and is_terminal(sys.stdout) and is_terminal(sys.stdin):
                time.sleep(_SECONDS_PER_BOT_ROLL)
            bot.play(game)
            return
        self.keeper.keep(self.game)
        try:
            self._obey(ask(self._prompt()))
        except (InputError, stb.ShutTheBoxError) as error:
            print(f"  ! {printable(str(error))}")

    def _prompt(self) -> str:
        game, name = self.game, self.seats[self.game.player].name
        if game.phase == "shut":
            moves = [move_text(game.rules, move) for move in game.legal_moves()]
            listed = " or ".join(moves[:_MOVES_IN_PROMPT])
            if len(moves) > _MOVES_IN_PROMPT:
                listed += f" (m lists all {len(moves)})"
            return f"{name}: shut {listed}{' (Enter)' if len(moves) == 1 else ''} > "
        if self.real_dice:
            return f"{name}: roll {dice_text(*self._dice_options())} and type each face > "
        if self._bot is not None:
            return f"Enter lets {name} roll, or undo > "
        options = game.dice_options()
        return f"{name}: Enter rolls{f' {options[-1]} dice, 1 rolls one' if len(options) > 1 else ''} > "

    def _dice_options(self) -> list[int]:
        return self.game.dice_options() if self._bot is None else [self._bot.choose(self.game).dice]

    def _obey(self, line: str) -> None:
        first, _, rest = line.partition(" ")
        match first.lower():
            case _ if BACK_TILES.match(line):
                self._shut(line)
            case "quit" | "q" | "exit":
                raise EOFError
            case "help" | "?":
                print_table(
                    [Row(cells) for cells in _HELP + (_BACK_ROW_HELP if self.game.rules.back_row else ())], "<<"
                )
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
        if self._before_typed_roll is not None and not self._may_undo:
            # A game never takes back a roll, but a slip in typing one is not what the dice showed.
            self.game, self._before_typed_roll = self._before_typed_roll, None
            print("  The roll is taken back.")
        elif self.game.can_undo and not self._may_undo:
            raise InputError("the last move was a bot's; yours can be taken back until anyone next rolls")
        else:
            self.game.undo()
        narration.print_boxes(self.game, self.seats)

    def _roll(self, text: str) -> None:
        game, bot = self.game, self._bot
        if game.phase != "roll":
            raise InputError("the dice are rolled; type the tiles to shut")
        numbers = read_numbers(text, "the dice") if text else []
        if self.real_dice:
            if len(numbers) not in (options := self._dice_options()):
                example = joined(([1, 2] * options[-1])[: options[-1]], " ")
                raise InputError(f"type what each die shows, not the total, as in {example}")
            before = game.copy()
            game.roll(faces=numbers)
            self._before_typed_roll = before
        elif bot is not None:
            if numbers:
                raise InputError("the bot chooses its own dice; press Enter")
            bot.play(game)
        elif len(numbers) > 1:
            raise InputError("press Enter to roll first; to type in your own dice, play with --real-dice")
        else:
            game.roll(*numbers)

    def _shut(self, text: str) -> None:
        if self.game.phase != "shut":
            raise InputError("roll first")
        moves = self.game.legal_moves()
        if not text and len(moves) > 1:
            example = move_text(self.game.rules, moves[-1]).replace("back ", "b").replace("+", " ")
            raise InputError(f"type the tiles to shut, as in {example}, or hint")
        self.game.shut(read_tiles(text, "the tiles", self.game.rules) if text else moves[0])

    def _hint(self) -> None:
        judge = self.judge()
        measure, show = (
            ("Equity" if len(self.seats) == 2 else "Share", percent)
            if isinstance(judge, stb.MatchSolver)
            else ("Expected score", number)
        )
        print_ranking(
            self.game.rules, judge.hint(self.game), show, "Choice" if self._bot is None else "The bot's choice", measure
        )
