// Answers, points and a handicap, against the figures of an independent implementation.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as stb from "shutthebox";
import { Format, Game, Position, Records, Rules, Solver, toData } from "shutthebox";

import { near, python, ROOT } from "./support.js";

const same = assert.deepEqual;
const FIGURES = JSON.parse(readFileSync(join(ROOT, "tests/table-figures.json"), "utf8"));

const anyTile = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((tile) => [tile]);
const wildDoubles = ([one, other]) => (one === other ? [one + other, ...anyTile] : null);

for (const entry of FIGURES.own_rules) {
  test(`the best turn where ${entry.rule}`, () => {
    for (const rules of [entry.rules, entry.preset ?? []].flat()) {
      const found = ["score", "shut"].map((objective) => new Solver(rules, { objective }).exactValue());
      same(toData(found), [entry.expected_score, entry.shut_probability]);
    }
  });
}

test("the shares under a handicap", () => {
  const { rules, format, seats, shares } = FIGURES.tables.find((entry) => entry.format.handicap);
  stb.evaluateMatch(seats, rules, format).shares.forEach((share, seat) => near(share, shares[seat], 1e-9));
  const played = Format.rounds({ limit: 45, shutWins: false, handicap: new Set([5, 0]) });
  same([played, played.handicap, new Game("classic", played).scores], [Format.fromJson(format), [5, 0], [5, 0]]);
  assert.equal(Format.rounds({ handicap: [0, 0] }), Format.rounds());
  assert.throws(() => Format.rounds({ handicap: [5] }), { code: "invalid_format", reason: "option_conflict" });
});

test("a function is asked once about each roll, and gives the rules of its table", () => {
  const asked = [];
  const rules = new Rules({ answers: (faces) => (asked.push(faces.join()), wildDoubles(faces)) });
  same([asked.length, new Set(asked).size, asked.includes("6"), asked.includes("3,5")], [27, 27, true, true]);
  assert.equal(rules, new Rules(FIGURES.own_rules.find(({ rule }) => rule.includes("double")).rules));
  const ofFourSides = Rules.preset("arithmetic", { sides: 4, answers: ([low, high]) => [high - low] });
  same([Object.keys(ofFourSides.answers).length, ofFourSides.answers["1+4"]], [10, [3]]);
  const mine = new Error("mine");
  const fail = () => {
    throw mine;
  };
  assert.throws(() => new Rules({ answers: fail }), mine);
});

test("a table is an object, a map or pairs, and comes back as frozen data", () => {
  const rules = new Rules({ answers: { "3+5": [8, [1, 2]] }, points: { 9: 20 } });
  same([rules.answers, rules.points], [{ "3+5": [8, [1, 2]] }, { 9: 20 }]);
  assert.ok(Object.isFrozen(rules.answers["3+5"]));
  const [answer, points] = [
    [[5, 3], new Set([new Set([2, 1]), 8])],
    [9, 20],
  ];
  for (const form of [
    { answers: new Map([answer]), points: new Map([points]) },
    { answers: [answer], points: [points] },
    { answers: { "5,3": [[1, 2], 8], "1+1": null }, points: { 9: 20, 8: 8 } },
    structuredClone(rules),
    toData(rules),
  ]) {
    assert.equal(new Rules(form), rules);
  }
  assert.equal(rules.replace({ answers: null, points: null }), new Rules());
  same([rules.replace({ tiles: 10 }).answers, rules.score([1, 9])], [rules.answers, 21]);
});

test("a bad table is refused with the roll and the cause", () => {
  const twice = [1, 2].map((total) => [[3, 5], [total]]);
  for (const [options, name, message] of [
    [{ answers: { "3+7": [1] } }, "InvalidRulesError", /roll \[3, 7\]/],
    [{ answers: ([one, other = 0]) => [one - other] }, "InvalidRulesError", /roll \[1, 2\].*-1/],
    [{ answers: twice }, "InvalidRulesError", /3\+5 is listed twice/],
    [{ answers: { "3+5": [1], "5+3": [2] } }, "InvalidRulesError", /listed twice/],
    [{ answers: ([one, other = 1]) => [other / one] }, "TypeError", /single die 2 must be an integer, not 0.5/],
    [{ answers: ([one, other]) => [one * other] }, "TypeError", /single die 1 must be an integer, not NaN/],
    [{ answers: { "2+3": [1.5] } }, "TypeError", /answers of 2\+3 must be an integer, not 1.5/],
    [{ answers: () => 7 }, "TypeError", /answers of the single die 1 must be an array/],
    [{ answers: async () => [7] }, "TypeError", /single die 1 must be an array.*not Promise/],
    [{ answers: { double: [7] } }, "TypeError", /"double".*such as "3\+5"/],
    [{ points: { 9: 0 } }, "InvalidRulesError", /points of a tile must be from 1/],
    [{ points: { 9: NaN } }, "TypeError", /points of 9 must be an integer/],
    [{ points: [1, 4, 9] }, "TypeError", /a key and a value/],
  ]) {
    assert.throws(() => new Rules(options), { name, message });
  }
});

test("a move that the table lacks has its reason", () => {
  const refusal = { code: "illegal_move", reason: "not_an_answer", details: { tiles: [1, 7], faces: [3, 5], roll: 8 } };
  assert.throws(() => new Position("any_faces").roll([3, 5]).shut(1, 7), refusal);
});

test("the names of rule sheets find their presets", () => {
  const names = { Thai: "jackpot", golf: "classic", "Even Stevens": "evens", "The 300": "three_hundred" };
  for (const [name, preset] of Object.entries(names)) assert.equal(new Game(name).rules, Rules.preset(preset));
});

test("a game and its records go to Python, which plays on as this library does", () => {
  const rules = new Rules({ answers: wildDoubles, points: { 9: 20 } });
  const game = new Game(rules, Format.rounds(3, { handicap: [5, 0] }), { seed: 3 });
  for (let steps = 0; steps < 9; steps++) game.apply(game.hint()[0]);
  const script = "import sys, shutthebox as stb; print(stb.play(stb.Game.from_json(sys.argv[1]), 'hard').to_json())";
  const ended = Game.fromJson(python(["-c", script, game.toJson()]));
  assert.ok(ended.equals(stb.play(game, "hard")));
  const records = new Records();
  records.add(ended);
  same(
    [Records.fromJson(records.toJson()).best(rules, "rounds").rules, records.best("classic", "rounds")],
    [rules, null],
  );
});
