// Evaluation by any objective, and a solver's table.

import assert from "node:assert/strict";
import { test } from "node:test";

import { evaluate, Rules, Solver } from "shutthebox";

import { near, python } from "./support.js";

test("a box worked by hand", () => {
  const found = evaluate("greedy", { tiles: 2, dice: 1, sides: 3 }, { target: 1, reach: true });
  assert.deepEqual([found.objective, found.regret, found.mistakes, found.reach.length], ["target", 0, [], 4]);
  near(found.value, 7 / 9);
  near(found.expectedRolls, 5 / 3);
  [5 / 9, 1 / 3, 1 / 3, 1].forEach((chance, box) => near(found.reach[box], chance));
});

test("the best player for an aim makes no mistake by it", () => {
  for (const aim of [{ objective: "shut" }, { target: 9 }, { payoff: (open) => open.length ** 2 }]) {
    const solver = new Solver("classic", aim);
    const [byScore, best] = [evaluate(solver, "classic", { objective: "score" }), evaluate(solver, "classic", aim)];
    assert.deepEqual([byScore.objective, byScore.mistakes.length, byScore.reach], ["score", 10, null]);
    assert.deepEqual([best.objective, best.regret, best.mistakes], [solver.objective, 0, []]);
    near(best.value, solver.value());
    assert.deepEqual(evaluate(solver), best);
  }
});

test("as many mistakes as asked for", () => {
  const { mistakes, regret } = evaluate("easy", "classic", { mistakes: Number.MAX_SAFE_INTEGER });
  const added = mistakes.reduce((sum, it) => sum + it.probability * it.loss, 0);
  near(added, regret);
  for (const most of [0, 100]) assert.equal(evaluate("easy", "classic", { mistakes: most }).mistakes.length, most);
});

test("bad options are refused", () => {
  for (const [options, refusal] of [
    [{ mistakes: -1 }, { code: "invalid_argument", message: /number of mistakes cannot be -1/ }],
    [{ mistakes: 1.5 }, { name: "TypeError", message: /number of mistakes must be an integer/ }],
    [{ reach: 1 }, { name: "TypeError", message: /reach must be true or false/ }],
    [
      { objective: "shut", target: 9 },
      { code: "invalid_argument", message: /only one of/ },
    ],
    [{ aim: "shut" }, { name: "TypeError", message: /no option "aim"/ }],
  ]) {
    assert.throws(() => evaluate("hard", "classic", options), refusal);
  }
});

test("the table is Python's", () => {
  for (const moves of ["sum", "face_or_sum"]) {
    const table = `stb.Solver(stb.Rules(9, moves="${moves}"), target=5).table()`;
    const expected = python(["-c", `import json, shutthebox as stb; print(json.dumps(${table}))`]);
    assert.deepEqual(new Solver({ moves }, { target: 5 }).table(), expected);
  }
});

test("what the heap may not hold is refused", () => {
  const solver = new Solver(new Rules({ tiles: 20 }));
  assert.throws(() => solver.table(), { code: "too_large", message: /limit is 10000000/ });
  solver.dispose();
  const all = () => evaluate("easy", { tiles: 15, dice: 3 }, { mistakes: 2 ** 40 });
  assert.throws(all, { code: "too_large", message: /limit of 100000; ask for fewer/ });
});
