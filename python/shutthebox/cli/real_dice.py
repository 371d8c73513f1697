"""Real dice, whose rolls people type in."""

from collections.abc import Sequence

import shutthebox as stb
from shutthebox.cli.reading import InputError, Roll
from shutthebox.cli.rolls import dice_that_show, faces_from
from shutthebox.cli.text import dice_text, joined


def note_dice(game: stb.Game, *, are_real: bool) -> None:
    """Notes in the game whether its rolls are typed in or come from its seed."""
    game.meta["dice"] = "real" if are_real else "seed"


def has_real_dice(game: stb.Game) -> bool:
    """Whether the game notes that its rolls are typed in."""
    return game.meta.get("dice") == "real"


class RealDice:
    """Asks for rolls. A total such as 5 takes a second question, if one die or several can show that total.

    The `options` of each method are the numbers of dice that the mover may roll.
    """

    def __init__(self) -> None:
        self.unclear_total: int | None = None
        """The total, while the second question waits for its answer."""
        self.faces_are_made_up = False
        """Whether the last roll was typed as a total."""

    def prompt(self, rules: stb.Rules, options: Sequence[int]) -> str:
        dice = dice_text(*options)
        if self.unclear_total is not None:
            return f"is that {self.unclear_total} from {dice}? Type {joined(options, ' or ')}"
        if max(options) == 1:
            return f"roll {dice} and type its face"
        return f"roll {dice} and type {'each face' if rules.faces_matter else 'the total'}"

    def roll(self, game: stb.Game, typed: Roll | None, options: Sequence[int]) -> None:
        """Takes the answer to the prompt, and makes the roll in `game` once the number of dice is known."""
        rules = game.rules
        if self.unclear_total is not None and not isinstance(typed, tuple):
            if typed is None or typed not in options:
                raise InputError(f"type how many dice showed the {self.unclear_total}, or each face, or undo")
            typed, options = self.unclear_total, [typed]
        if typed is None:
            or_total = "" if rules.faces_matter else "the total or "
            raise InputError(f"roll {dice_text(*options)}, then type {or_total}what each die shows")
        if isinstance(typed, int) and len(dice_that_show(typed, rules, options)) > 1:
            self.unclear_total = typed
            return
        game.roll(faces=faces_from(typed, rules, options))
        self.unclear_total = None
        self.faces_are_made_up = isinstance(typed, int)
