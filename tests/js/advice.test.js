// The advisor, the expert, and a start from any position.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as stb from "shutthebox";
import { Advisor, Bot, Format, Game, MatchSolver, Position, Solver } from "shutthebox";

import { near } from "./support.js";

const same = assert.deepEqual;
const OF_FOUR = Format.rounds(5, { players: 4 });
/** The last turn of a match, in which a score of 4 or less wins and 5 ties. */
const LAST_TURN = { round: 5, player: 3, scores: [50, 60, 60, 45], open: [1, 3, 5, 6, 8], faces: [5, 6] };
const needingFour = new Position("classic", OF_FOUR, LAST_TURN);

test("a hint in a match too large to solve goes by the standings", () => {
  const advisor = new Advisor("classic", OF_FOUR);
  same([advisor.exact, Advisor.isExactFor("classic", OF_FOUR)], [false, false]);
  const hint = advisor.hint(needingFour);
  same(
    [hint[0], new Solver().hint(needingFour)[0]].map(({ action }) => String(action)),
    ["shut 5+6", "shut 3+8"],
  );
  const payoff = (open) => -[1, 0.5, 0][1 + Math.sign(advisor.rules.score(open) - 5)];
  const lastTurn = new Solver("classic", { payoff });
  lastTurn.hint(needingFour).forEach(({ value }, at) => near(hint[at].value, -value));
  near(advisor.shares(needingFour)[3], hint[0].value);
  for (const other of [needingFour.hint(), Game.fromPosition(needingFour).hint()]) same(other, hint);
});

test("where the solve is cheap, the advisor has the solvers' values", () => {
  const [advisor, solver] = [new Advisor("classic", "rounds"), new MatchSolver()];
  const position = new Position("classic", "rounds", { round: 4, scores: [36, 30], faces: [3, 4] });
  same([advisor.exact, advisor.shares(), advisor.hint(position)], [true, solver.shares(), solver.hint(position)]);
  const alone = new Position().roll([4, 4]);
  same([new Advisor().hint(alone), alone.hint()], [new Solver().hint(alone), new Solver().hint(alone)]);
  assert.throws(() => new Advisor().shares(), stb.InvalidFormatError);
  assert.throws(() => advisor.hint(alone), stb.InvalidPositionError);
  advisor.dispose();
  assert.throws(() => advisor.shares(), /disposed of/);
});

test("an explanation has the hint's choices, with the figures of a box worked by hand", () => {
  const position = new Position({ tiles: 3, oneDie: "never" }).roll([1, 2]);
  const advisor = new Advisor(position.rules);
  const advice = advisor.explain(position);
  same(
    advice.map(({ action, value, loss, best }) => ({ action, value, loss, best })),
    advisor.hint(position),
  );
  // With 1 and 2 open, a 3 shuts the box and a 2 leaves 1. With 3 open, only a 3 has an answer.
  const [best, other] = advice;
  same([String(best.action), best.severity, other.best], ["shut 3", "best", false]);
  near(best.blockProbability, 33 / 36);
  near(other.blockProbability, 34 / 36);
  near(best.shutProbability, 2 / 36);
  near(best.expectedScore, (33 * 3 + 1) / 36);
  assert.ok(stb.SEVERITIES.slice(1).includes(other.severity) && other.sentence.length > 0);
  same(stb.toData(other).block_probability, other.blockProbability);
});

test("a review is the advisor's, and finds no fault with the best bots", () => {
  for (const [format, level, exact] of [
    ["rounds", "perfect", true],
    [OF_FOUR, "expert", false],
  ]) {
    const game = stb.play(new Game("classic", format, { seed: 1 }), level);
    const review = stb.review(game);
    same(review, stb.review(game, new Advisor("classic", format)));
    same([review.exact, [...new Set(review.decisions.map((step) => step.severity))]], [exact, ["best"]]);
    assert.ok(review.steps[0].position.equals(game.start));
  }
});

test("the expert's skill runs from the easy bot to its best", () => {
  const means = [0, 0.3, 0.6, 1].map((skill) => stb.evaluate(new Bot("expert", "classic", "solo", { skill })).value);
  near(means[0], stb.evaluate("easy").value);
  near(means[3], new Solver().value());
  assert.ok(means[0] > means[1] && means[1] > means[2] && means[2] > means[3], String(means));
  same(
    [new Bot("expert").skill, new Bot("expert", "odds", "duel", { skill: 0.5 }).skill, new Bot("hard").skill],
    [1, 0.5, null],
  );
  for (const skill of [-0.1, 2, NaN]) assert.throws(() => new Bot("expert", "odds", "solo", { skill }), /from 0 to 1/);
  assert.throws(() => new Bot("expert", "odds", "solo", { skill: "1" }), TypeError);
  const progress = () => assert.fail("it was solved");
  assert.throws(() => new Bot("perfect", "classic", "rounds", { skill: 1, progress }), /only the expert/);
});

test("a game from a position saves, loads, copies and undoes", () => {
  const game = Game.fromPosition(stb.toData(needingFour), { seed: 7, index: 2, meta: { a: "b" } });
  same([game.history, game.start, game.position, game.index], [[], needingFour, needingFour, 2]);
  game.shut([3, 8]);
  game.undo();
  game.shut([5, 6]);
  const twins = [Game.fromJson(game.toJson()), game.copy(), game.copy({ seed: 7 })];
  stb.play(game, "expert");
  for (const twin of twins) assert.ok(stb.play(twin, "expert").equals(game) && twin.start.equals(needingFour));
  same([game.meta, stb.toData(game).start.round, new Game().start], [{ a: "b" }, 5, new Position()]);
});

test("evaluations and simulations start from a position", () => {
  const position = needingFour;
  near(stb.evaluate("hard", undefined, { position }).expectedScore, new Solver().hint(position)[0].value);
  const { shares } = stb.evaluateMatch("hard", undefined, undefined, { position });
  const { distribution } = stb.evaluate("hard", undefined, { position });
  near(
    shares[3],
    [...distribution].reduce((sum, [score, chance]) => sum + chance * [1, 0.5, 0][1 + Math.sign(score - 5)], 0),
  );

  const options = { games: 200, seed: 1, position };
  const games = (level) =>
    Array.from({ length: 200 }, (_, index) => stb.play(Game.fromPosition(position, { seed: 1, index }), level));
  const run = stb.simulateMatch("expert", options);
  same(
    [run.wins[3], run.position],
    [games("expert").filter(({ winners }) => String(winners) === "3").length, position],
  );
  near(stb.simulate("hard", options).mean, games("hard").reduce((sum, game) => sum + game.sheet[3][0], 0) / 200);
  const more = structuredClone(stb.simulateMatch("expert", { ...options, start: 200 }));
  same(stb.addMatchSimulations(run, more), stb.simulateMatch("expert", { ...options, games: 400 }));

  assert.throws(() => stb.simulate("hard", "odds", options), { code: "invalid_position", message: /other rules/ });
  assert.throws(() => stb.simulateMatch("hard", "classic", "duel", options), /another format/);
});

test("a table of four to a limit is evaluated exactly", () => {
  const { shares } = stb.evaluateMatch("hard", "classic", Format.rounds({ players: 4, limit: 45 }));
  const known = [0.2781725196612347, 0.258130166678241, 0.2400256651684545, 0.22367164849207014];
  known.forEach((share, seat) => near(shares[seat], share, 1e-9));
});
