// What the build takes out of the .wasm.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT } from "./support.js";

test("the module has its error messages, and names no source file", () => {
  const text = readFileSync(join(ROOT, "bindings/wasm/dist/shutthebox.wasm"), "latin1");
  assert.ok(text.includes("the progress callback cancelled the work"));
  assert.deepEqual(text.match(/[\w/.-]{3,}\.rs\b/g), null);
});
