import assert from "node:assert/strict";
import { test } from "node:test";

import { node } from "./support.js";

test("a long synchronous loop of games stays flat in memory", () => {
  const games = 30000;
  const grown = Number(node(["--expose-gc", "tests/js/long_loop.js", String(games)]));
  assert.ok(grown < 16 * games, `memory grew by ${grown} bytes`);
});

test("a solver that is never disposed of is freed once it is collected", () => {
  const code = `
    import { Rules, Solver } from "shutthebox";
    for (let made = 0; made < 30; made++) {
      new Solver(new Rules({ tiles: 17 }));
      gc();
      await new Promise((resolve) => setTimeout(resolve));
    }
    console.log(process.memoryUsage().external);`;
  const bytes = Number(node(["--expose-gc", "--input-type=module", "--eval", code]));
  assert.ok(bytes < 15 * 8 * 2 ** 17, `${bytes} bytes are more than half of the tables`);
});
