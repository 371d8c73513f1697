// A caller's functions: strategies and progress.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as stb from "shutthebox";
import { Bot, Game, MatchSolver, Rules, Solver, Strategy } from "shutthebox";

import { near } from "./support.js";

const seeded = () => new Game("classic", "solo", { seed: 7 });
const first = (position) => position.actions()[0];
const firstMove = (_open, _roll, moves) => moves[0];
const CALLS = [
  (player) => stb.play(seeded(), player),
  (player) => stb.evaluate(player, "odds"),
  (player) => stb.evaluateMatch(player, "odds", "duel"),
  (player) => stb.simulate(player, "odds", { games: 20, seed: 1 }),
  (player) => stb.simulateMatch(player, "odds", "duel", { games: 20, seed: 1 }),
  (player) => new MatchSolver("odds", "duel", { opponent: player }),
];

test("a function and a Strategy play as the bots that they imitate", () => {
  const solver = new Solver();
  near(stb.evaluate((position) => solver.hint(position)[0].action).expectedScore, solver.value());
  const even = (choices) => new Map(choices.map((choice) => [choice, 1 / choices.length]));
  const random = new Strategy({ tiles: (_open, _roll, moves) => even(moves), dice: (_open, options) => even(options) });
  near(stb.evaluate(random).expectedScore, stb.evaluate("easy").expectedScore);
});

test("a Strategy without a dice function rolls the most dice allowed", () => {
  const rules = new Rules({ oneDieForced: true });
  const [plain, spelt] = [{}, { dice: (_open, options) => options.at(-1) }].map(
    (more) => stb.evaluate(new Strategy({ tiles: firstMove, ...more }), rules).expectedScore,
  );
  assert.equal(plain, spelt);
});

test("a Strategy is tabulated once for each set of rules", () => {
  let asked = 0;
  const strategy = new Strategy({ tiles: (_open, _roll, moves) => (asked++, moves[0]) });
  const useIt = () => ["classic", "odds"].map((rules) => stb.simulate(strategy, rules, { games: 99, seed: 1 }).mean);
  const [means, once] = [useIt(), asked];
  for (const call of CALLS) call(strategy);
  assert.deepEqual([useIt(), asked], [means, once]);
});

test("a table that is in use outlives newer ones", () => {
  const strategies = Array.from({ length: 8 }, () => new Strategy({ tiles: firstMove }));
  const reply = new MatchSolver("odds", "duel", { opponent: strategies[0] });
  const value = reply.value();
  const wins = (players) =>
    stb.simulateMatch(players, "odds", stb.Format.rounds(1, { players: 8 }), { games: 99, seed: 1 }).wins;
  assert.deepEqual(wins(strategies), wins(strategies[0]));
  assert.equal(reply.value(), value);
});

test("what a strategy throws comes out as it is, and is not seen again", () => {
  for (const thrown of [new RangeError("mine"), Object.freeze(new Error("frozen")), "text", undefined]) {
    const fail = () => {
      throw thrown;
    };
    for (const call of CALLS) {
      for (const player of [fail, new Strategy({ tiles: fail })]) {
        assert.throws(
          () => call(player),
          (error) => error === thrown,
        );
        assert.throws(() => seeded().undo(), stb.WrongPhaseError);
      }
    }
  }
});

test("an illegal answer is refused with its position, and the game is as it was", () => {
  const game = seeded();
  const illegal = (position) => (position.phase === "roll" ? 2 : position.open);
  assert.throws(
    () => stb.play(game, illegal),
    (error) => error.code === "illegal_move" && error.position.phase === "shut",
  );
  assert.deepEqual(game.history, []);
  for (const call of CALLS) {
    for (const answer of [undefined, "2", Promise.resolve(2)]) assert.throws(() => call(() => answer), TypeError);
    for (const chance of [NaN, -1, 257]) {
      assert.throws(() => call((position) => new Map([[first(position), chance]])), stb.StrategyFailedError);
    }
  }
});

test("a strategy may read the game and use the library, but not move", () => {
  const game = seeded();
  stb.play(game, (position) => {
    stb.play(Game.fromJson(game.toJson()), "hard");
    assert.throws(() => game.undo(), stb.WrongPhaseError);
    return first(position);
  });
  assert.deepEqual(game.history, stb.play(seeded(), first).history);

  const moved = seeded();
  const meddler = (position) => (moved.phase === "roll" && moved.roll(), first(position));
  assert.throws(() => stb.play(moved, meddler), /changed the game/);
  assert.deepEqual(stb.play(moved, first).history, game.history);
});

test("a strategy that calls itself without end leaves the module usable", () => {
  for (const call of CALLS) {
    const endless = () => call(endless);
    for (let times = 0; times < 20; times++) assert.throws(endless, stb.TooLargeError);
  }
  assert.ok(stb.play(seeded(), first).isOver);
});

test("a solver that is disposed of in use lasts to the end of the call", () => {
  const duel = (players) => stb.play(new Game("classic", "duel", { seed: 7 }), players).history;
  const solver = new Solver();
  const disposer = (position) => {
    solver.dispose();
    new Bot("easy");
    return first(position);
  };
  assert.deepEqual(duel([disposer, solver]), duel([first, new Solver()]));
  assert.throws(() => solver.value(), /disposed of/);
  solver[Symbol.dispose]();
});

test("a bot given by name is solved within the call's progress, and only if the call is not refused", () => {
  const fractions = [];
  const progress = (fraction) => void fractions.push(fraction);
  const seats = ["perfect", (position) => position.actions()[0]];
  assert.throws(() => stb.evaluateMatch(seats, "full_house", "duel", { progress }), stb.TooLargeError);
  assert.deepEqual(fractions, []);
  stb.simulate("hard", "twenty", { games: 1, progress });
  assert.ok(new Set(fractions).size > 3, `${fractions}`);
});

test("progress rises to 1, and may cancel or throw at any point", () => {
  const calls = [
    (progress) => new Solver("classic", { progress }),
    (progress) => new Solver(new Rules({ tiles: 18, dice: 3 }), { progress }),
    (progress) => new MatchSolver("classic", "duel", { progress }),
    (progress) => new Bot("perfect", "classic", "rounds", { progress }),
    (progress) => stb.evaluate("easy", "classic", { progress }),
    (progress) => stb.evaluateMatch("easy", "odds", "duel", { progress }),
    (progress) => stb.simulate("easy", "classic", { games: 1e5, progress }),
    (progress) => stb.simulateMatch("easy", "classic", "duel", { games: 100, progress }),
  ];
  for (const call of calls) {
    const seen = [];
    call((done) => seen.push(done));
    assert.deepEqual([seen, seen.at(-1)], [seen.toSorted((a, b) => a - b), 1]);
    for (const stop of [0, 1]) {
      assert.throws(() => call((done) => done < stop), stb.CancelledError);
      assert.throws(() => call((done) => done < stop || assert.fail("mine")), /mine/);
      assert.throws(() => seeded().undo(), stb.WrongPhaseError);
    }
  }
});
