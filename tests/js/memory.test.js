import assert from "node:assert/strict";
import { test } from "node:test";

import { node } from "./support.js";

test("a long synchronous loop of games stays flat in memory", () => {
  const games = 12000;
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

test("actions from untrusted text are not kept for good, and equal ones stay one object", () => {
  const code = `
    import { Action } from "shutthebox";
    const all = Array.from({ length: 24 }, (_, at) => at + 1);
    const read = (bits) => Action.fromJson({ kind: "shut", tiles: all.filter((tile) => (bits >> (tile - 1)) & 1) });
    for (let bits = 1; bits < 20000; bits++) read(bits);
    const [held, dropped] = [read(20000), new WeakRef(read(20001))];
    read(20002);
    await new Promise((resolve) => setTimeout(resolve));
    gc();
    console.log(dropped.deref(), read(20000) === held);`;
  assert.equal(node(["--expose-gc", "--input-type=module", "--eval", code]), "undefined true\n");
});

test("a full memory refuses new tables, and still gives the values of an old one", () => {
  const code = `
    import { Rules, Solver, TooLargeError } from "shutthebox";
    const held = [new Solver("twenty")];
    for (let tiles = 20; tiles > 14; ) {
      try {
        held.push(new Solver(new Rules({ tiles })));
      } catch (error) {
        if (!(error instanceof TooLargeError)) throw error;
        tiles--;
      }
    }
    console.log(held[0].values().at(-1) === held[0].value());`;
  const pagesOf64KiB = 600;
  assert.equal(node([`--wasm-max-mem-pages=${pagesOf64KiB}`, "--input-type=module", "--eval", code]), "true\n");
});
