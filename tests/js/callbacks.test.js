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

test("a Strategy whose answers have changed is judged by its new ones", () => {
  let place = 0;
  const changing = new Strategy({ tiles: (_open, _roll, moves) => moves.at(place) });
  const figures = (player) => [
    stb.evaluate(player, "odds").expectedScore,
    stb.simulate(player, "odds", { games: 5000, seed: 1 }).mean,
    stb.evaluateMatch([player, "hard"], "odds", "duel").equity,
    stb.play(new Game("odds", "rounds", { seed: 1 }), player).history,
  ];
  const before = figures(changing);
  assert.deepEqual(before, figures(new Strategy({ tiles: firstMove })));
  place = -1;
  assert.deepEqual(figures(changing), figures(new Strategy({ tiles: (_open, _roll, moves) => moves.at(-1) })));
  figures(changing).forEach((figure, at) => assert.notDeepEqual(figure, before[at]));
});

test("a function that draws for itself is asked at each decision, and refused in exact analysis", () => {
  let state = 1;
  const pick = (choices) => choices[Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * choices.length)];
  const drawing = [
    new Strategy({ tiles: (_open, _roll, moves) => pick(moves), dice: (_open, options) => pick(options) }),
    (position) => pick(position.actions()),
  ];
  const small = { tiles: 6 };
  const truth = stb.evaluate("easy", small).expectedScore;
  for (const player of drawing) {
    for (const seed of [1, 2]) {
      const { mean, standardError } = stb.simulate(player, small, { games: 4000, seed });
      near(mean, truth, 4 * standardError);
    }
    const exactly = [
      () => stb.evaluate(player, small),
      () => stb.evaluateMatch([player, "hard"], small, "duel"),
      () => stb.evaluateMatch([player, "hard"], small, stb.Format.rounds(1)),
      () => new MatchSolver(small, "duel", { opponent: player }),
    ];
    const refusal = { code: "strategy_failed", reason: "unsteady", message: /return the probabilities/ };
    for (const analyse of exactly) assert.throws(analyse, refusal, String(analyse));
  }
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
  assert.throws(
    () => stb.evaluate(new Strategy({ tiles: () => [9, 9] })),
    (error) => error.code === "invalid_tiles" && error.position.phase === "shut",
  );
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
    assert.throws(() => call(async () => false), { name: "TypeError", message: /must not be async/ });
    for (const stop of [0, 1]) {
      assert.throws(() => call((done) => done < stop), stb.CancelledError);
      assert.throws(() => call((done) => done < stop || assert.fail("mine")), /mine/);
      assert.throws(() => seeded().undo(), stb.WrongPhaseError);
    }
  }
});
