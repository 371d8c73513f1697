"""Rewrites the cases in this folder with the Python package's answers. It writes nothing in tests/fixtures."""

import json
import sys
from itertools import count, product
from pathlib import Path
from urllib.parse import quote

import shutthebox as stb

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "python"))

from test_cases import Runner  # noqa: E402

FORMATS = ("solo", "rounds 2 2 1", "duel")
# Those of games.txt. variants.txt has all that follow them.
FIRST_PRESETS = stb.PRESETS[: stb.PRESETS.index("three_hundred") + 1]
TO_THE_END = "play 999"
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
        for level in stb.BOTS:
            if level not in ("hard", "perfect") or len(script.rules.tiles) <= 12:
                if level == "perfect" and form != "solo" and not stb.MatchSolver.supports(script.rules, script.format):
                    script.refuse("bots perfect easy", "too_large", "hard")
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
    newer = ('"version":1', '"version":3', "newer_version", "version 3")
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
    handed_over(script, "game", [newer, *edits])
    script.title("Rules")
    script.do("preset unlucky_seven")
    handed_over(script, "rules", [('"dice":2', '"dice":5', "invalid_rules", "dice")])
    script.title("Records")
    script.do("preset classic", "format solo", "bots easy")
    script.expect("best", "-")
    for seed in range(5):
        script.do(f"new {seed} 0", TO_THE_END, "record 0", "best")
    script.do("format duel", "bots easy hard", "new 1 0", TO_THE_END, "record 1", "best", "file records.json", "merge")
    handed_over(script, "records", [newer, ('"score":', '"score":-', "invalid_save", "line 1 column")])
    script.hand('{"shutthebox":"records","version":1,"records":[{"rules":{},"format":"solo","score":1,"open":[9]}]}')
    script.refuse("load records", "invalid_save", "records[0]")


def load_rules(script, **rules):
    script.hand(json.dumps(rules, separators=(",", ":")))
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
    for preset in stb.PRESETS[len(FIRST_PRESETS) :]:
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
        script.hand(json.dumps(rules, separators=(",", ":")))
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
    script.title("Formats that are refused")
    script.do("preset classic", "format rounds")
    script.refuse("option knockout true", "invalid_format", "knockout needs a limit")
    script.refuse("option limit 1000000001", "invalid_format", "limit")
    script.do("format duel")
    script.refuse("option players 1", "invalid_format", "two or more players")
    script.refuse("option players 9", "invalid_format", "players")
    script.refuse("option limit 45", "invalid_format", "duel has no option limit")


def later_files(script):
    newer = ('"version":2', '"version":3', "newer_version", "version 3")
    script.title("A game of version 2")
    script.do("preset double_shutter", "format rounds 9 3 0", "option limit 45", "option knockout true")
    script.do("new 7 0", "faces 4 6", "shut 1 21", "record 0")
    damage = [
        newer,
        ('"limit":45', '"limit":0', "invalid_save", "limit"),
        ('"limit":45,', "", "invalid_save", "knockout needs a limit"),
        ('"reversed"', '"same"', "invalid_save", "history[1]"),
    ]
    refuse_each(script, "game", damage)
    script.title("Records of version 2")
    script.do("format solo", "bots easy", "new 1 0", TO_THE_END, "record 0", "best")
    refuse_each(script, "records", [newer, ('"front_weight":2', '"front_weight":10', "invalid_save", "front_weight")])


def refuse_each(script, what, damage):
    text = script.do(f"save {what}")
    assert json.loads(text)["version"] == 2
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


if __name__ == "__main__":
    for write in (games, hints, analyses, errors, files, variants):
        script = Script()
        write(script)
        lines = ["# Written by rewrite.py.", *script.lines, ""]
        (HERE / f"{write.__name__}.txt").write_bytes("\n".join(lines).encode())
