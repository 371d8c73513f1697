"""Rank every legal choice in a position: which tiles to shut or, without --roll, how many dice to roll."""

import argparse

import shutthebox as stb
from shutthebox._options import RULE_OPTIONS
from shutthebox.cli.data import print_json, question_data
from shutthebox.cli.goal import SCORE, add_goal_options, goal_from
from shutthebox.cli.layout import print_fields, print_heading, print_ranking, say_indented
from shutthebox.cli.options import Words, add_rule_options, add_run_options, rules_from, threads_from
from shutthebox.cli.reading import InputError, Roll, read_roll, read_tiles
from shutthebox.cli.rolls import check_rollable, dice_that_show, faces_from, roll_text

SUMMARY = "every legal choice in a position, the best first"

# Under these options, the value of the open tiles does not depend on which other tiles the game started with.
_BLIND_TO_SHUT_TILES = (
    "tiles",
    "scoring",
    "one_die",
    "one_die_forced",
    "dice",
    "sides",
    "moves",
    "max_tiles",
    "losing_totals",
    "answers",
    "points",
)
# The boxes of 16 tiles. With more, the reason takes many times as long as the ranking.
_MOST_BOXES_EXPLAINED = 2**16


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("position")
    group.add_argument(
        "--open", metavar="TILES", action=Words, help="the open tiles, as in 1,2,5 or 1-6 (default: all)"
    )
    group.add_argument("--roll", metavar="ROLL", action=Words, help="the total, as in 8, or each die, as in 3,5")
    add_run_options(parser)
    add_goal_options(parser)
    add_rule_options(parser)


def run(arguments: argparse.Namespace) -> None:
    rules, goal, threads = rules_from(arguments), goal_from(arguments), threads_from(arguments)
    open_tiles = list(rules.tiles) if arguments.open is None else read_tiles(arguments.open, "--open", rules)
    score = rules.score(open_tiles)
    roll = None if arguments.roll is None else _roll_from(arguments.roll, rules, open_tiles)

    solver = goal.solve(_smallest_rules(rules, open_tiles), threads)
    choices = solver.rank_dice(open_tiles) if roll is None else solver.rank_moves(open_tiles, roll)
    # The advisor plays for the score, so its reasons fit no other goal.
    is_explained = goal == SCORE and len(choices) > 1 and solver.rules.box_count <= _MOST_BOXES_EXPLAINED
    sentence = _why(solver.rules, open_tiles, roll, threads) if is_explained else None

    if arguments.json:
        position = {"open": open_tiles, "roll": roll, "score": score, "blocked": bool(open_tiles) and not choices}
        print_json(question_data(rules, goal) | position | {"choices": stb.to_data(choices), "sentence": sentence})
        return
    print_fields([("Box", rules.render(open_tiles)), *([] if roll is None else [("Roll", roll_text(roll))])])
    if choices:
        print_heading(f"{rules.describe_action(choices[0].action).capitalize()} for the {goal.aim}")
        print_ranking(rules, choices, goal.show, "Choice", goal.measure.capitalize())
        if sentence is not None:
            say_indented(sentence)
    elif open_tiles:
        print_heading(f"Blocked: the turn ends with a score of {score:,}.")
    else:
        print_heading("The box is shut: the turn ends with a score of 0.")


def _why(rules: stb.Rules, open_tiles: list[int], roll: Roll | None, threads: int | None) -> str:
    """Why the best choice is better than the next."""
    position = stb.Position(rules, open=open_tiles)
    if roll is not None:
        options = position.dice_options()
        # Any dice that show a total will do, since they have the same answers.
        dice = dice_that_show(roll, rules, options)[-1:] if isinstance(roll, int) else options
        position = position.roll(faces_from(roll, rules, dice))
    return stb.Advisor(rules, threads=threads).explain(position)[0].sentence


def _roll_from(text: str, rules: stb.Rules, open_tiles: list[int]) -> Roll:
    """A roll that the dice allowed with `open_tiles` can show."""
    roll, options = read_roll(text, "--roll"), list(rules.dice_options(open_tiles))
    if options:
        check_rollable(roll, rules, options)
    if isinstance(roll, int) and options == [1]:
        roll = (roll,)
    if isinstance(roll, int) and rules.faces_matter and 1 in dice_that_show(roll, rules, options):
        raise InputError(
            f'"{roll}" is ambiguous, as the faces matter here; write "{roll}," for one die, or give each die'
        )
    rules.legal_moves(open_tiles, roll)  # Refuses a bad roll now, and not after a long solve.
    return roll


def _smallest_rules(rules: stb.Rules, open_tiles: list[int]) -> stb.Rules:
    """The rules without the shut tiles, where those play no part: each one left out halves the work."""
    others = (option.name for option in RULE_OPTIONS if option.name not in _BLIND_TO_SHUT_TILES)
    if any(getattr(rules, name) != getattr(stb.Rules(), name) for name in others):
        return rules
    # `replace` would also keep an option that restates the default, and that may name a shut tile.
    kept = {name: getattr(rules, name) for name in _BLIND_TO_SHUT_TILES}
    kept["tiles"] = open_tiles or rules.tiles[:1]
    kept["points"] = {tile: points for tile, points in (rules.points or {}).items() if tile in kept["tiles"]}
    return stb.Rules(**kept)
