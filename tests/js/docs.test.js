// Every JavaScript snippet and example runs. The snippets of one page run in order, as one module.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { node, ROOT } from "./support.js";

const filesIn = (folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);

function snippets(page) {
  const blocks = readFileSync(join(ROOT, page), "utf8").matchAll(/^```(?:js|javascript)\n(.*?)^```$/gms);
  return [...blocks].map(([, code]) => code);
}

const pages = ["README.md", "bindings/wasm/README.md", ...filesIn("docs").filter((name) => name.endsWith(".md"))];
const withSnippets = pages.filter((page) => snippets(page).length > 0);

test("snippets are found", () => assert.ok(withSnippets.includes("docs/javascript.md")));

for (const page of withSnippets) {
  test(`the snippets of ${page} run`, () => void node(["--input-type=module"], { input: snippets(page).join("\n") }));
}

test("the example plays a match", () => {
  assert.match(node(["examples/js/own_strategy.js"]), /11\.009.*seat 0 scores/s);
});
