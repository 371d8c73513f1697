"""What a game asks at its prompts, and the help on what may be typed there."""

import shutthebox as stb
from shutthebox.cli.layout import Row, print_table
from shutthebox.cli.real_dice import has_real_dice
from shutthebox.cli.text import move_text

_MOVES_IN_PROMPT = 6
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


def move_prompt(game: stb.Game) -> str:
    """Offers the first few moves."""
    moves = [move_text(game.rules, move) for move in game.legal_moves()]
    listed = " or ".join(moves[:_MOVES_IN_PROMPT])
    if len(moves) > _MOVES_IN_PROMPT:
        return f"shut {listed} (m lists all {len(moves)})"
    return f"shut {listed} (Enter)" if len(moves) == 1 else f"shut {listed}"


def seeded_roll_prompt(game: stb.Game) -> str:
    """Offers the numbers of dice."""
    options = game.dice_options()
    return f"Enter rolls {options[-1]} dice, 1 rolls one" if len(options) > 1 else "Enter rolls"


def print_choices(game: stb.Game) -> None:
    """Lists every choice, unranked."""
    print_table([Row([game.rules.describe_action(action)]) for action in game.actions()], "<")


def print_help(game: stb.Game) -> None:
    """Lists what may be typed in this game."""
    roll_help = _FACES_HELP if game.rules.faces_matter else _TOTAL_OR_FACES_HELP
    dice_help = (roll_help, *_REAL_DICE_HELP) if has_real_dice(game) else _SEEDED_DICE_HELP
    back_row_help = _BACK_ROW_HELP if game.rules.back_row else ()
    print_table([Row(cells) for cells in dice_help + back_row_help + _HELP], "<<")
