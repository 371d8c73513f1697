"""The cases that every language runs. tests/cases/README.md describes their lines."""

import json
import re
import struct
from itertools import chain
from pathlib import Path
from urllib.parse import unquote

import pytest

import shutthebox as stb

TESTS = Path(__file__).resolve().parents[1]
FILES = [*sorted(TESTS.glob("cases/*.txt")), TESTS / "fixtures" / "contents.txt"]


def joined(numbers):
    return "+".join(str(int(number)) for number in numbers) or "-"


def bits(value):
    return struct.pack(">d", value).hex()


def event_word(event):
    if event.kind == "roll":
        return ("R" if event.supplied else "r") + joined(event.faces)
    return f"s{joined(event.tiles)}" if event.kind == "shut" else f"e{event.score}"


def choice_word(choice):
    action = f"r{choice.action.dice}" if choice.action.kind == "roll" else f"s{joined(choice.action.tiles)}"
    return f"{action}:{bits(choice.value)}:{bits(choice.loss)}:{choice.best:d}"


def estimate_word(run):
    return f"{bits(run.mean if isinstance(run, stb.Simulation) else run.equity)}:{bits(run.standard_error)}"


def framed(text):
    return "|" + text.replace("\n", "|") + "|"


def compact(data):
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


class Runner:
    def __init__(self):
        self.rules, self.format, self.records = stb.Rules(), stb.Format.solo(), stb.Records()
        self.game, self.bots, self.text = stb.Game(seed=0), [], ""
        self.position, self.reason = None, "- {}"

    def answer(self, command):
        game = self.game
        match command.split(" "):
            case ["preset", name]:
                self.rules = stb.Rules.preset(name)
            case ["format", "rounds", count, players, shut_wins]:
                self.format = stb.Format.rounds(int(count), int(players), shut_wins == "1")
            case ["format", kind]:
                self.format = getattr(stb.Format, kind)()
            case ["option", name, value]:
                self.format = self.format.replace(**{name: json.loads(value)})
            case ["describe"]:
                return " / ".join(self.rules.describe().splitlines())
            case ["render", "box"]:
                return framed(game.rules.render(game.open))
            case ["render", "game" | "position" as what]:
                return framed((game if what == "game" else game.position).render())
            case ["keep", *games]:
                run = self.simulate(*games, keep=True)
                return " ".join(joined(chain(*array.tolist())) for array in (run.scores, run.winners))
            case ["out"]:
                return joined(seat for seat, is_out in enumerate(game.knocked_out) if is_out)
            case ["shares", *how]:
                return ":".join(map(bits, self.shares(*how)))
            case ["bots", *levels]:
                self.bots = list(map(self.bot, levels))
            case ["new", seed, index]:
                self.game = stb.Game(self.rules, self.format, seed=int(seed), index=int(index))
                self.position = None
            case ["restart", seed, index]:
                self.game = stb.Game.from_position(game.position, seed=int(seed), index=int(index))
                self.position = None
            case ["exact"]:
                return str(int(stb.Advisor(self.rules, self.format).exact))
            case ["play", most]:
                for _ in range(int(most)):
                    if not game.is_over:
                        self.bots[game.player].play(game)
            case ["roll", dice]:
                game.roll(int(dice))
            case ["faces", *faces]:
                game.roll(faces=map(int, faces))
            case ["shut", *tiles]:
                game.shut(map(int, tiles))
            case ["undo"]:
                game.undo()
            case ["note", key, value]:
                game.meta[key] = unquote(value)
            case ["meta", key]:
                return game.meta[key]
            case ["history"]:
                return " ".join(map(event_word, game.history))
            case ["state"]:
                words = [game.seed, game.index, game.phase, game.player, game.round, joined(game.open)]
                return " ".join(map(str, [*words, joined(game.scores), joined(game.winners), int(game.can_undo)]))
            case ["data", *what]:
                return self.write(self.value(*what))
            case ["apply"]:
                game.apply(json.loads(self.text))
            case ["reason"]:
                return self.reason
            case ["hint", *goal]:
                return " ".join(map(choice_word, self.value("hint", *goal)))
            case ["evaluate"] if self.format.players == 1:
                found = self.value("evaluate")
                return f"{bits(found.expected_score)}:{bits(found.regret)}"
            case ["evaluate"]:
                found = self.value("evaluate")
                return f"{bits(found.win)}:{bits(found.draw)}"
            case ["judge", most, objective, *target]:
                aim = {"target": int(*target)} if target else {"objective": objective}
                it = stb.evaluate(self.bots[0], self.rules, **aim, mistakes=int(most), reach=True)
                losses = (mistake.loss for mistake in it.mistakes)
                return ":".join(map(bits, [it.value, it.regret, it.expected_rolls, it.reach[1], *losses]))
            case ["simulate", *games]:
                return estimate_word(self.value("simulate", *games))
            case ["sum", *runs]:
                return estimate_word(self.run(*runs[:4]) + self.run(*runs[4:]))
            case ["cancel"]:
                stb.Solver(self.rules, progress=lambda done: False)
            case ["weigh", share]:
                stb.evaluate(lambda position: dict.fromkeys(position.actions(), float(share)), self.rules)
            case ["record", seat]:
                return str(int(self.records.add(game, int(seat))))
            case ["best"]:
                best = self.records.best(self.rules, self.format)
                return "-" if best is None else f"{best.score} {joined(best.open)}"
            case ["merge"]:
                self.records.merge(stb.Records.from_json(self.text))
            case ["text", text]:
                self.text = unquote(text)
            case ["file", name]:
                self.text = (TESTS / "fixtures" / name).read_bytes().decode()
            case ["pad", size]:
                self.text += " " * (int(size) - len(self.text.encode()))
            case ["save", "game" | "rules" | "records" as what]:
                self.text = getattr(self, what).to_json()
                return self.text
            case ["save", "position"]:
                self.text = (self.position or game.position).to_json()
                return self.text
            case ["load", "position"]:
                self.position = stb.Position.from_json(self.text)
            case ["load", "format"]:
                self.format = stb.Format.from_json(self.text)
            case ["load", "game"]:
                self.game = stb.Game.from_json(self.text)
                self.rules, self.format, self.position = self.game.rules, self.game.format, None
            case ["load", "rules"]:
                self.rules = stb.Rules.from_json(self.text)
            case ["load", "records"]:
                self.records = stb.Records.from_json(self.text)
            case _:
                raise AssertionError(f"unknown command: {command}")
        return ""

    def value(self, *what):
        game, is_solo = self.game, self.format.players == 1
        match what:
            case ["position"]:
                return game.position
            case ["format"]:
                return self.format
            case ["actions"]:
                return game.actions()
            case ["history"]:
                return game.history
            case ["hint", "advisor"]:
                return game.hint()
            case ["explain"]:
                return stb.Advisor(self.rules, self.format).explain(game)
            case ["from", "evaluate"] if is_solo:
                return stb.evaluate(self.bots[0], position=game)
            case ["from", "evaluate"]:
                return stb.evaluate_match(self.bots, position=game)
            case ["from", "simulate", seed, start, games]:
                run = {"seed": seed, "start": int(start), "games": int(games), "position": game}
                return stb.simulate(self.bots[0], **run) if is_solo else stb.simulate_match(self.bots, **run)
            case ["hint", "match"]:
                return stb.MatchSolver(self.rules, self.format).hint(game)
            case ["hint", "target", target]:
                return stb.Solver(self.rules, target=int(target)).hint(game)
            case ["hint", objective]:
                return stb.Solver(self.rules, objective).hint(game)
            case ["evaluate"] if is_solo:
                return stb.evaluate(self.bots[0], self.rules)
            case ["evaluate"]:
                return stb.evaluate_match(self.bots, self.rules, self.format)
            case ["simulate", *games]:
                return self.simulate(*games)
            case ["review", "score"]:
                return stb.review(game, stb.Solver(self.rules))
            case ["review", "advisor"]:
                return stb.review(game)
            case ["review", "match"]:
                return stb.review(game, stb.MatchSolver(self.rules, self.format))
        raise AssertionError(f"unknown data: {what}")

    def simulate(self, seed, start, games, keep=False):
        run = {"seed": int(seed), "start": int(start), "games": int(games), "keep": keep}
        if self.format.players == 1:
            return stb.simulate(self.bots[0], self.rules, **run)
        return stb.simulate_match(self.bots, self.rules, self.format, **run)

    def bot(self, word):
        level, skill, seed = re.fullmatch(r"([^@:]+)(?:@([^:]+))?(?::(.+))?", word).groups()
        return stb.Bot(level, self.rules, self.format, seed=seed, skill=skill and float(skill))

    def run(self, level, seed, start, games):
        which = {"seed": seed, "start": int(start), "games": int(games)}
        if self.format.players == 1:
            return stb.simulate(level, self.rules, **which)
        return stb.simulate_match(level, self.rules, self.format, **which)

    def write(self, value):
        return compact(stb.to_data(value))

    def shares(self, *how):
        if how == ("solved",):
            return stb.MatchSolver(self.rules, self.format).shares(self.game)
        if how == ("advised",):
            return stb.Advisor(self.rules, self.format).shares(self.game)
        if how == ("evaluated",):
            return stb.evaluate_match(self.bots, self.rules, self.format).shares
        seed, start, games = map(int, how)
        return stb.simulate_match(self.bots, self.rules, self.format, seed=seed, start=start, games=games).shares

    def check(self, line):
        command, _, expected = line.partition(" => ")
        if expected.startswith("! "):
            _, code, words = expected.split(" ", 2)
            with pytest.raises(stb.ShutTheBoxError) as refusal:
                self.answer(command)
            assert (refusal.value.code, words in str(refusal.value)) == (code, True), f"{line}: {refusal.value}"
            self.reason = f"{refusal.value.reason or '-'} {compact(refusal.value.details)}"
        elif command.startswith("data "):
            # Python spells some floats in its own way.
            assert compact(json.loads(self.answer(command))) == compact(json.loads(expected)), line
        else:
            assert self.answer(command) == expected, line


def lines_of(path):
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line and not line.startswith("#")]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_every_line_gets_its_answer(path):
    runner, lines = Runner(), lines_of(path)
    assert lines
    for line in lines:
        runner.check(line)


def test_the_cases_name_every_preset_format_and_bot():
    names = ("games", "variants", "advice", "own_rules")
    lines = [re.split("[ @:]", line) for name in names for line in lines_of(TESTS / f"cases/{name}.txt")]
    for command, names in (("preset", stb.PRESETS), ("format", stb.FORMATS), ("bots", stb.BOTS)):
        assert {words[1] for words in lines if words[0] == command} >= set(names)


def test_the_cases_raise_every_error():
    raised = {line.split(" => ! ")[1].split(" ")[0] for path in FILES for line in lines_of(path) if " => ! " in line}
    assert raised == {error.code for error in stb.ShutTheBoxError.__subclasses__()}


def test_the_cases_give_every_reason_that_a_command_can_reach():
    given = {line.split(" ")[2] for line in lines_of(TESTS / "cases/data.txt") if line.startswith("reason => ")}
    schema = json.loads((TESTS.parent / "schema.json").read_text(encoding="utf-8"))
    # No command takes a total, has room for so many records, or plays at random. test_data.py has these.
    others = {"faces_needed", "no_such_total", "too_many_records", "unsteady"}
    assert given == {"-", *schema["$defs"]["Reason"]["enum"]} - others


def test_every_fixture_is_opened():
    opened = {line.removeprefix("file ") for line in lines_of(FILES[-1]) if line.startswith("file ")}
    assert opened == {path.name for path in TESTS.glob("fixtures/*.json")}
