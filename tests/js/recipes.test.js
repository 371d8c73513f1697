// The recipes of the manual, run from its own text, and the package under Jest.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";

import { transformSync } from "esbuild";
import { Game } from "shutthebox";

import { assertStreams, bundle, POLICY, recipes, runJest, serveScripts } from "./recipe-hosts.js";
import { node, ROOT, snippets } from "./support.js";

describe("in a page", () => {
  const open = serveScripts();

  test("a Worker gives the page its hint", async (t) => {
    const [, worker, script] = recipes("mjs");
    const { page, complaints, failed } = await open(t, await bundle(script), { worker: await bundle(worker) });
    await Promise.race([failed, page.locator("body", { hasText: /./ }).waitFor()]);
    const game = new Game("full_house", "rounds", { seed: 7 });
    game.roll();
    game.apply(game.hint()[0]);
    const shown = await page.textContent("body");
    assert.deepEqual(complaints, []);
    assert.match(shown, /^It is better to shut/);
    assert.ok(shown.endsWith(game.render()), shown);
  });

  test("the board plays in React after rendering on a server", async (t) => {
    const [recipe] = snippets("docs/board.md", "jsx");
    const onServer = `${recipe} import { renderToString } from "react-dom/server"; console.log(renderToString(<Solo />));`;
    const input = transformSync(onServer, { loader: "jsx", jsx: "automatic" }).code;
    const rendered = node(["--input-type=module"], { input }).trim();
    assert.match(rendered, /^<shutthebox-board/);
    const hydrate =
      'import { hydrateRoot } from "react-dom/client"; hydrateRoot(document.querySelector("main"), <Solo />);';
    const { page, complaints } = await open(t, await bundle(recipe + hydrate), { rendered });
    await page.getByRole("button", { name: "Roll" }).click();
    await page.getByText("You rolled 8.").waitFor();
    assert.deepEqual(complaints, []);
  });

  test("shutthebox/core loads by streaming", (t) => assertStreams(t, open));

  test("both entry points need 'wasm-unsafe-eval'", async (t) => {
    for (const script of [recipes("mjs")[0], 'import "shutthebox";']) {
      const { failed } = await open(t, await bundle(script), { policy: POLICY.replace(" 'wasm-unsafe-eval'", "") });
      assert.match((await failed).message, /WebAssembly.*Content Security/is);
    }
  });
});

/** A test for Jest, which has this source. */
function saveUnderJest() {
  const { Game } = globalThis.stb;
  const game = new Game("classic", "solo", { seed: 7, meta: { name: "Zoë 🎲" } });
  game.roll();
  const loaded = Game.fromJson(game.toJson());
  globalThis.expect([loaded.meta.name, loaded.faces]).toStrictEqual(["Zoë 🎲", [4, 4]]);
}

/** A test for Jest, which has this source. */
async function boardUnderJsdom() {
  const { Advisor, Game, toData } = globalThis.stb;
  const [board, game] = [document.createElement("shutthebox-board"), new Game("classic", "rounds", { seed: 7 })];
  document.body.append(board);
  board.on("action", (action) => game.apply(action));
  game.roll();
  board.position = toData(game.position);
  board.hint = { choices: toData(new Advisor("classic", "rounds").explain(game)), unit: "share" };
  await Promise.resolve();
  for (const part of [".choices button", ".go"]) board.shadowRoot.querySelector(part).click();
  globalThis.expect(game.open).not.toContain(8);
}

test("Jest requires the package, with jsdom and without, and plays on the board", (t) => {
  const file = (environment, body, imports = "") =>
    `/** @jest-environment ${environment} */ ${imports} globalThis.stb = require("shutthebox"); test("it", ${body});`;
  // The board is an ES module, which a project's own transform hands to Jest.
  const board = readFileSync(join(ROOT, "bindings/wasm/dist/esm/board.js"), "utf8");
  const files = {
    "node.test.js": file("node", saveUnderJest),
    "jsdom.test.js": file("jsdom", saveUnderJest),
    "board.js": transformSync(board, { format: "cjs" }).code,
    "board.test.js": file("jsdom", boardUnderJsdom, 'require("./board.js");'),
  };
  assert.deepEqual(runJest(t, files), [3, 3]);
});
