// The library's objects as a page uses them: compared, kept in state, and posted to and from workers.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { join } from "node:path";
import { test } from "node:test";
import { inspect } from "node:util";

import * as stb from "shutthebox";
import { Action, Bot, Format, Game, MatchSolver, Position, Records, Rules, Solver } from "shutthebox";

import { ROOT } from "./support.js";

const same = assert.deepEqual;
const played = (seed) => stb.play(new Game("odds", Format.rounds(2), { seed }), "greedy");

test("the version is the package's", () => {
  same(stb.VERSION, JSON.parse(readFileSync(join(ROOT, "bindings/wasm/package.json"), "utf8")).version);
});

test("the lists of names cannot be reordered", () => {
  for (const list of [stb.PRESETS, stb.SCORINGS, stb.ONE_DIE_RULES, stb.MOVE_RULES, stb.FORMATS, stb.BOTS]) {
    assert.throws(() => list.reverse(), TypeError);
  }
});

test("equal rules, formats and actions are one object", () => {
  const game = played(1);
  for (const other of [game.copy(), game.position, Game.fromJson(game.toJson())]) {
    assert.ok(other.rules === game.rules && other.format === game.format);
  }
  assert.equal(new Rules({ tiles: [9, 7, 5, 3, 1] }), game.rules);
  assert.notEqual(new Rules(), game.rules);
  class House extends Rules {}
  assert.ok(new House() instanceof House && !(new Rules() instanceof House) && new House().equals(new Rules()));

  const eight = new Position().roll([4, 4]);
  assert.ok(Action.shut([7, 1]) === eight.actions()[1] && Action.roll(2) === new Position().actions()[0]);
  same([Action.shut([5, 3]), Action.roll(1), Format.duel()].map(String), ["shut 3+5", "roll 1 die", "duel: players 2"]);
  same(structuredClone(Action.shut([8])), { kind: "shut", tiles: [8] });
  assert.throws(() => Action.shut([3, 3]), stb.InvalidTilesError);
  assert.throws(() => Action.roll(5), stb.InvalidRollError);
});

test("games, positions and records compare by what they hold", () => {
  const [game, other, records] = [played(1), played(2), new Records()];
  records.add(game);
  for (const [one, twin, different] of [
    [game, game.copy(), other],
    [game.position, game.copy().position, other.position],
    [records, records.copy(), new Records()],
  ]) {
    same(one, twin);
    assert.notDeepEqual(one, different);
    assert.ok(one !== twin && one.equals(twin) && !one.equals(different) && !one.equals(null));
  }
  assert.throws(() => (game.position.player = 1), TypeError);
  assert.throws(() => game.scores.sort(), TypeError);
  assert.match(inspect(game), /^Game \{.*phase: 'over'/s);
});

test("what a worker posts keeps its fields, and can be used again", () => {
  const game = played(3);
  const [{ rules, format, history }, seed] = structuredClone([game, game.seed]);
  same([history, seed], [game.history, 3n]);
  assert.ok(stb.play(new Game(rules, format, { seed }), "greedy").equals(game));
  for (const { position } of stb.review(game).steps) {
    const { rules, format, boxes, player, round, scores, finished, faces } = structuredClone(position);
    assert.ok(new Position(rules, format, { boxes, player, round, scores, finished, faces }).equals(position));
  }
  assert.equal(new Game({ tiles: 12 }, { kind: "rounds", count: 3 }).format, Format.rounds(3));
  assert.equal(new Game("classic", JSON.parse(JSON.stringify(game.format))).format, game.format);
  assert.throws(() => new Game("classic", { kind: "duel", count: 3 }), stb.InvalidFormatError);
  assert.throws(() => new Game({ seed: 7 }), /no option "seed"/);
  assert.throws(() => new Game(new Date()), TypeError);
});

test("the parts of a simulation add up to the whole, also after a worker has posted them", () => {
  const turns = (options, rules = "odds") => stb.simulate("greedy", rules, { seed: 2n ** 64n - 1n, ...options });
  const parts = [turns({ games: 300 }), turns({ games: 700, start: 300 })].map((part) => structuredClone(part));
  same(parts.reduce(stb.addSimulations), turns({ games: 1000 }));
  same(stb.addSimulations(parts[0], turns({ games: 1, seed: 2n ** 32n - 1n })).seed, null);
  assert.throws(() => stb.addSimulations(parts[0], turns({ games: 1 }, "evens")), /different rules/);

  const matches = (options, format = "duel") => stb.simulateMatch("greedy", "odds", format, { seed: 1, ...options });
  const [first, rest] = [matches({ games: 30 }), structuredClone(matches({ games: 70, start: 30 }))];
  same(stb.addMatchSimulations(first, rest), matches({ games: 100 }));
  assert.throws(() => stb.addMatchSimulations(first, matches({ games: 1 }, "rounds")), /different formats/);
  assert.throws(() => stb.addMatchSimulations(first, { ...rest, wins: [1] }), stb.InvalidArgumentError);
  assert.throws(() => stb.addSimulations(first, rest), /missing field `histogram`/);
  assert.throws(() => stb.addMatchSimulations(first, { ...rest, parts: [] }), stb.InvalidArgumentError);
  const unlabelled = { ...parts[0], rules: undefined };
  assert.throws(() => stb.addSimulations(unlabelled, parts[1]), /missing field `rules`/);
  assert.throws(() => stb.addSimulations(parts[0], null), TypeError);

  const single = structuredClone(turns({ games: 1, start: 300 }));
  same([single.standardError, stb.addSimulations(parts[0], single)], [NaN, turns({ games: 301 })]);
  const stored = parts.map((_, at) => JSON.parse(JSON.stringify(turns({ games: 500, start: 500 * at }))));
  same(stored.reduce(stb.addSimulations), turns({ games: 1000 }));
});

test("simulations do not add up if their games overlap or their players differ", () => {
  const run = (player, start) => stb.simulate(player, "odds", { games: 10, seed: 1, start });
  assert.throws(() => stb.addSimulations(run("easy", 0), run("easy", 9)), /overlap: both have game 9 of seed 1/);
  const taking = (tiles) => new stb.Strategy({ tiles });
  const players = [
    () => "easy",
    () => "hard",
    () => new Solver("odds", { objective: "shut" }),
    () => taking((_open, _roll, moves) => moves[0]),
    () => taking((_open, _roll, moves) => moves.at(-1)),
    () => (position) => position.actions()[0],
    () => (position) => position.actions().at(-1),
  ];
  for (const one of players) {
    for (const other of players) {
      const add = () => stb.addSimulations(run(one(), 0), run(other(), 10));
      if (one === other) same(add().parts, [{ seed: 1n, start: 0, games: 20 }]);
      else assert.throws(add, /different strategies/);
    }
  }
  const duels = (seats, start) => stb.simulateMatch(seats, "odds", "duel", { games: 10, seed: 1, start });
  assert.throws(() => stb.addMatchSimulations(duels("easy", 0), duels("easy", 0)), /overlap/);
  const swapped = () => stb.addMatchSimulations(duels(["easy", "hard"], 0), duels(["hard", "easy"], 10));
  assert.throws(swapped, /different strategies/);
});

test("a simulation takes rules and format from its bot", () => {
  const bot = new Bot("perfect", "odds", "duel");
  assert.equal(stb.simulate(new Solver("odds"), { games: 5 }).rules, bot.rules);
  for (const found of [stb.simulateMatch(bot, { games: 5 }), stb.simulateMatch(bot, "odds", { games: 5 })]) {
    assert.ok(found.games === 5 && found.rules === bot.rules && found.format === bot.format);
  }
});

test("a simulation refuses an argument that it has no place for", () => {
  assert.throws(() => stb.simulate("greedy", "classic", "duel", { games: 5 }), /only rules may come/);
  assert.throws(() => stb.simulateMatch("greedy", "classic", "duel", 7, { games: 5 }), /only rules and format/);
});

test("a payoff is not asked if the options disagree", () => {
  for (const options of [{ objective: "shut" }, { target: 9 }]) {
    assert.throws(() => new Solver("odds", { ...options, payoff: () => assert.fail("asked") }), /only one of/);
  }
});

test("the properties of solvers and bots can be given back as options", () => {
  for (const options of [{}, { objective: "shut" }, { target: 0 }]) {
    const solver = new Solver("odds", options);
    const { objective, target } = solver;
    same(new Solver(solver.rules, { objective, target }).values(), solver.values());
  }
  const { opponent, seat } = new MatchSolver("odds", "duel");
  same(new MatchSolver("odds", "duel", { opponent, seat }).seat, null);
  same(new Bot("easy", "odds", "solo", { seed: new Bot("easy").seed }).seed, null);
});

test("text that is not Unicode is damage to a file", () => {
  assert.throws(() => Game.fromJson("{\ud800}"), stb.InvalidSaveError);
  assert.throws(() => Records.fromJson("{\ud800}"), stb.InvalidSaveError);
  assert.throws(() => Rules.fromJson("{\ud800}"), stb.InvalidRulesError);
});

test("each field of a game is one object until the next step", () => {
  const game = new Game("classic", "rounds", { seed: 7 });
  const steps = [() => game.roll(), () => game.shut([8]), () => game.undo(), () => stb.play(game, "greedy")];
  for (const step of steps) {
    const [before, copy] = [{ ...game, position: game.position, sheet: game.sheet }, game.copy()];
    assert.throws(() => game.shut([9]), stb.ShutTheBoxError);
    for (const [name, field] of Object.entries(before)) assert.equal(game[name], field, name);
    step();
    assert.ok(game.position !== before.position && game.history !== before.history);
    same([before.position, before.history, before.sheet], [copy.position, copy.history, copy.sheet]);
    const loaded = Game.fromJson(game.toJson());
    same([game.position, game.history, game.sheet], [loaded.position, loaded.history, loaded.sheet]);
  }
});

/** Every object that can be reached from `value` through its fields. */
function* objectsIn(value) {
  if (typeof value !== "object" || value === null) return;
  yield value;
  for (const field of Object.values(value)) yield* objectsIn(field);
}

test("all that readers share is frozen", () => {
  const [game, records] = [played(1), new Records()];
  records.add(game);
  assert.equal(records.all, records.all);
  assert.throws(() => game.sheet[0].sort(), TypeError);
  const rolled = new Position().roll([4, 4]);
  const shared = [
    ...[...Object.values(game), game.sheet, game.position, records.all, records.best("odds", "rounds")],
    ...[rolled, ...rolled.legalMoves(), ...rolled.actions(), ...game.rules.layout()],
    ...[stb.review(game), stb.evaluateMatch("easy", "odds", "duel"), stb.evaluate("easy", "odds").mistakes],
    game.history[0].toJSON(),
  ];
  for (const object of shared.flatMap((value) => [...objectsIn(value)])) {
    assert.ok(Object.isFrozen(object), inspect(object));
  }
});

test("a list that a method returns, and data, are the caller's own", () => {
  const [position, solver] = [new Position().roll([4, 4]), new Solver()];
  const lists = [
    () => position.actions(),
    () => position.legalMoves(),
    () => position.rules.layout(),
    () => position.rules.rolls(),
    () => solver.hint(position),
    () => stb.toData(position).boxes[0],
  ];
  for (const list of lists) {
    const before = structuredClone(list());
    list().reverse();
    same(list(), before);
  }
});

test("no display of a game shows its seed", async () => {
  const seed = "8765432109876543";
  const game = new Game("classic", "rounds", { seed });
  game.roll();
  const deeply = { showHidden: true, depth: null };
  const shown = [
    inspect(game),
    inspect(game, deeply),
    inspect(game, { ...deeply, customInspect: false }),
    String(game),
  ];
  for (const text of [...shown, inspect({ ...game }), inspect(structuredClone(game))]) {
    assert.ok(/faces|rolled/.test(text) && !text.includes(seed), text);
  }

  // A browser's console asks in this way, and is told the private fields too.
  const session = new Session();
  session.connect();
  globalThis.shownGame = game;
  const { result } = await session.post("Runtime.evaluate", { expression: "shownGame" });
  const options = { objectId: result.objectId, ownProperties: true, generatePreview: true };
  const fields = JSON.stringify(await session.post("Runtime.getProperties", options));
  session.disconnect();
  delete globalThis.shownGame;
  assert.ok(fields.includes("#events") && !fields.includes(seed));
  same([game.seed, stb.toData(game).seed], [BigInt(seed), seed]);
});
