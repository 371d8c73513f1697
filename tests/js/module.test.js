// The .wasm as it is published.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { node, ROOT } from "./support.js";

test("the module names no folder of the machine that built it", () => {
  const text = readFileSync(join(ROOT, "bindings/wasm/dist/shutthebox.wasm"), "latin1");
  assert.ok(text.includes("the progress callback cancelled the work"));
  for (const folder of [ROOT, join(homedir(), ".cargo")]) assert.ok(!text.includes(folder), folder);
});

test("a trap is an error like any other, however often it happens", () => {
  // Each of these texts fits in the memory, but the list that is read from it does not.
  const code = `
    import { Game, Rules, Solver } from "shutthebox";
    const [solver, game] = [new Solver(), new Game("classic", "solo", { seed: 7 })];
    const text = JSON.stringify({ tiles: Array(300000).fill(1) });
    const messages = new Set();
    for (let times = 0; times < TIMES; times++) {
      try {
        Rules.fromJson(text);
      } catch (error) {
        messages.add(error.message + ": " + error.cause?.name);
      }
    }
    console.log([...messages].join(), solver.value().toFixed(3), game.roll().total);`;
  const printed = node(["--wasm-max-mem-pages=64", "--input-type=module", "--eval", code.replace("TIMES", "20000")]);
  assert.match(printed, /^shutthebox ran out of memory[^,]*: RuntimeError 11.009 8\n$/);
});
