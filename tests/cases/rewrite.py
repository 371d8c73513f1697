"""Rewrites the cases in this folder with the Python package's answers. It writes nothing in tests/fixtures."""

import json
import re
import sys
from itertools import count, product
from pathlib import Path
from urllib.parse import quote

import shutthebox as stb

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "python"))

from test_cases import Runner, compact, joined  # noqa: E402

FORMATS = ("solo", "rounds 2 2 1", "duel")
# Those of games.txt. variants.txt has those that follow them, and own_rules.txt those that are tables.
FIRST_PRESETS = stb.PRESETS[: stb.PRESETS.index("three_hundred") + 1]
TABLE_PRESETS = tuple(name for name in stb.PRESETS if stb.Rules.preset(name).answers)
# advice.txt has the expert.
FIRST_BOTS = stb.BOTS[: stb.BOTS.index("expert")]
TO_THE_END = "play 999"
VERSION = 3
NEWER = (f'"version":{VERSION}', f'"version":{VERSION + 1}', "newer_version", f"version {VERSION + 1}")
BOM = "\ufeff"
MORE_RULES = [
    {"tiles": 10, "one_die_after": [7, 8, 9]},
    {"one_die": "low_total", "one_die_limit": 1},
    {"moves": "faces_or_total", "first_tile": 1},
    {"tiles": 6, "back_row": "same"},
    {"tiles": 5, "back_row": "reversed", "scoring": "count", "front_weight": 3},
]
REFUSED_RULES = [
    ({"front_weight": 2}, "front_weight"),
    ({"back_row": "sideways"}, "sideways"),
    ({"tiles": 13, "back_row": "same"}, "back_row"),
    ({"back_row": "same", "moves": "face_or_sum"}, "back_row"),
    ({"back_row": "same", "dice": 3}, "back_row"),
    ({"one_die": "never", "one_die_after": [9]}, "one_die_after"),
    ({"one_die_limit": 3}, "one_die_limit"),
    ({"first_tile": 10}, "first_tile"),
]
# Each is a format and then its options.
MORE_FORMATS = [
    ("rounds 50 2 1", "limit 45"),
    ("rounds 2 3 0", "limit 1000"),
    ("rounds 50 4 0", "limit 45", "knockout true"),
    ("rounds 50 8 1", "limit 30", "knockout true", "rotate true"),
    ("rounds 4 3 0", "rotate true"),
    *(("duel", f"players {players}") for players in range(3, 9)),
]
SOLVED_FORMATS = [
    *((f"rounds 1 {players} {players % 2}",) for players in range(3, 9)),
    ("rounds 2 3 0",),
    ("rounds 4 2 0", "limit 12"),
    ("rounds 3 2 1", "rotate true"),
    ("rounds 3 3 0", "limit 10", "knockout true"),
]


class Script(Runner):
    """Runs commands and keeps them as lines. An answer that is given is checked, and any other is recorded."""

    def __init__(self):
        super().__init__()
        self.lines = []

    def do(self, *commands):
        answer = ""
        for command in commands:
            answer = self.answer(command)
            self.lines.append(f"{command} => {answer}" if answer else command)
        return answer

    def expect(self, command, answer):
        self.lines.append(f"{command} => {answer}")
        self.check(self.lines[-1])

    def refuse(self, command, code, words):
        self.expect(command, f"! {code} {words}")

    def explain(self, command, code, words, reason, **details):
        self.refuse(command, code, words)
        self.expect("reason", f"{reason} {compact(details)}")

    def write(self, value):
        """With small floats as the core spells them, since C and Rust compare the text."""
        text = re.sub(r"(\d)\.?(\d*)e-05", r"0.0000\1\2", super().write(value))
        return re.sub(r"(?<=\d)e-0(?=\d)", "e-", text)

    def hand(self, text):
        self.do("text " + quote(text, safe='{}[]":,'))

    def title(self, words):
        self.lines += ["", f"# {words}"]


def transcript(script, levels, seed):
    start = f"new {seed * 0x9E3779B97F4A7C15 % 2**64} {seed % 3}"
    script.do("bots " + " ".join(levels), start, TO_THE_END)
    assert script.game.is_over
    history, state, end = script.do("history"), script.do("state"), script.game.to_json()
    script.do(start, f"play {len(json.loads(end)['history']) // 2}", "save game")
    assert not script.game.is_over
    script.do("load game", TO_THE_END)
    assert script.answer("history") == history
    script.expect("state", state)
    script.expect("save game", end)


def games(script):
    seeds = count()
    for preset, form in product(FIRST_PRESETS, FORMATS):
        script.title(f"{preset}, {form}")
        script.do(f"preset {preset}", f"format {form}")
        for level in FIRST_BOTS:
            if level not in ("hard", "perfect") or len(script.rules.tiles) <= 12:
                if level == "perfect" and form != "solo" and not stb.MatchSolver.supports(script.rules, script.format):
                    script.refuse("bots perfect easy", "too_large", "expert")
                else:
                    transcript(script, [level, "easy"][: script.format.players], next(seeds))
    script.title("Other tables")
    script.do("preset classic", "format rounds")
    transcript(script, ["hard", "perfect"], next(seeds))
    script.do("format rounds 3 4 0")
    transcript(script, ["easy", "greedy", "medium", "hard"], next(seeds))


def hints(script):
    for preset, form in [*product(("classic", "jackpot", "tile_count", "odds"), FORMATS), ("digits", "solo")]:
        script.title(f"{preset}, {form}")
        script.do(f"preset {preset}", f"format {form}", "bots hard hard", "new 7 0")
        goals = ["score", "shut", "target 3"] if form == "solo" else ["match"]
        while not script.game.is_over and len(script.game.history) < (12 if form == "solo" else 4):
            script.do(*(f"hint {goal}" for goal in goals), "play 1")


def analyses(script):
    for preset, form in product(("classic", "jackpot", "tile_count", "three_down", "unlucky_seven"), FORMATS):
        script.title(f"{preset}, {form}")
        script.do(f"preset {preset}", f"format {form}")
        for levels in (["easy", "hard"], ["medium", "perfect"]):
            script.do("bots " + " ".join(levels[: script.format.players]), "evaluate")
            script.do(f"simulate {2**64 - 1} {2**40} {5000 if form == 'solo' else 200}")
    for preset in ("classic", "jackpot", "odds"):
        script.title(f"{preset}, by each objective")
        script.do(f"preset {preset}", "format solo")
        for level in ("easy", "hard"):
            script.do(f"bots {level}", "judge 0 score", "judge 12 shut", "judge 2 target 9")


def errors(script):
    script.refuse("preset clasic", "invalid_rules", "clasic")
    script.refuse("format rounds 51 2 1", "invalid_format", "rounds")
    script.refuse("format rounds 5 9 1", "invalid_format", "players")
    script.refuse("bots genius", "invalid_argument", "genius")
    script.refuse("cancel", "cancelled", "progress")
    script.refuse("weigh 0.3", "strategy_failed", "probabilities add up to")
    script.do("bots greedy")
    script.refuse("simulate 1 0 0", "invalid_argument", "at least one game")
    script.title("Before a roll")
    before = script.do("new 7 0", "save game")
    script.refuse("shut 8", "wrong_phase", "roll")
    script.refuse("undo", "wrong_phase", "undo")
    script.refuse("roll 1", "invalid_roll", "one die is allowed once")
    script.refuse("faces 7 1", "invalid_roll", "7")
    script.refuse("record 1", "invalid_argument", "seat")
    script.expect("save game", before)
    script.title("After a roll, which docs/saves.md gives")
    before = script.do("roll 2", "save game")
    script.expect("history", "r4+4")
    script.refuse("roll 2", "wrong_phase", "shut")
    script.refuse("shut 1 2", "illegal_move", "8")
    script.refuse("shut 25", "invalid_tiles", "25")
    script.do("preset full_house")
    script.refuse("hint score", "invalid_position", "rules")
    script.do("shut 3 5", "undo")
    script.expect("save game", before)
    script.title("After the end")
    script.do("shut 8", "faces 1 1", "shut 2", "faces 1 1")
    script.expect("history", "r4+4 s8 R1+1 s2 R1+1 e35")
    script.refuse("roll 2", "wrong_phase", "over")


def backwards(value):
    if isinstance(value, dict):
        return {key: backwards(value[key]) for key in reversed(value)}
    return list(map(backwards, value)) if isinstance(value, list) else value


def handed_over(script, what, damage):
    text = script.do(f"save {what}")
    pretty, load = json.dumps(json.loads(text), indent=2), f"load {what}"
    blank = {"game": "new 0 0", "rules": "preset odds", "records": "load records"}[what]
    windows = BOM + pretty.replace("\n", "\r\n") + "\r\n"
    for variant in (BOM + text, pretty, windows, json.dumps(backwards(json.loads(text))), text):
        # What is loaded must replace something else, or a load that did nothing would pass.
        script.hand(stb.Records().to_json())
        script.do(blank)
        script.hand(variant)
        script.do(*([f"pad {8 << 20}"] if variant is text else []), load)
        script.expect(f"save {what}", text)
    script.title(f"Damaged {what}")
    script.do(f"pad {(8 << 20) + 1}")
    script.refuse(load, "too_large", "longer than the limit")
    code = "invalid_rules" if what == "rules" else "invalid_save"
    misspelt = pretty.replace('"scoring"', '"scorring"', 1)
    line = misspelt[: misspelt.index("scorring")].count("\n") + 1
    damaged = [
        (text[:40], code, "line 1 column 40: the text is cut short"),
        (misspelt, code, f"at line {line} column"),
        (misspelt, code, "scorring"),
        (text.replace('"high_shut"', '"hihg_shut"'), code, "hihg_shut"),
        (text + "}", code, "trailing characters"),
        ("[]", code, "not a JSON object"),
        ('{"a":' + "[" * 16 + "]" * 16 + "}", "too_large", "nested deeper"),
        *((text.replace(old, new, 1), *error) for old, new, *error in damage),
    ]
    for variant, *error in damaged:
        script.hand(variant)
        script.refuse(load, *error)
    script.expect(f"save {what}", text)


def files(script):
    script.title("A game")
    script.do("format duel", "new 7 0", "note name Zo%C3%AB%20%F0%9F%8E%B2%22%5C%0A", "roll 2", "shut 8", "faces 2 5")
    edits = [
        ('"shut":[8]', '"shut":[7]', "invalid_save", "history[1]"),
        ("[4,4]", "[6,2]", "invalid_save", "history[0]: the seed rolls"),
        ("[2,5]", "[2,7]", "invalid_save", "history[2]"),
        ('"seed":"7"', f'"seed":"{2**64}"', "invalid_save", "the seed"),
        ('"name":', '"na\\u0000me":', "invalid_save", "NUL"),
        ('"game"', '"records"', "invalid_save", 'holds "records"'),
    ]
    handed_over(script, "game", [NEWER, *edits])
    script.title("Rules")
    script.do("preset unlucky_seven")
    handed_over(script, "rules", [('"dice":2', '"dice":5', "invalid_rules", "dice")])
    script.title("Records")
    script.do("preset classic", "format solo", "bots easy")
    script.expect("best", "-")
    for seed in range(5):
        script.do(f"new {seed} 0", TO_THE_END, "record 0", "best")
    script.do("format duel", "bots easy hard", "new 1 0", TO_THE_END, "record 1", "best", "file records.json", "merge")
    handed_over(script, "records", [NEWER, ('"score":', '"score":-', "invalid_save", "line 1 column")])
    script.hand('{"shutthebox":"records","version":1,"records":[{"rules":{},"format":"solo","score":1,"open":[9]}]}')
    script.refuse("load records", "invalid_save", "records[0]")


def load_rules(script, **rules):
    script.hand(compact(rules))
    script.do("load rules")


def under_the_rules(script, seeds):
    script.do("describe", "save rules", "format solo")
    for level in ("greedy", "medium", "hard"):
        transcript(script, [level], next(seeds))
    script.do("evaluate", "judge 2 shut", "simulate 5 0 500", "bots easy", "new 7 0")
    for _ in range(4):
        script.do("hint score", "hint shut", "play 1")
    for form in FORMATS[1:]:
        script.do(f"format {form}")
        transcript(script, ["hard", "easy"], next(seeds))


def more_rules(script, seeds):
    script.title("Descriptions")
    for preset in FIRST_PRESETS:
        script.do(f"preset {preset}", "describe")
    for preset in (name for name in stb.PRESETS if name not in FIRST_PRESETS + TABLE_PRESETS):
        script.title(preset)
        script.do(f"preset {preset}")
        under_the_rules(script, seeds)
    for rules in MORE_RULES:
        script.title(", ".join(rules))
        load_rules(script, **rules)
        under_the_rules(script, seeds)
    script.title("A back tile is hidden until the one in front of it is shut")
    script.do("preset double_shutter", "format solo", "new 7 0", "faces 4 5")
    script.refuse("shut 21", "illegal_move", "back 9")
    script.do("shut 9", "faces 4 6", "shut 1 21", "history", "state")
    script.title("The first move must include a tile")
    script.do("preset two_to_go", "new 7 0", "faces 4 5")
    script.refuse("shut 9", "illegal_move", "must include tile 2")
    script.do("shut 2 7", "faces 4 5", "shut 9", "new 7 0", "faces 2 2")
    script.expect("history", "R2+2 e45")
    script.title("Rules that are refused")
    for rules, words in REFUSED_RULES:
        script.hand(compact(rules))
        script.refuse("load rules", "invalid_rules", words)


def more_formats(script, seeds):
    levels = ["hard", "easy", "medium", "greedy"] * 2
    for form, *options in MORE_FORMATS:
        script.title(", ".join([form, *options]))
        script.do("preset classic", f"format {form}", *(f"option {option}" for option in options))
        transcript(script, levels[: script.format.players], next(seeds))
        script.do("out", "simulate 3 9 100", "shares 3 9 100", "new 7 0")
        while script.format.knockout and not script.game.is_over:
            script.do("play 20", "state", "out")
    for form, *options in SOLVED_FORMATS:
        script.title(", ".join(["Solved: " + form, *options]))
        load_rules(script, tiles=5)
        script.do(f"format {form}", *(f"option {option}" for option in options))
        transcript(script, ["perfect", *levels][: script.format.players], next(seeds))
        script.do("evaluate", "shares evaluated", "new 7 0")
        for _ in range(3):
            script.do("shares solved", "hint match", "play 3")
    script.title("Rounds that repeat, which only native code copies")
    script.do("format rounds 50 2 0", "option limit 4", "new 7 0", "shares solved", "hint match")
    script.title("Formats that are refused")
    script.do("preset classic", "format rounds")
    script.refuse("option knockout true", "invalid_format", "knockout needs a limit")
    script.refuse("option limit 1000000001", "invalid_format", "limit")
    script.do("format duel")
    script.refuse("option players 1", "invalid_format", "two or more players")
    script.refuse("option players 9", "invalid_format", "players")
    script.refuse("option limit 45", "invalid_format", "duel has no option limit")


def later_files(script):
    script.title("A game with two rows and a limit")
    script.do("preset double_shutter", "format rounds 9 3 0", "option limit 45", "option knockout true")
    script.do("new 7 0", "faces 4 6", "shut 1 21", "record 0")
    damage = [
        NEWER,
        ('"limit":45', '"limit":0', "invalid_save", "limit"),
        ('"limit":45,', "", "invalid_save", "knockout needs a limit"),
        ('"reversed"', '"same"', "invalid_save", "history[1]"),
    ]
    refuse_each(script, "game", damage)
    script.title("Records with two rows")
    script.do("format solo", "bots easy", "new 1 0", TO_THE_END, "record 0", "best")
    refuse_each(script, "records", [NEWER, ('"front_weight":2', '"front_weight":10', "invalid_save", "front_weight")])


def refuse_each(script, what, damage):
    text = script.do(f"save {what}")
    assert json.loads(text)["version"] == VERSION
    for old, new, *error in damage:
        script.hand(text.replace(old, new, 1))
        script.refuse(f"load {what}", *error)
    script.hand(text)
    script.do(f"load {what}")
    script.expect(f"save {what}", text)


def variants(script):
    seeds = count(1000)
    more_formats(script, seeds)
    later_files(script)
    more_rules(script, seeds)


def set_up(script, rules, form, *options):
    script.title(", ".join([rules if isinstance(rules, str) else " ".join(rules), form, *options]))
    if isinstance(rules, str):
        script.do(f"preset {rules}")
    else:
        load_rules(script, **rules)
    script.do(f"format {form}", *(f"option {option}" for option in options))
    script.do("bots " + " ".join((["easy", "medium", "greedy"] * 3)[: script.format.players]))


def positions(script):
    tables = [
        ("classic", "solo"),
        ("jackpot", "rounds 2 2 1"),
        ("odds", "duel"),
        ("two_to_go", "rounds 2 3 0", "rotate true"),
        ("double_shutter", "rounds 9 3 0", "limit 150", "knockout true"),
        ("three_hundred", "solo"),
        (MORE_RULES[0], "duel", "players 4"),
        (MORE_RULES[1], "rounds 9 2 0", "limit 45"),
        (MORE_RULES[2], "rounds 50 4 0", "limit 45", "knockout true", "rotate true"),
        (MORE_RULES[3], "duel"),
    ]
    for seed, table in enumerate(tables, start=2):
        set_up(script, *table)
        form = script.do("data format")
        script.do("format rounds 7 5 0")
        script.hand(form)
        script.do("load format")
        script.expect("data format", form)
        script.do(f"new {seed} 0", "play 1", "data actions")
        texts = [script.do("data position")]
        while script.format.knockout and not script.game.is_over and not any(script.game.knocked_out):
            script.do("play 10")
        texts += [script.do("play 5", "save position"), script.do(TO_THE_END, "data position")]
        script.do("data actions", "new 0 0")
        for text in texts[seed % 2 :]:
            script.hand(text)
            script.do("load position")
            script.expect("save position", text)


def results(script):
    for rules in ("classic", "jackpot", {"tiles": 4, "back_row": "reversed", "front_weight": 2, "first_tile": 2}):
        set_up(script, rules, "solo")
        script.do("data evaluate", f"data simulate {2**64 - 1} {2**40} 300", "data simulate 1 0 1")
        script.do("new 7 0", "data history", "data hint score", "faces 2 4")
        script.do("data hint score", "data hint shut", "data hint target 9", "play 3", "data review score")
        script.do(TO_THE_END, "data history", "data hint score")
    for form in [("rounds 2 2 1",), ("duel",), ("rounds 3 3 0", "limit 10", "knockout true")]:
        set_up(script, {"tiles": 5}, *form)
        script.do("data evaluate", "data simulate 3 9 100", "data simulate 3 9 1")
        script.do("new 4 0", "play 1", "data hint match", TO_THE_END)
        script.do("data history", "data review match", *(["data review score"] if form == ("duel",) else []))


def shut(script, *tiles):
    """Gives the command, after the text. Only data can hold every wrong list of tiles in every language."""
    script.hand(compact({"kind": "shut", "tiles": tiles}))
    return "apply"


def refused_moves(script):
    script.title("Actions as data")
    script.do("preset classic", "format solo", "new 7 0")
    script.explain(shut(script, 8), "wrong_phase", "roll first", "roll_first")
    script.explain("undo", "wrong_phase", "undo", "nothing_to_undo")
    script.explain("roll 1", "invalid_roll", "one die", "one_die_not_allowed", open=list(range(1, 10)))
    script.explain("roll 3", "invalid_roll", "not 3", "wrong_number_of_dice", dice=3)
    script.explain("faces 7 1", "invalid_roll", "7", "no_such_face", face=7)
    script.hand('{"kind":"roll","dice":300}')
    script.explain("apply", "invalid_roll", "300", "wrong_number_of_dice", dice=300)
    for text, field in (
        ('{"kind":"jump","dice":2}', "kind"),
        ('{"kind":"roll"}', "dice"),
        ('{"kind":"shut"}', "tiles"),
        ('{"kind":"shut","dice":2,"tiles":[8]}', "dice"),
    ):
        script.hand(text)
        script.explain("apply", "invalid_argument", "an action has the kind", "damaged_field", field=field)
    script.hand('{"kind":"roll","dize":2}')
    script.explain("apply", "invalid_argument", "dize", "unreadable", line=1, column=21)
    script.hand('{"kind":"roll","dice":2}')
    script.do("apply")
    script.explain("apply", "wrong_phase", "answered", "answer_first", roll=8)
    script.explain("shut 1 2", "illegal_move", "add up to 3", "wrong_sum", tiles=[1, 2], sum=3, roll=8)
    script.explain(shut(script, 7), "illegal_move", "tile 7", "wrong_sum", tiles=[7], sum=7, roll=8)
    script.explain(shut(script), "illegal_move", "at least one", "no_tiles", roll=8)
    script.explain(shut(script, 4, 4), "invalid_tiles", "twice", "repeated_tile", tile=4)
    script.explain("shut 10", "invalid_tiles", "not in this box", "no_such_tile", tile=10)
    script.explain(shut(script, -1), "invalid_tiles", "-1", "no_such_tile", tile=-1)
    script.do(shut(script, 5, 3), "faces 4 4")
    script.explain("shut 3 5", "illegal_move", "already shut", "already_shut", tile=3)
    script.do("shut 8", "faces 1 1", "shut 2", "faces 1 1")
    script.expect("history", "r4+4 s3+5 R4+4 s8 R1+1 s2 R1+1 e27")
    script.explain("roll 2", "wrong_phase", "over", "game_over")
    script.title("Moves that other rules refuse")
    roll = {"faces": [4, 5], "roll": 9}
    for rules, tiles, words, reason, details in [
        ({"back_row": "reversed"}, "21", "back 9", "hidden_tile", {"tile": 21}),
        ({"max_tiles": 2}, "2 3 4", "at most 2", "too_many_tiles", {"tiles": [2, 3, 4], "most": 2}),
        ({"first_tile": 2}, "9", "tile 2", "first_tile_missing", {"tile": 2}),
        ({"moves": "face_or_sum"}, "4 5", "one tile", "not_face_or_sum", {"tiles": [4, 5], **roll}),
        ({"moves": "faces_or_total"}, "3 6", "9", "not_faces_or_total", {"tiles": [3, 6], **roll}),
        ({"answers": {"4+5": [1, [4, 5]]}}, "9", "exactly 4+5", "not_an_answer", {"tiles": [9], **roll}),
    ]:
        load_rules(script, **rules)
        script.do("new 7 0", "faces 4 5")
        script.explain(f"shut {tiles}", "illegal_move", words, reason, **details)
    load_rules(script, tiles=3, one_die_forced=True)
    script.do("new 7 0")
    script.explain("roll 2", "invalid_roll", "forced", "one_die_forced", open=[1, 2, 3])


def refused_settings(script):
    script.title("Rules and formats that are refused")
    out_of_range = "option_out_of_range"
    script.explain("preset clasic", "invalid_rules", "clasic", "unknown_name", given="clasic")
    script.explain("bots genius", "invalid_argument", "genius", "unknown_name", given="genius")
    script.explain(
        "format rounds 51 2 1", "invalid_format", "51", out_of_range, option="count", value=51, least=1, most=50
    )
    script.explain("cancel", "cancelled", "progress", "-")
    script.hand('{"dice":5}')
    script.explain("load rules", "invalid_rules", "dice", out_of_range, option="dice", value=5, least=1, most=4)
    script.hand('{"front_weight":2}')
    script.explain("load rules", "invalid_rules", "back_row", "option_conflict", option="front_weight")
    script.hand('{"answers":{"7+1":[8]}}')
    script.explain("load rules", "invalid_rules", "roll [7, 1]", "option_conflict", option="answers")
    script.hand('{"kind":"rounds","handicap":[5]}')
    script.explain("load format", "invalid_format", "2 seats", "option_conflict", option="handicap")
    script.hand('{"kind":"duel","players":1}')
    script.explain("load format", "invalid_format", "two", out_of_range, option="players", value=1, least=2, most=8)
    script.hand('{"kind":"rounds","knockout":true}')
    script.explain("load format", "invalid_format", "limit", "option_conflict", option="knockout")
    script.hand('{"kind":"rounds",\n"cuont":3}')
    script.explain("load format", "invalid_format", "cuont", "unreadable", line=2, column=7)
    script.hand('{"kind":"duel"}')
    script.do("load format", "preset twenty")
    script.expect("data format", '{"kind":"duel","players":2}')
    script.explain("bots perfect easy", "too_large", "expert", "not_solved")


def damaged_positions(script):
    script.title("A position needs only what does not follow from the rest")
    script.do("preset odds", "format duel", "new 7 0", "faces 4 4")
    text = script.do("save position")
    whole = json.loads(text)
    needed = {
        name: whole[name] for name in ("rules", "format", "player", "round", "boxes", "scores", "finished", "faces")
    }
    for variant in (
        compact(needed),
        BOM + json.dumps(backwards(whole) | {"layout": None, "numbers": None, "actions": None}, indent=1),
        text,
    ):
        script.do("new 0 0")
        script.hand(variant)
        script.do(*([f"pad {8 << 20}"] if variant is text else []), "load position")
        script.expect("save position", text)
    script.title("Damaged and oversized positions")
    load, invalid = "load position", "invalid_position"
    script.do(f"pad {(8 << 20) + 1}")
    script.explain(load, "too_large", "longer than the limit", "too_long", most=8 << 20)
    script.hand('{"boxes":' + "[" * 16 + "]" * 16 + "}")
    script.explain(load, "too_large", "nested deeper", "too_deep", most=16)
    script.hand("[]")
    script.explain(load, invalid, "not a JSON object", "not_json")
    script.hand(text[:40])
    script.explain(load, invalid, "line 1 column 40: the text is cut short", "cut_short", line=1, column=40)
    for damage, column, words in [
        ('"seed":"7"', 6, "seed"),
        ('"player":"0"', 12, "string"),
        ('"open":[1,25]', 13, "25"),
    ]:
        script.hand("{\n" + damage + ",\n}")
        script.explain(load, invalid, words, "unreadable", line=2, column=column)
    wrong = {"phase": "roll", "open": [1], "winners": [0], "layout": [[1]], "numbers": [], "actions": []}
    for field, value in wrong.items():
        script.hand(compact(needed | {field: value}))
        script.explain(load, invalid, f"{field} does not follow", "damaged_field", field=field)
    for field, value, words in [
        ("player", 2, "2"),
        ("scores", [0] * 300, "scores"),
        ("finished", [True, False], "finished"),
    ]:
        script.hand(compact(needed | {field: value}))
        script.explain(load, invalid, words, "contradictory")
    script.hand(compact(needed | {"boxes": [[1, 2], [1]]}))
    script.explain(load, invalid, "tile 2 is not in this box", "no_such_tile", tile=2)
    script.expect("save position", text)


def damaged_files(script):
    script.title("Damaged saves and records")
    text = script.do("preset classic", "format solo", "new 7 0", "roll 2", "shut 8", "save game")
    script.explain("load records", "invalid_save", "game", "wrong_document", expected="records", found="game")
    script.hand(text.replace(*NEWER[:2]))
    script.explain("load game", *NEWER[2:], "newer_version", version=VERSION + 1, newest=VERSION)
    script.hand(text.replace('"seed":"7"', '"seed":"x"'))
    script.explain("load game", "invalid_save", "the seed", "damaged_field", field="seed")
    script.hand(text.replace('"shut":[8]', '"shut":[7]'))
    script.explain("load game", "invalid_save", "history[1]", "damaged_step", step=1)
    script.hand('{"shutthebox":"records","version":1,"records":[{"rules":{},"format":"solo","score":1,"open":[9]}]}')
    script.explain("load records", "invalid_save", "records[0]", "damaged_record", record=0)


def data(script):
    script.expect("reason", "- {}")
    for write in (positions, results, refused_moves, refused_settings, damaged_positions, damaged_files):
        write(script)


def to_the_limit(script):
    script.title("With a limit and no count, play goes on to the limit")
    script.do("preset classic", "format rounds", "option shut_wins false", "option limit 100")
    assert json.loads(script.do("data format"))["count"] is None
    transcript(script, ["hard", "hard"], 1)
    assert script.game.round > 5 and max(script.game.scores) >= 100
    script.do("simulate 3 9 100", "shares 3 9 100")
    script.title("A count that was given stays")
    script.do("format rounds 5 2 0", "option limit 100")
    transcript(script, ["hard", "hard"], 1)
    assert script.game.round == 5 and max(script.game.scores) < 100
    script.title("Perfect play where the limit is above the worst score")
    load_rules(script, tiles=3, scoring="count")
    script.do("format rounds 3 3 1", "option limit 4", "bots easy easy perfect", "shares evaluated", "shares 1 0 2000")


def earlier_versions(script):
    """Each save is written out here, as its release wrote it or took it."""
    history = [{"roll": [4, 4]}, {"shut": [8]}]
    for version, form in [(1, {"count": 3}), (2, {"count": 9, "limit": 45}), (2, {"limit": 100})]:
        script.title(f"A save of version {version} opens, and is written as the newest")
        save = {"shutthebox": "game", "version": version, "rules": {}, "format": {"kind": "rounds", **form}}
        script.hand(compact(save | {"seed": "7", "index": 0, "history": history}))
        script.do("load game")
        script.expect("history", "r4+4 s8")
        written = json.loads(script.do("save game"))
        # A count that was left out meant five rounds then, also beside a limit.
        assert (written["version"], written["format"]["count"]) == (VERSION, form.get("count", 5))


def seeded_bots(script):
    script.title("A bot's own seed is mixed with that of each game")
    script.do("preset classic", "format solo")
    histories = set()
    for level, seed in product(("easy", "easy:1", "easy:2"), (7, 8)):
        histories.add(script.do(f"bots {level}", f"new {seed} 0", TO_THE_END, "history"))
    assert len(histories) == 6
    script.do("simulate 1 0 1000", "format rounds", "bots easy:1 easy:2", "simulate 1 0 100")


def sums(script):
    for form, players in (("solo", 1), ("rounds 1 3 0", 3)):
        script.title(f"Runs add up unless they overlap or have other bots: {form}")
        whole = script.do("preset tile_count", f"format {form}", "bots" + " easy" * players, "simulate 5 0 300")
        script.expect("sum easy 5 0 100 easy 5 100 200", whole)
        script.expect("sum easy 5 100 200 easy 5 0 100", whole)
        script.do("sum easy 5 0 100 easy 6 0 100")
        script.refuse("sum easy 5 0 100 easy 5 99 100", "invalid_argument", "both have game 99")
        script.refuse("sum easy 5 0 100 greedy 5 100 100", "invalid_argument", "different strategies")


def runs(script):
    for write in (to_the_limit, earlier_versions, seeded_bots, sums):
        write(script)


ADVISED_TABLES = [
    ("classic", "solo"),
    ({"tiles": 5}, "rounds 2 2 1"),
    ("classic", "rounds 5 4 1"),
    ("digits", "rounds 3 2 1"),
    ("classic", "duel", "players 3"),
    ("tile_count", "rounds", "players 4", "limit 12", "knockout true", "rotate true"),
    ({"tiles": 6, "back_row": "reversed"}, "rounds", "players 8", "limit 45"),
]


def advice(script):
    for seed, table in enumerate(ADVISED_TABLES, start=1):
        set_up(script, *table)
        players = script.format.players
        shares = ["shares advised"] if players > 1 else []
        script.expect("exact", "1" if seed <= 2 else "0")
        if script.rules.scoring != "digits":
            script.do("evaluate")
        transcript(script, (["expert", "expert@0.5", "expert@0.25:3", "hard"] * 2)[:players], seed)
        script.do("bots" + " expert@0.5" * players, "simulate 3 9 10", "bots" + " greedy" * players, "new 7 0", *shares)
        for _ in range(3):
            script.do("play 3", "hint advisor", *shares)
        script.do("new 7 0", "play 3", "data explain", "data review advisor")
        script.title("From that position")
        script.do("data from simulate 3 9 20", *([] if script.rules.scoring == "digits" else ["data from evaluate"]))
        end = script.do("restart 8 1", "play 2", "save game", "new 0 0", "load game", TO_THE_END, "state")
        script.do("history", "hint advisor", "load game", TO_THE_END)
        script.expect("state", end)
    script.title("What is refused")
    script.do("preset classic", "format solo", "new 7 0")
    script.refuse("shares advised", "invalid_format", "single player")
    script.refuse("bots expert@1.5", "invalid_argument", "from 0 to 1")
    script.refuse("bots hard@0.5", "invalid_argument", "only the expert")


OWN_RULES = [
    {"answers": {f"{face}+{face}": [2 * face, *([tile] for tile in range(1, 10))] for face in range(1, 7)}},
    {"tiles": 7, "points": {str(tile): tile * tile for tile in range(1, 8)}},
    {"tiles": 8, "moves": "face_or_sum", "max_tiles": 2, "answers": {"1": [[8]], "5+6": [], "6+6": [12, [1, 2]]}},
    {"tiles": 6, "dice": 3, "sides": 3, "first_tile": 2, "answers": {"1+2+3": [5, 7]}, "points": {"6": 50}},
]
BAD_TABLES = [
    ({"answers": {"3+7": [6]}}, "roll [3, 7]: a face must be from 1 to 6"),
    ({"answers": {"1+2+3": [6]}}, "roll [1, 2, 3]: these rules roll 2 dice"),
    ({"answers": {"1+2": [3], "2+1": [1]}}, "roll [2, 1]: that roll is listed twice"),
    ({"answers": {"3+3": [-6]}}, "roll [3, 3]: no tiles add up to -6"),
    ({"answers": {"3+3": [[]]}}, "roll [3, 3]: a move shuts at least one tile"),
    ({"answers": {"3+3": [[3, 3]]}}, "roll [3, 3]: tile 3"),
    ({"answers": {"3+3": ["six"]}}, "a whole number or a list of tiles"),
    ({"answers": {"three": [6]}}, "three"),
    ({"tiles": 24, "answers": {"6+6": [60]}}, "roll [6, 6]: they come to more than 256 moves"),
    ({"back_row": "same", "answers": {"3+3": [6]}}, "one row"),
    ({"points": {"10": 5}}, "tile 10 is not in this box"),
    ({"points": {"9": 0}}, "from 1 to 10000"),
    ({"scoring": "count", "points": {"9": 20}}, "sum scoring"),
]
SHEET_NAMES = {
    "Thai": "jackpot",
    "golf": "classic",
    "Missionary": "tile_count",
    "digital": "digits",
    "Even-Stevens": "evens",
    "Against_all_odds": "odds",
    "The-300": "three_hundred",
}


def own_tables(script, seeds):
    for preset in TABLE_PRESETS:
        script.title(preset)
        script.do(f"preset {preset}")
        under_the_rules(script, seeds)
    for rules in OWN_RULES:
        script.title(", ".join(rules))
        load_rules(script, **rules)
        under_the_rules(script, seeds)
    script.title("A table is written in one way, and decides the moves and the score")
    load_rules(script, answers={"6,5": [], "1+1": [[9], 2, 2]}, points={"9": 20, "1": 1})
    written = json.loads(script.do("save rules"))
    assert (written["answers"], written["points"]) == ({"1+1": [2, [9]], "5+6": []}, {"9": 20})
    script.do("format solo", "new 7 0", "faces 5 6")
    script.expect("history", "R5+6 e56")
    script.do("new 7 0", "faces 1 1", "data position")
    script.refuse("shut 8", "illegal_move", "8 does not answer 1+1")
    script.do("shut 9", "faces 6 5")
    script.expect("history", "R1+1 s9 R6+5 e36")
    script.title("Tables that are refused")
    for rules, words in BAD_TABLES:
        script.hand(compact(rules))
        script.refuse("load rules", "invalid_rules", words)
    script.title("The names on rule sheets")
    for name, preset in SHEET_NAMES.items():
        script.do("preset two_tiles", f"preset {name}")
        script.expect("save rules", stb.Rules.preset(preset).to_json())


def handicaps(script, seeds):
    set_up(script, {"tiles": 5}, "rounds", "limit 12", "handicap [5,0]")
    script.do("data format", "new 7 0")
    script.expect("state", "7 0 roll 0 1 1+2+3+4+5 5+0 - 0")
    script.do("shares solved", "shares advised", "hint match", "shares evaluated", "shares 3 9 100")
    transcript(script, ["perfect", "expert"], next(seeds))
    script.title("Handicaps that are refused")
    script.refuse("option handicap [12,0]", "invalid_format", "below the limit of 12")
    script.refuse("option handicap [-1,0]", "invalid_format", "-1")
    script.refuse("option players 3", "invalid_format", "each of the 3 seats")
    for even in ("[0,0]", "null"):
        script.do("option handicap [0,3]", f"option handicap {even}")
        assert json.loads(script.do("data format"))["handicap"] is None
    script.do("format duel")
    script.refuse("option handicap [5,0]", "invalid_format", "duel has no option handicap")
    set_up(script, OWN_RULES[0], "rounds", "players 3", "limit 30", "knockout true", "handicap [0,20,10]")
    transcript(script, ["hard", "easy", "medium"], next(seeds))


def drawings(script):
    script.title("A box, a position and a game as text")
    script.do("preset classic", "format solo", "new 7 0", "faces 1 3", "shut 1 3", "faces 2 6")
    script.expect("render box", "| . [2] . [4][5][6][7][8][9]|")
    script.expect("render position", "| . [2] . [4][5][6][7][8][9]|Rolled 2+6 = 8|")
    script.expect("render game", "| . [2] . [4][5][6][7][8][9]|Rolled 2+6 = 8|")
    for table in [
        ("full_house", "rounds 2 2 0", "handicap [1000,0]"),
        ("double_shutter", "duel"),
        ("classic", "rounds", "players 3", "limit 30", "knockout true"),
    ]:
        set_up(script, *table)
        script.do("new 7 0", "render game", "play 13", "render box", "render position", "render game")
        script.do(TO_THE_END, "render game")


def kept_games(script):
    for table in [("classic", "solo"), ("digits", "rounds 2 2 1"), ({"tiles": 3}, "duel", "players 3")]:
        set_up(script, *table)
        ends = [script.do(f"new 5 {index}", TO_THE_END, "state") and script.game for index in range(9, 13)]
        scores = joined(score for end in ends for score in end.scores)
        winners = joined(seat in end.winners for end in ends for seat in range(script.format.players))
        script.expect("keep 5 9 4", f"{scores} {winners}")
    script.refuse("keep 5 0 40000000", "too_large", "play them in parts")


def own_files(script):
    script.title("The fixtures under own rules are written back as the same text")
    for name, what in (("own_rules.json", "game"), ("own_records.json", "records")):
        script.do(f"file {name}", f"load {what}")
        script.expect(f"save {what}", script.text)
    script.do("bots hard hard hard", "play 2", "save game", "load game", TO_THE_END, "state", "save game")


def own_rules(script):
    seeds = count(2000)
    own_tables(script, seeds)
    handicaps(script, seeds)
    own_files(script)
    drawings(script)
    kept_games(script)


if __name__ == "__main__":
    for write in (games, hints, analyses, errors, files, variants, data, runs, advice, own_rules):
        script = Script()
        write(script)
        lines = ["# Written by rewrite.py.", *script.lines, ""]
        (HERE / f"{write.__name__}.txt").write_bytes("\n".join(lines).encode())
