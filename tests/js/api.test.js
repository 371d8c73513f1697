import assert from "node:assert/strict";
import { test } from "node:test";

import * as stb from "shutthebox";
import { Bot, Format, Game, MatchSolver, Position, Records, Rules, Solver } from "shutthebox";

import { rulesOf } from "./consumer/answers.js";
import { FIGURES, near, python } from "./support.js";

const same = assert.deepEqual;
const sum = (numbers) => [...numbers].reduce((total, number) => total + number, 0);

test("the lists of names are the core's, in its order", () => {
  const lists = ["PRESETS", "SCORINGS", "ONE_DIE_RULES", "MOVE_RULES", "BACK_ROWS", "FORMATS", "BOTS", "SEVERITIES"];
  const code = `import json, sys, shutthebox as stb
print(json.dumps([[getattr(stb, name) for name in sys.argv[1:]], [stb.Rules.preset(p).to_json() for p in stb.PRESETS]]))`;
  const [names, presets] = python(["-c", code, ...lists]);
  same(
    lists.map((list) => stb[list]),
    names,
  );
  same(
    stb.PRESETS.map((name) => Rules.preset(name).toJson()),
    presets,
  );
  for (const scoring of stb.SCORINGS) same(new Rules({ scoring }).scoring, scoring);
  for (const oneDie of stb.ONE_DIE_RULES) same(new Rules({ oneDie }).oneDie, oneDie);
  for (const moves of stb.MOVE_RULES) same(new Rules({ moves }).moves, moves);
  for (const kind of stb.FORMATS) same(new Game("classic", kind).format.kind, kind);
  for (const level of stb.BOTS) same(new Bot(level).level, level);
});

test("rules have their fields, and survive JSON", () => {
  const options = {
    tiles: [2, 3, 24],
    scoring: "count",
    oneDie: "low_total",
    oneDieForced: true,
    dice: 3,
    sides: 8,
    moves: "sum",
    maxTiles: 2,
    losingTotals: [7],
    oneDieAfter: [],
    backRow: null,
    frontWeight: 1,
    oneDieLimit: null,
    firstTile: null,
    answers: { "1+2+8": [5, [24]] },
    points: null,
  };
  const rules = new Rules(options);
  same({ ...rules }, options);
  same([rules.boxCount, rules.worstScore, rules.replace({ maxTiles: null }).maxTiles], [8, 3, null]);
  assert.ok(Rules.fromJson(rules.toJson()).equals(rules) && !rules.equals(new Rules()));
  same(
    [...rules.boxes()].map((open) => rules.index(open)),
    [0, 1, 2, 3, 4, 5, 6, 7],
  );
  same(Rules.preset("digits", { tiles: 12 }).score(new Set([6, 2, 3])), 236);
  assert.throws(() => (rules.dice = 1), TypeError);
});

test("legal moves are the open tiles that add up to the roll", () => {
  const rules = new Rules({ tiles: 7 });
  const boxes = [...rules.boxes()];
  for (const open of boxes) {
    for (const { total, faces, ways, probability } of rules.rolls()) {
      const expected = boxes.filter((tiles) => sum(tiles) === total && tiles.every((tile) => open.includes(tile)));
      same(rules.legalMoves(open, total).sort(), expected.sort());
      same(rules.legalMoves(open, faces).sort(), expected);
      same([ways, probability], [6 - Math.abs(7 - total), ways / 36]);
    }
  }
  same([rules.diceOptions([7]), rules.diceOptions([6]), rules.rolls({ dice: 1 }).length], [[2], [1, 2], 6]);
});

test("formats have their options", () => {
  const leftOut = { limit: null, knockout: false, rotate: false, handicap: null };
  const usual = { kind: "rounds", count: 5, players: 2, shutWins: true, ...leftOut };
  same({ ...Format.rounds() }, usual);
  same({ ...Format.rounds(3, { players: 4, shutWins: false }) }, { ...usual, count: 3, players: 4, shutWins: false });
  same({ ...Format.duel({ players: 3 }) }, { ...usual, kind: "duel", count: 1, players: 3, shutWins: false });
  same(
    [Format.solo().players, Format.duel().equals(Format.duel()), Format.duel().equals(Format.solo())],
    [1, true, false],
  );
});

test("a game rolls, shuts, undoes and ends", () => {
  const game = new Game(new Rules({ tiles: 3 }), Format.rounds(1));
  same(game.roll({ faces: [1, 2] }), { faces: [1, 2], total: 3, blocked: false });
  same([game.phase, game.faces, game.legalMoves(), game.canUndo], ["shut", [1, 2], [[3], [1, 2]], false]);
  const before = game.toJson();
  game.shut([3]);
  same([game.open, game.canUndo, game.diceOptions()], [[1, 2], true, [1, 2]]);
  game.undo();
  same(game.toJson(), before);
  same(game.apply([2, 1]), null);
  assert.ok(game.roll({ faces: [6] }).blocked);
  same([game.player, game.round, game.finished, game.canUndo], [1, 1, [true, false], false]);
  game.roll({ faces: [6, 6] });
  same([game.isOver, game.scores, game.sheet, game.winners, game.actions()], [true, [3, 6], [[3], [6]], [0], []]);
  same(
    game.history.map((event) => event.kind),
    ["roll", "shut", "roll", "turn_end", "roll", "turn_end"],
  );
});

test("at every step of every game, the save and a copy go on as the game does", () => {
  for (const [index, preset] of stb.PRESETS.entries()) {
    for (const format of ["solo", Format.rounds(2, { players: 3 }), "duel"]) {
      const game = new Game(preset, format, { seed: 2n ** 63n + 1n, index, meta: { name: "Zoë" } });
      for (let step = 0; !game.isOver; step++) {
        const twins = [Game.fromJson(game.toJson()), game.copy()];
        const action = game.actions().at(step % game.actions().length);
        for (const each of [game, ...twins]) {
          if (step % 5 === 4 && each.canUndo) each.undo();
          else if (step % 7 === 6 && action.kind === "roll") each.roll({ faces: Array(action.dice).fill(3) });
          else each.apply(action);
        }
        const facts = (it) => [it.toJson(), it.history, it.seed, it.index, it.meta, it.canUndo, String(it), it.boxes];
        for (const twin of twins) same(facts(twin), facts(game));
      }
    }
  }
});

test("a drawn seed replays, and a copy with a seed has that seed's dice", () => {
  const game = stb.play(new Game(), "easy");
  same(stb.play(new Game("classic", "solo", { seed: game.seed }), "easy").history, game.history);
  assert.notEqual(new Game().seed, game.seed);
  const [copy, fresh] = [new Game().copy({ seed: 9 }), new Game("classic", "solo", { seed: 9 })];
  same(stb.play(copy, "greedy").history, stb.play(fresh, "greedy").history);
});

test("a position is set up directly, and its steps leave it as it was", () => {
  const position = new Position("classic", "rounds", { open: [1, 2, 8], player: 1, round: 4, scores: [36, 30] });
  const after = position.roll([4, 4]).shut([8]);
  same([position.open, after.open, after.player, after.round, after.scores], [[1, 2, 8], [1, 2], 1, 4, [36, 30]]);
  assert.ok(new Game().position.equals(new Position()) && !after.equals(position));
  same(new Position("classic", "duel", { boxes: [[1], [2]], finished: [false, true] }).boxes, [[1], [2]]);
});

test("the solver's values, rankings and hints agree with each other", () => {
  const solver = new Solver();
  const open = [1, 2, 3, 5, 8];
  same(solver.values()[solver.rules.index(open)], solver.value(open));
  const ranked = solver.rankMoves(open, 8);
  same(ranked[0], { action: { kind: "shut", tiles: [8] }, value: solver.value([1, 2, 3, 5]), loss: 0, best: true });
  near(ranked[2].loss, ranked[2].value - ranked[0].value);
  same(solver.hint(new Position("classic", "solo", { open, faces: [4, 4] })), ranked);
  same(solver.rankDice([1])[0].action, { kind: "roll", dice: 1 });
  same(solver.exactValue([1]), { numerator: 5n, denominator: 6n });
  near(new Solver("classic", { payoff: sum }).value(), solver.value());
});

test("the largest games are solved", () => {
  for (const { rules, expected_score, duel_equity } of FIGURES.large) {
    const solver = duel_equity ? new MatchSolver(rulesOf(stb, rules), "duel") : new Solver(rulesOf(stb, rules));
    near(solver.value(), duel_equity ?? expected_score);
    solver.dispose();
  }
});

test("a match's hints are in the mover's equity", () => {
  const solver = new MatchSolver("classic", Format.rounds(1));
  const position = new Position("classic", solver.format, { player: 1, scores: [10, 0], faces: [3, 4] });
  const [best] = solver.hint(position);
  near(best.value, 1 - solver.value(position.shut(best.action.tiles)));
  same([MatchSolver.supports("classic", "duel"), MatchSolver.supports("twenty", "duel")], [true, false]);
});

test("a bot chooses, plays and tells its policy", () => {
  const [bot, game] = [new Bot("easy", "classic", "solo", { seed: 4 }), new Game()];
  game.roll({ faces: [1, 2] });
  same(
    [...bot.policy(game)],
    game.actions().map((action) => [action, 0.5]),
  );
  const action = bot.choose(game);
  same([game.phase, bot.seed], ["shut", 4n]);
  same([bot.play(game), game.history.at(-1).tiles], [action, action.tiles]);
});

test("a seeded bot draws anew in each game", () => {
  const bot = new Bot("easy", "classic", "solo", { seed: 1 });
  const scores = Array.from(
    { length: 2000 },
    (_, seed) => stb.play(new Game("classic", "solo", { seed }), bot).scores[0],
  );
  // The standard error is about 0.2, and the same draws in every game would give 24.
  near(sum(scores) / scores.length, stb.evaluate("easy").expectedScore, 0.8);
  same(stb.play(new Game("classic", "solo", { seed: 5 }), bot).scores, [scores[5]]);
});

test("a solver or bot refuses another game", () => {
  const [solver, match] = [new Solver("odds"), new MatchSolver("odds", "duel")];
  for (const call of [
    () => stb.evaluate(solver, "evens"),
    () => stb.simulate(solver, "evens", { games: 1 }),
    () => stb.play(new Game("evens"), solver),
    () => stb.review(stb.play(new Game("evens"), "easy"), solver),
    () => stb.evaluate(match),
    () => stb.evaluateMatch(match, "odds", "rounds"),
    () => stb.simulateMatch(new Bot("perfect", "odds", "duel"), "odds", "rounds", { games: 1 }),
  ]) {
    assert.throws(call, { code: /^invalid_/, message: /other|another|made for|solved for/ }, String(call));
  }
});

test("an evaluation adds up, under the rules of its bot", () => {
  const it = stb.evaluate(new Bot("greedy", "tile_count"));
  near(sum(it.distribution.values()), 1);
  near(sum([...it.distribution].map(([score, chance]) => score * chance)), it.expectedScore);
  near(it.regret, it.expectedScore - new Solver("tile_count").value());
  const [{ position, best, loss }] = it.mistakes;
  assert.ok(loss > 0);
  same(new Solver("tile_count").hint(position)[0].action, best);
  const { win, draw, loss: lost, equity } = stb.evaluateMatch(["easy", "hard"]);
  near(win + draw + lost, 1);
  near(win + draw / 2, equity);
});

test("a simulation is the games of its seed", () => {
  const played = (format, players) =>
    Array.from({ length: 50 }, (_, at) => stb.play(new Game("classic", format, { seed: 3, index: 10 + at }), players));
  const options = { games: 50, seed: 3, start: 10 };
  const solo = stb.simulate("easy", "classic", options);
  near(solo.mean, sum(played("solo", "easy").map((game) => game.scores[0])) / 50);
  same([solo.games, solo.seed, sum(solo.histogram.values())], [50, 3n, 50]);
  const winners = played("duel", ["easy", "greedy"]).map((game) => String(game.winners));
  const count = (who) => winners.filter((each) => each === who).length;
  const { wins, draws } = stb.simulateMatch(["easy", "greedy"], "classic", "duel", options);
  same([wins, draws[0]], [[count("0"), count("1")], count("0,1")]);
});

test("a review splits a result into luck and losses", () => {
  const game = stb.play(new Game("classic", "solo", { seed: 1 }), "easy");
  const { unit, players, decisions, rolls } = stb.review(game);
  same([unit, players[0].result], ["score", game.scores[0]]);
  near(players[0].start - sum(rolls.map((it) => it.luck)) + sum(decisions.map((it) => it.loss)), game.scores[0]);
  const duel = stb.play(new Game("classic", "duel", { seed: 1 }), ["easy", "perfect"]);
  const match = stb.review(duel, new MatchSolver("classic", "duel"));
  same([match.unit, match.players[1].loss], ["equity", 0]);
});

test("records keep the best turn, and merge in any order", () => {
  const blockedAfter = (tile, rules = "classic") => {
    const game = new Game(Rules.preset(rules, { tiles: 3 }));
    game.roll({ faces: [tile] });
    game.shut([tile]);
    game.roll({ faces: [6, 6] });
    return game;
  };
  const [first, second] = [new Records(), new Records()];
  same(
    [1, 2, 1].map((tile) => first.add(blockedAfter(tile))),
    [true, true, false],
  );
  second.add(blockedAfter(3));
  second.add(blockedAfter(3, "digits"));
  const copy = Records.fromJson(first.toJson());
  first.merge(second);
  second.merge(copy);
  same([first.toJson(), first.size, first.best()], [second.toJson(), 2, null]);
  const { score, open, format } = first.best(new Rules({ tiles: 3 }));
  same([score, open, format], [3, [1, 2], "solo"]);
});

test("equal actions are one object, so a policy can be looked up", () => {
  const game = new Game("classic", "solo", { seed: 7 });
  const easy = new Bot("easy");
  same(easy.policy(game).get(game.actions()[0]), 1);
  game.roll({ faces: [4, 4] });
  for (const action of game.actions()) near(easy.policy(game).get(action), 1 / 6);
  assert.ok(game.actions().includes(new Solver().hint(game)[0].action));
  assert.equal(new Set(game.actions()).size, 6);
  assert.throws(() => (easy.choose(game).tiles = [1]), TypeError);
});

test("JSON.stringify writes what fromJson reads", () => {
  const rules = Rules.preset("digits", { maxTiles: 2 });
  const game = stb.play(new Game(rules, "solo", { seed: 2n ** 64n - 1n, meta: { name: "é" } }), "hard");
  const records = new Records();
  records.add(game);
  for (const value of [rules, game, records]) {
    same(value.constructor.fromJson(JSON.stringify(value)).toJson(), value.toJson());
  }
});

test("a match solver tells what it replies to", () => {
  same(new MatchSolver("odds", "duel", { opponent: "greedy" }).opponent, "greedy");
  same(new MatchSolver("odds", "duel").opponent, null);
});
