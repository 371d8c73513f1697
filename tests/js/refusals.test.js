// Bad input gets a clear error, and changes nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";

import * as stb from "shutthebox";
import { Bot, Format, Game, MatchSolver, Position, Records, Rules, Solver } from "shutthebox";

const [rules, solver, fresh, rolled] = [new Rules(), new Solver(), new Game(), new Game()];
rolled.roll({ faces: [1, 2] });
const finished = stb.play(new Game("classic", "duel"), "easy");
const saves = () => [fresh.toJson(), rolled.toJson()];
const at = (options) => new Position("classic", "rounds", options);

// Each call is given with a number that it takes.
const SMALL = [
  [1, (n) => new Rules({ tiles: n })],
  [1, (n) => new Rules({ tiles: [n, 2] })],
  [2, (n) => new Rules({ dice: n })],
  [6, (n) => new Rules({ sides: n })],
  [1, (n) => new Rules({ maxTiles: n })],
  [7, (n) => new Rules({ losingTotals: [n] })],
  [1, (n) => rules.legalMoves([n], 3)],
  [3, (n) => rules.legalMoves([1], n)],
  [1, (n) => rules.legalMoves([1], [n, 1])],
  [1, (n) => rules.diceOptions([n])],
  [1, (n) => rules.score([n])],
  [1, (n) => rules.index([n])],
  [1, (n) => rules.rolls({ dice: n })],
  [1, (n) => Format.rounds(n, {})],
  [2, (n) => Format.rounds(1, { players: n })],
  [2, (n, game = fresh) => game.roll({ dice: n }), fresh],
  [1, (n, game = fresh) => game.roll({ faces: [n, 1] }), fresh],
  [2, (n, game = fresh) => game.apply(n), fresh],
  [2, (n, game = fresh) => game.apply({ kind: "roll", dice: n }), fresh],
  [1, (n, game = rolled) => game.shut([n, 2]), rolled],
  [1, (n) => at({ open: [n] })],
  [1, (n) => at({ player: n })],
  [1, (n) => at({ round: n })],
  [1, (n) => at({ round: 2, scores: [n, 1] })],
  [1, (n) => at({ faces: [n, 1] })],
  [1, (n) => new Position("classic", "duel", { boxes: [[n], [2]] })],
  [1, (n) => fresh.position.roll([n, 1])],
  [1, (n) => rolled.position.shut([n, 2])],
  [1, (n) => solver.value([n])],
  [1, (n) => solver.exactValue([n])],
  [1, (n) => solver.rankDice([n])],
  [3, (n) => solver.rankMoves([1, 2], n)],
  [1, (n) => new MatchSolver("odds", "duel", { opponent: "greedy", seat: n })],
  [1, (n) => new Records().add(finished, { seat: n })],
  [1, (n) => stb.play(new Game(new Rules({ tiles: 3 })), (it) => (it.phase === "roll" ? n : it.actions()[0]))],
];
const WIDE = [
  (n) => new Game("classic", "solo", { seed: n }).seed,
  (n) => new Game("classic", "solo", { index: n }).index,
  (n) => fresh.copy({ seed: n }).seed,
  (n) => new Bot("easy", "classic", "solo", { seed: n }).seed,
  (n) => new Solver("classic", { target: n }).target,
  (n) => stb.simulate("easy", "classic", { games: 1, seed: n }).seed,
  (n) => stb.simulate("easy", "classic", { games: n }).games,
  (n) => stb.simulate("easy", "classic", { games: 1, start: n }) && n,
  (n) => stb.simulateMatch("easy", "classic", "duel", { games: n }).games,
];
const NEVER = [NaN, 2.5, 2 ** 53, 1e300, Infinity, -1, -255, -1n, 2n ** 64n, "1", true, {}];

function refuses(call, value) {
  const before = saves();
  const clear = (error) =>
    error instanceof stb.ShutTheBoxError || (error instanceof TypeError && / must be |, expected /.test(error.message));
  assert.throws(() => call(value), clear, `${call} with ${inspect(value)}`);
  assert.deepEqual(saves(), before);
}

test("no small number wraps or rounds into a valid one", () => {
  for (const [valid, call, game] of SMALL) {
    call(valid, game?.copy());
    for (const value of [...NEVER, 256 + valid, 2 ** 16 + valid, 2 ** 32 + valid, BigInt(valid)]) refuses(call, value);
  }
});

test("seeds and counts keep their value or are refused", () => {
  const notSeeds = ["", " 1", "1 ", "-1", "+1", "0x1", "1e3", "1.0", "1n", String(2n ** 64n), "1".repeat(1000)];
  for (const call of WIDE) {
    assert.equal(Number(call(257)), 257);
    // A save has its seed as a string of digits. No other number is taken in that form.
    const isSeed = String(call).includes("seed: n");
    if (isSeed) assert.equal(call(String(2n ** 64n - 1n)), 2n ** 64n - 1n);
    for (const value of [...NEVER.filter((it) => !isSeed || it !== "1"), ...notSeeds]) refuses(call, value);
  }
  for (const seed of [2 ** 53 - 1, 2n ** 53n + 1n, 2n ** 64n - 1n]) assert.equal(WIDE[0](seed), BigInt(seed));
  refuses(WIDE[1], 2n ** 53n + 1n);
  refuses(WIDE[7], 2n ** 64n - 1n);
});

test("each code has its class", () => {
  const cases = {
    invalid_rules: () => new Game("clasic"),
    invalid_format: () => new Game("classic", "trio"),
    invalid_tiles: () => rules.score([1, 1]),
    invalid_roll: () => fresh.roll({ faces: [7, 1] }),
    illegal_move: () => rolled.shut([9]),
    wrong_phase: () => fresh.undo(),
    invalid_position: () => solver.hint(new Game("odds")),
    invalid_argument: () => new Solver("classic", { objective: "shut", target: 3 }),
    invalid_save: () => Game.fromJson("{"),
    newer_version: () => Game.fromJson(JSON.stringify({ ...JSON.parse(fresh.toJson()), version: 99 })),
    too_large: () => new MatchSolver("twenty", "duel"),
    cancelled: () => new Solver("twenty", { progress: () => false }),
    strategy_failed: () => stb.play(fresh, () => new Map([[2, 0.5]])),
  };
  for (const [code, call] of Object.entries(cases)) {
    const name = `${code.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase())}Error`;
    assert.throws(call, { code, name });
    assert.throws(call, stb[name]);
  }
});

test("an option that takes a list or a table says so", () => {
  const refusal = (message) => ({ name: "TypeError", message });
  for (const [value, shown] of [
    [5, "5"],
    [{ 1: 5 }, "object"],
    ["5", "string"],
    [true, "boolean"],
  ]) {
    const notAList = (name) => refusal(`${name} must be an array or another iterable, not ${shown}`);
    assert.throws(() => Format.rounds({ handicap: value }), notAList("handicap"));
    for (const name of ["losingTotals", "losing_totals", "oneDieAfter"])
      assert.throws(() => new Rules({ [name]: value }), notAList(name));
  }
  for (const name of ["answers", "points"])
    assert.throws(() => new Rules({ [name]: "5" }), refusal(`${name} must be an object or a Map, not string`));
});

test("wrong types and misspelt options are named", () => {
  assert.throws(() => new Rules({ tile: 12 }), /no option "tile"; choose from .*\btiles\b/);
  assert.throws(() => fresh.roll("1"), /options must be an object/);
  assert.throws(() => fresh.roll({ dice: 2, faces: [1, 1] }), /not both/);
  assert.throws(() => new Game([1, 2, 3]), /rules must be a Rules.*, not an array/);
  assert.throws(() => (fresh.meta = { age: 3 }), /a value of meta must be a string/);
  assert.throws(() => stb.review(finished, new Bot("easy")), /a Solver or a MatchSolver/);
  assert.throws(() => stb.play(fresh, ["easy", "easy"]), stb.InvalidArgumentError);
  assert.throws(() => new Solver("odds", { payoff: () => NaN }), stb.InvalidArgumentError);
  assert.throws(() => Records.fromJson(fresh.toJson()), stb.InvalidSaveError);
  const endless = { [Symbol.iterator]: () => ({ next: () => ({ value: 1 }) }) };
  assert.throws(() => rules.score(endless), stb.InvalidTilesError);
});
