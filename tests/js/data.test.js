// Plain data: what `toData` gives, and where data is taken. The shared cases compare it with the other languages.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

import Ajv from "ajv/dist/2020.js";
import * as stb from "shutthebox";
import { Action, Bot, Format, Game, MatchSolver, Position, Records, Rules, Solver, toData } from "shutthebox";

import { camelCase } from "./support.js";

const same = assert.deepEqual;
const overTheWire = (value) => JSON.parse(JSON.stringify(value));
const schema = createRequire(import.meta.url)("shutthebox/schema.json");
const ajv = new Ajv({ allowUnionTypes: true }).addSchema(schema, "all");

const twoRows = new Rules({ tiles: 4, backRow: "reversed", frontWeight: 2, oneDie: "low_total", oneDieLimit: 5 });
const knockout = Format.rounds(9, { players: 3, shutWins: false, limit: 30, knockout: true, rotate: true });

function refusal(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  assert.fail("it was not refused");
}

function* positionsOf(rules, format, seed) {
  const [game, bot] = [new Game(rules, format, { seed }), new Bot("easy", rules, format)];
  for (yield game.position; !game.isOver; yield game.position) bot.play(game);
  bot.dispose();
}

test("everything has the form that the schema gives it, which is what JSON.stringify writes", () => {
  const game = stb.play(new Game(twoRows, knockout, { seed: 2n ** 64n - 1n, meta: { a: "b" } }), "easy");
  const [records, review] = [new Records(), stb.review(game)];
  records.add(game);
  const evaluation = stb.evaluate("easy", twoRows, { reach: true });
  const all = {
    Rules: [twoRows, new Rules(), Rules.preset("any_faces", { points: { 9: 20 } }), Rules.preset("arithmetic")],
    Format: [knockout, Format.rounds({ handicap: [5, 0] }), Format.solo(), Format.duel({ players: 3 })],
    Position: [game.position, new Position().roll([4, 4])],
    Action: [Action.roll(1), Action.shut([3, 5])],
    Roll: [new Game().roll()],
    Outcome: twoRows.rolls(),
    Event: game.history,
    Choice: new Solver().rankMoves([1, 2, 3], 3),
    Advice: new stb.Advisor().explain(new Position().roll([4, 4])),
    Record: records.all,
    Mistake: evaluation.mistakes,
    Evaluation: [evaluation, stb.evaluate("hard")],
    MatchEvaluation: [stb.evaluateMatch("greedy", "odds", "duel")],
    Simulation: [1, 50].map((games) => stb.simulate("easy", twoRows, { games, seed: game.seed })),
    MatchSimulation: [1, 50].map((games) => stb.simulateMatch("easy", twoRows, knockout, { games })),
    ReviewStep: review.steps,
    PlayerReview: review.players,
    Review: [review],
    Game: [game, Game.fromPosition(new Position().roll([4, 4]))],
    Records: [records],
    Refusal: [refusal(() => game.roll()), refusal(() => new Rules({ dice: 5 }))],
  };
  for (const [name, values] of Object.entries(all)) {
    const data = toData(values);
    assert.ok(data.length > 0, name);
    for (const item of data) assert.ok(ajv.validate(`all#/$defs/${name}`, item), `${name}: ${ajv.errorsText()}`);
    same(overTheWire(values), data, name);
  }
  same([toData(game), toData(records)], [JSON.parse(game.toJson()), JSON.parse(records.toJson())]);
  same(toData(records.all), toData(records).records);
  same(toData(evaluation).reach, [...evaluation.reach]);
  same(toData(twoRows.rolls()), twoRows.rolls());
  same(toData(new Game("classic", "solo", { seed: 7 }).roll()), { faces: [4, 4], total: 8, blocked: false });
});

test("Ajv compiles the schema with its default settings", () => {
  const isSave = new Ajv().compile(schema);
  const save = toData(new Game("arithmetic"));
  same([isSave(save), isSave({ ...save, seed: 7 })], [true, false]);
});

test("a result has each field of its data, in camel case", () => {
  const game = stb.play(new Game("odds", "duel", { seed: 1 }), "easy");
  const [evaluation, review] = [stb.evaluate("easy", "odds", { reach: true }), stb.review(game)];
  const runs = [stb.simulate("easy", "odds", { games: 9 }), stb.simulateMatch("easy", "odds", "duel", { games: 9 })];
  const results = [evaluation, evaluation.mistakes[0], review, review.steps[0], game.history[0], ...runs];
  for (const result of results) {
    for (const [name, data] of Object.entries(toData(result))) {
      const field = result[camelCase(name)];
      same(typeof field === "bigint" ? String(field) : overTheWire(field), data, name);
    }
  }
  const { distribution } = overTheWire(stb.evaluate("greedy", { tiles: 1, dice: 1, sides: 4 }));
  same(distribution, { 0: 0.25, 1: 0.75 });
  same([runs[0].histogram instanceof Map, typeof runs[0].seed, runs[1].format], [true, "bigint", Format.duel()]);
});

test("fractions, seeds, tables and lists of lists are data too", () => {
  const solver = new Solver({ tiles: 2 });
  same(toData([new Solver().exactValue(), solver.exactValue([])]), ["431363714383/39182082048", "0/1"]);
  same(toData([2n ** 64n - 1n, null, NaN, [[1], []]]), ["18446744073709551615", null, null, [[1], []]]);
  same([toData(solver.values()), toData(solver.table())], [[...solver.values()], solver.table()]);
  same(overTheWire([solver.values(), solver.exactValue([])]), [[...solver.values()], "0/1"]);
  const roll = { kind: "roll", dice: 2 };
  same(overTheWire(new Bot("easy").policy(new Position())), [[roll, 1]]);
});

test("long lists are written whole", () => {
  const evaluation = stb.evaluate("easy", "classic", { mistakes: 3000 });
  assert.ok(evaluation.mistakes.length > 1000);
  same(toData(evaluation).mistakes, toData(evaluation.mistakes));
});

test("what has no form is refused", () => {
  const copies = [structuredClone(new Game()), structuredClone(stb.evaluate("easy")), { ...new Position() }];
  for (const value of [undefined, {}, new Map(), new Error("no"), [{}], ...copies]) {
    assert.throws(() => toData(value), { name: "TypeError", message: / must be / });
  }
  for (const held of [new Solver(), new Bot("easy", "classic", "solo", { seed: 1 })]) {
    for (const write of [toData, JSON.stringify]) assert.throws(() => write(held), /has no form as data/);
  }
});

test("positions come back from each of their forms", () => {
  const formats = ["solo", Format.rounds(2), Format.duel({ players: 3 }), knockout];
  for (const [seed, rules] of [twoRows, "classic", "jackpot", "two_to_go", "unlucky_seven"].entries()) {
    for (const position of formats.flatMap((format) => [...positionsOf(rules, format, seed)])) {
      const forms = [toData(position), overTheWire(position), structuredClone(position)];
      assert.equal(JSON.stringify(position), position.toJson());
      assert.ok(Position.fromJson(position.toJson()).equals(position), position.toJson());
      for (const form of forms) {
        const start = new Position(form.rules, form.format);
        assert.ok(start.rules === position.rules && start.format === position.format);
      }
    }
  }
});

test("JSON has one spelling, and every option", () => {
  const rounds =
    '{"kind":"rounds","count":5,"players":2,"shut_wins":true,"limit":null,"knockout":false,"rotate":false,"handicap":null}';
  same([JSON.stringify(Format.rounds()), JSON.stringify(Format.duel())], [rounds, '{"kind":"duel","players":2}']);
  assert.equal(Format.fromJson(JSON.stringify(knockout)), knockout);
  assert.throws(() => Format.fromJson('{"kind":"rounds","shutWins":true}'), /unknown field `shutWins`/);
  const fields = JSON.stringify(structuredClone(new Position()));
  assert.throws(() => Position.fromJson(fields), { code: "invalid_position", message: /unknown field `oneDie`/ });
});

test("an action with a field too many is refused wherever it is given", () => {
  const game = new Game("classic", "solo", { seed: 7 });
  game.roll();
  for (const action of [
    { kind: "shut", tiles: [8], dice: 2 },
    { kind: "shut", tiles: [8], player: 1 },
  ]) {
    const calls = [
      () => game.apply(action),
      () => game.rules.describeAction(action),
      () => stb.play(game, () => action),
    ];
    for (const call of calls) assert.throws(call, stb.InvalidArgumentError);
  }
  same(game.history.length, 1);
});

test("the data of a position is taken wherever a position is", () => {
  const position = new Position("odds", "duel").roll([4, 4]);
  const [solver, match, bot] = [new Solver("odds"), new MatchSolver("odds", "duel"), new Bot("easy", "odds")];
  const answers = (at) => [solver.hint(at), match.hint(at), match.value(at), match.shares(at), bot.policy(at)];
  for (const form of [toData(position), overTheWire(position), structuredClone(position)]) {
    same(answers(form), answers(position));
  }
  const forged = { ...toData(position), actions: [] };
  assert.throws(() => solver.hint(forged), { code: "invalid_position", details: { field: "actions" } });
  assert.throws(() => solver.hint(toData(new Game("odds"))), /a Game or a Position/);
});

test("the parts of a save, and actions as data, play the game again", () => {
  const game = stb.play(new Game(twoRows, knockout, { seed: 2n ** 64n - 1n, index: 3 }), "easy");
  const { rules, format, seed, index } = toData(game);
  const again = new Game(rules, format, { seed, index });
  for (const { action } of toData(stb.review(game)).steps) again.apply(action);
  assert.ok(again.equals(game));
  for (const name of stb.PRESETS) assert.equal(new Rules(toData(Rules.preset(name))), Rules.preset(name));
  assert.equal(Rules.preset("classic", { max_tiles: 2 }), new Rules({ maxTiles: 2 }));
});

test("an option is given in one spelling", () => {
  assert.throws(() => new Rules({ maxTiles: 2, max_tiles: 3 }), /give maxTiles or max_tiles, not both/);
  assert.throws(() => new Game("classic", { kind: "rounds", shut_win: true }), /no option "shut_win"/);
});

test("an error tells its reason", () => {
  const error = refusal(() => new Position().roll([4, 4]).shut([1, 2]));
  const details = { tiles: [1, 2], sum: 3, roll: 8 };
  same(toData(error), { code: "illegal_move", message: error.message, reason: "wrong_sum", details });
  const ofStrategy = refusal(() => stb.play(new Game("classic", "solo", { seed: 7 }), () => [1, 2]));
  same([ofStrategy.reason, toData(ofStrategy).message], ["wrong_sum", ofStrategy.message]);
  for (const other of [refusal(() => new Game("classic", "solo", { seed: -1 })), new stb.CancelledError("no")]) {
    same([other.reason, other.details], [null, {}]);
  }
  same(stb.REASONS, schema.$defs.Reason.enum);
});

test("text keeps every character on its way through the module", () => {
  for (const text of [
    "\ufeffZoë",
    "%41 100%",
    "\u0080\u07ff\u0800\uffff\u{10ffff}",
    "a🎲".repeat(3000),
    "語".repeat(5000),
  ]) {
    const saved = new Game("classic", "solo", { meta: { text } }).toJson();
    same([JSON.parse(saved).meta.text, Game.fromJson(saved).toJson()], [text, saved]);
  }
  assert.throws(() => new Game("\ud800é"), { reason: "unknown_name", details: { given: "\ufffdé" } });
});

test("each fromJson takes data as well as text", () => {
  const [game, records] = [stb.play(new Game("ten", "duel", { seed: 7, meta: { a: "b" } }), "easy"), new stb.Records()];
  records.add(game);
  for (const value of [game, records, game.position, game.rules, game.format])
    assert.equal(value.constructor.fromJson(toData(value)).toJson(), value.toJson());
  same(stb.Action.fromJson({ kind: "shut", tiles: [5, 3] }).tiles, [3, 5]);
  assert.equal(refusal(() => stb.Action.fromJson({ kind: "shut", tiles: [8], x: 1 })).reason, "unreadable");
});

test("data that JSON would turn into a default is refused", () => {
  const [save, position] = [toData(new Game()), toData(new Position())];
  for (const [load, code, cause] of [
    [() => Format.fromJson({ kind: "rounds", count: NaN }), "invalid_format", /count cannot be NaN/],
    [() => Rules.fromJson({ max_tiles: Infinity }), "invalid_rules", /max_tiles cannot be Infinity/],
    [() => Game.fromJson({ ...save, meta: new Map([["a", "b"]]) }), "invalid_save", /meta cannot be a Map/],
    [() => new Solver().hint({ ...position, faces: NaN }), "invalid_position", /faces cannot be NaN/],
    [() => Action.fromJson(JSON.parse('{"kind": "roll", "dice": 1e999}')), "invalid_argument", /dice cannot be/],
  ])
    assert.throws(load, { code, message: cause });
});

test("maps from another realm are taken", () => {
  const foreign = (type, items) => runInNewContext(`new ${type}(items)`, { items: [...items] });
  const own = stb.simulate("hard", "odds", { games: 10, seed: 1 });
  const posted = { ...own, histogram: foreign("Map", own.histogram) };
  const more = stb.simulate("hard", "odds", { games: 10, seed: 2 });
  same(stb.addSimulations(posted, more), stb.addSimulations(own, more));
  const first = (at) => at.actions()[0];
  const surelyFirst = (at) => foreign("Map", [[first(at), 1]]);
  assert.equal(stb.evaluate(surelyFirst, "odds").expectedScore, stb.evaluate(first, "odds").expectedScore);
});
