// Two rows, the further rules for dice and moves, limits, knockouts, and three or more players.
import assert from "node:assert/strict";
import { test } from "node:test";

import * as stb from "shutthebox";
import { Format, Game, MatchSolver, Position, Rules, Solver } from "shutthebox";

import { camelCase, near, VARIANT_FIGURES } from "./support.js";

const same = assert.deepEqual;
const inCamelCase = (fields) => Object.fromEntries(Object.entries(fields).map(([key, it]) => [camelCase(key), it]));
const fraction = ({ numerator, denominator }) => `${numerator}/${denominator}`;
const KNOCKOUT = Format.rounds(6, { players: 3, shutWins: false, limit: 12, knockout: true });

test("best turns have the known values", () => {
  for (const figure of VARIANT_FIGURES.best_turn) {
    const rules = new Rules(inCamelCase(figure.rules));
    assert.equal(Rules.fromJson(JSON.stringify(figure.rules)), rules);
    for (const [objective, exact] of [
      ["score", figure.expected_score],
      ["shut", figure.shut_probability],
    ]) {
      const solver = new Solver(rules, { objective });
      const [numerator, denominator] = exact.split("/").map(Number);
      near(solver.value(), numerator / denominator);
      same(fraction(solver.exactValue()), exact);
    }
  }
});

test("matches have the known shares", () => {
  for (const { rules, format, seats, shares } of VARIANT_FIGURES.matches) {
    const game = [inCamelCase(rules), inCamelCase(format)];
    const isPerfect = seats.every((level) => level === "perfect");
    const found = isPerfect ? new MatchSolver(...game).shares() : stb.evaluateMatch(seats, ...game).shares;
    same(found.length, shares.length);
    shares.forEach((share, seat) => near(found[seat], share, 1e-9));
  }
});

test("every preset is the same after it was posted, saved or left unchanged", () => {
  for (const rules of stb.PRESETS.map((name) => Rules.preset(name))) {
    for (const twin of [new Rules(structuredClone(rules)), Rules.fromJson(rules.toJson()), rules.replace({})]) {
      assert.equal(twin, rules);
    }
  }
});

test("a change starts from the number of columns", () => {
  const rules = Rules.preset("double_shutter");
  same([rules.tiles.length, rules.backRow, rules.frontWeight, rules.worstScore], [18, "reversed", 2, 135]);
  assert.equal(rules.replace({ backRow: null, frontWeight: 1 }), new Rules({ oneDie: "low_total" }));
  same(rules.replace({ tiles: 2 }).tiles, [1, 2, 13, 14]);
  assert.equal(new Rules({ oneDieAfter: null }), new Rules());
  same(Object.keys(new Rules()), Object.keys(rules));
  same([new Rules().oneDieAfter, new Rules().backRow], [[], null]);
});

test("a change keeps an option that only restated the default", () => {
  const after = new Rules({ tiles: 9, oneDieAfter: [7, 8, 9] });
  const limited = new Rules({ tiles: 9, oneDie: "low_total", oneDieLimit: 6 });
  assert.ok(after.equals(new Rules()) && limited.equals(new Rules({ oneDie: "low_total" })));
  const travelled = (rules) => [rules, new Game(rules).rules, Game.fromJson(new Game(rules).toJson()).rules];
  for (const rules of travelled(after)) same(rules.replace({ tiles: 10 }).diceOptions([1, 10]), [1, 2]);
  same(new Rules({ tiles: 10 }).diceOptions([1, 10]), [2]);
  for (const rules of travelled(limited)) same(rules.replace({ sides: 8 }).diceOptions([7]), [2]);
  same(new Rules({ oneDie: "low_total", sides: 8 }).diceOptions([7]), [1, 2]);

  const [game, plain] = [after, "classic"].map((rules) => stb.play(new Game(rules, "solo", { seed: 1 }), "easy"));
  const records = new stb.Records();
  same([game.equals(plain), game.position.equals(plain.position)], [true, true]);
  same(
    [records.add(game), records.add(plain), records.size, records.best(after).score],
    [true, false, 1, game.scores[0]],
  );
});

test("with a limit and no count, play goes on to the limit", () => {
  const to100 = Format.rounds({ limit: 100, shutWins: false });
  const spellings = [
    Format.rounds(undefined, { limit: 100, shutWins: false }),
    Format.rounds(null, { limit: 100, shutWins: false }),
    { kind: "rounds", limit: 100, shutWins: false },
    structuredClone(to100),
    stb.toData(to100),
  ];
  for (const format of spellings) assert.equal(new Game("classic", format).format, to100);
  for (let seed = 0; seed < 20; seed++) {
    const { scores, sheet } = stb.play(new Game("classic", to100, { seed }), "hard");
    const beforeLastRound = scores.map((total, seat) => total - sheet[seat].at(-1));
    assert.ok(Math.max(...scores) >= 100 && Math.max(...beforeLastRound) < 100, String(scores));
  }
  const counted = Format.rounds(5, { limit: 1000, shutWins: false });
  same([to100.count, counted.count, stb.play(new Game("classic", counted), "hard").round], [null, 5, 5]);
});

test("the boxes of two rows go by base 3", () => {
  const rules = new Rules({ tiles: 8, backRow: "reversed" });
  const boxes = [...rules.boxes()];
  same([rules.boxCount, boxes.length, boxes[1], boxes[2], boxes.at(-1)], [3 ** 8, 3 ** 8, [20], [1, 20], rules.tiles]);
  boxes.forEach((open, index) => assert.equal(rules.index(open), index));
  same(new Solver(rules, { payoff: (open) => rules.score(open) }).value(), new Solver(rules).value());
  same(stb.evaluate("hard", rules, { reach: true }).reach.length, 3 ** 8);
  same(new Set(new Solver(rules.replace({ tiles: 3 })).table().open).size, 3 ** 3 - 1);
});

test("rules say how to draw and word a box", () => {
  const rules = new Rules({ tiles: 2, backRow: "same" });
  same([rules.layout()[1], new Rules({ tiles: [4] }).layout()], [[2, 14], [[4]]]);
  same([rules.number(2), rules.number(14), rules.inView([1, 13, 14])], [2, 2, [1, 14]]);
  same(
    [[1, 14], 1].map((action) => rules.describeAction(action)),
    ["shut 1+back 2", "roll 1 die"],
  );
  assert.match(rules.describe(), /^Tiles: 1, 2 in front, and the same behind them\.\nDice: /);
  assert.throws(() => rules.number(3), stb.InvalidTilesError);
  assert.throws(() => rules.inView([1]), /back 1 cannot be shut behind/);
});

test("a strategy is told the faces wherever they matter", () => {
  for (const moves of stb.MOVE_RULES) {
    const [rules, told] = [new Rules({ tiles: 4, moves }), new Set()];
    const tiles = (_, roll, [first]) => told.add(Array.isArray(roll)) && first;
    stb.evaluate(new stb.Strategy({ tiles }), rules);
    same([rules.facesMatter, [...told]], [moves !== "sum", [moves !== "sum"]]);
  }
});

test("a wrong option is refused by its name", () => {
  for (const [call, name, message] of [
    [() => new Rules({ backRow: "upside_down" }), "InvalidRulesError", /unknown back row/],
    [() => new Rules({ backRow: 1 }), "TypeError", /expected a string for back_row/],
    [() => new Rules({ frontWeight: null }), "TypeError", /expected a whole number for front_weight/],
    [() => new Rules({ backRow: "same", frontWeight: 258 }), "InvalidRulesError", /front_weight must be from 1 to 9/],
    [() => new Rules({ oneDieAfter: [7.5] }), "TypeError", /each of oneDieAfter must be an integer/],
    [() => Format.rounds(5, { limit: 2 ** 32 + 45 }), "InvalidFormatError", /limit must be from/],
    [() => Format.rounds(5, { knockout: true }), "InvalidFormatError", /knockout needs a limit/],
    [() => Format.rounds(5, { count: 3 }), "TypeError", /no option "count"/],
    [() => Format.duel({ limit: 45 }), "TypeError", /no option "limit"/],
    [() => Format.duel({ players: 1 }), "InvalidFormatError", /two or more players/],
    [() => new Position("classic", KNOCKOUT, { knockedOut: [0, 0, 0] }), "TypeError", /each of knockedOut/],
  ]) {
    assert.throws(call, { name, message });
  }
});

test("formats that differ only in their limit are told apart", () => {
  const limits = [null, 1, 256, 257, 999_999_999, 1_000_000_000];
  const formats = limits.map((limit) => Format.rounds(50, { limit }));
  same(
    formats.map((format) => format.limit),
    limits,
  );
  for (const format of [...formats, KNOCKOUT, Format.duel({ players: 8 })]) {
    assert.equal(new Game("classic", JSON.parse(JSON.stringify(format))).format, format);
  }
});

test("games that are stepped in turn end as those that are played at once", () => {
  const setUps = [
    ["double_shutter", Format.duel({ players: 3 })],
    [{ tiles: 5 }, KNOCKOUT],
  ];
  const deal = () => Array.from({ length: 40 }, (_, seed) => new Game(...setUps[seed % 2], { seed }));
  const [games, first] = [deal(), (position) => position.actions()[0]];
  let wentOnWithoutASeat = false;
  while (games.some((game) => !game.isOver)) {
    for (const game of games.filter((it) => !it.isOver)) {
      const { rules, format, boxes, player, round, scores, finished, knockedOut, faces } = structuredClone(game);
      const rebuilt = new Position(rules, format, { boxes, player, round, scores, finished, knockedOut, faces });
      assert.ok(rebuilt.equals(game.position) && !knockedOut[player]);
      wentOnWithoutASeat ||= knockedOut.includes(true);
      game.apply(first(game));
    }
  }
  assert.ok(wentOnWithoutASeat);
  deal().forEach((game, seed) => same(stb.play(game, first), Game.fromJson(games[seed].toJson())));
  games.forEach((game) => same(game, Game.fromJson(game.toJson())));
});

test("shares survive the adding of simulations", () => {
  const format = Format.rounds(1, { players: 4, shutWins: false });
  const run = (options) => stb.simulateMatch("greedy", { tiles: 4 }, format, { seed: 1, ...options });
  const [first, rest, whole] = [run({ games: 300 }), run({ games: 700, start: 300 }), run({ games: 1000 })];
  assert.ok(whole.draws[0] > 0);
  near(
    whole.shares.reduce((sum, share) => sum + share),
    1,
  );
  same(stb.addMatchSimulations(first, structuredClone(rest)), whole);
  same(stb.addMatchSimulations(stb.toData(first), stb.toData(rest)), whole);
  assert.throws(() => stb.addMatchSimulations(first, { ...rest, ties: undefined }), /missing field `ties`/);
});

test("a win among k counts 1/k, whoever is asked", () => {
  const game = [{ tiles: 3 }, Format.rounds(1, { players: 8, shutWins: false })];
  const exact = stb.evaluateMatch("greedy", ...game);
  near(exact.equity, 1 / 8);
  const sampled = stb.simulateMatch("greedy", ...game, { games: 20000, seed: 1 });
  same([exact.equity, sampled.equity], [exact.shares[0], sampled.shares[0]]);
  near(sampled.equity, 1 / 8, 4 * sampled.standardError);

  const reply = new MatchSolver("classic", "rounds", { opponent: "easy", seat: 1 });
  near(reply.value(), stb.evaluateMatch(["easy", reply]).shares[1], 1e-9);
  near(reply.value(), 0.895, 5e-4);
});

test("the standings of a game to a limit above the worst score are all found", () => {
  const game = [{ tiles: 3, scoring: "count" }, Format.rounds(3, { players: 3, limit: 4 })];
  const seats = ["easy", "easy", "perfect"];
  const { equity, standardError } = stb.simulateMatch(seats, ...game, { games: 10000, seed: 1 });
  near(equity, stb.evaluateMatch(seats, ...game).equity, 4 * standardError);
});

test("three players have perfect play, hints, a review and best replies", () => {
  const game = [{ tiles: 5 }, Format.rounds(2, { players: 3 })];
  const solver = new MatchSolver(...game);
  const shares = solver.shares();
  stb.evaluateMatch("perfect", ...game).shares.forEach((share, seat) => near(share, shares[seat]));
  const second = new Position(...game, { player: 1, scores: [4, 0, 0] }).roll([2, 3]);
  near(solver.hint(second)[0].value, solver.shares(second)[1]);

  const { unit, players } = stb.review(stb.play(new Game(...game, { seed: 1 }), "easy"), solver);
  same([unit, players.map((player) => player.start)], ["share", shares]);
  const reply = new MatchSolver(...game, { opponent: "easy", seat: 2 });
  near(stb.evaluateMatch(["easy", "easy", reply]).shares[2], reply.shares()[2]);
  assert.ok(reply.shares()[2] > shares[2]);
});
