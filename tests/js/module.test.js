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

test("a trap is an error, and leaves the module and its stack as they were", () => {
  // The text fits in the memory, but the list that is read from it does not.
  const code = `
    let stack;
    WebAssembly.Instance = class extends WebAssembly.Instance {
      constructor(...parts) {
        stack = super(...parts).exports.__stack_pointer;
      }
    };
    const { Game, Rules, Solver } = await import("shutthebox");
    const [solver, game, before] = [new Solver(), new Game("classic", "solo", { seed: 7 }), stack.value];
    try {
      Rules.fromJson({ tiles: Array(300000).fill(1) });
    } catch (error) {
      console.log(error.message, error.cause.name);
    }
    console.log(stack.value - before, solver.value().toFixed(3), game.roll().total);`;
  const printed = node(["--wasm-max-mem-pages=64", "--input-type=module", "--eval", code]);
  assert.match(printed, /^shutthebox ran out of memory.* RuntimeError\n0 11.009 8\n$/);
});
