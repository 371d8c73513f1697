// Every JavaScript snippet and example runs. The snippets of one page run in order, as one module.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { node, ROOT, run, snippets } from "./support.js";

const filesIn = (folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);

const scriptsOf = (page) => snippets(page, "js", "javascript");

const pages = ["README.md", "bindings/wasm/README.md", ...filesIn("docs").filter((name) => name.endsWith(".md"))];
const withSnippets = pages.filter((page) => scriptsOf(page).length > 0);

test("snippets are found", () => assert.ok(withSnippets.includes("docs/javascript.md")));

for (const page of withSnippets) {
  test(`the snippets of ${page} run`, () => void node(["--input-type=module"], { input: scriptsOf(page).join("\n") }));
}

test("the example plays a match", () => {
  assert.match(node(["examples/js/own_strategy.js"]), /11\.009.*seat 0 scores/s);
});

test("make web serves the game", { timeout: 300_000 }, async (t) => {
  const env = { ...process.env, NO_COLOR: "1" };
  const server = spawn("make", ["web"], { cwd: ROOT, env, detached: true, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => process.kill(-server.pid));
  let url;
  for await (const line of createInterface(server.stdout))
    if ((url = /http:\/\/127\.0\.0\.1:\d+\//.exec(line)?.[0])) break;
  const fetched = async (path) => (await globalThis.fetch(url + path)).text();
  assert.match(await fetched(""), /src\/main\.ts/);
  assert.match(await fetched("src/main.ts"), /dist\/esm\/index\.js|deps\/shutthebox/);
});

test("make web-build writes it as static files", () => {
  run("make", ["web-build"]);
  assert.match(readFileSync(join(ROOT, "examples/web/dist/index.html"), "utf8"), /src="\.\/assets\//);
});
