// The recipes of the manual, run from its own text: in a browser under a strict policy, and in Jest.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { build, transformSync } from "esbuild";
import { Game, Rules, Solver } from "shutthebox";
import { compile } from "svelte/compiler";
import { compileScript, parse } from "vue/compiler-sfc";

import { launch } from "./browser.js";
import { node, ROOT, snippets, tool } from "./support.js";

const MANUAL = "docs/javascript.md";
const recipes = (language) => snippets(MANUAL, language);
const [, POLICY] = /`(script-src [^`]+)`/.exec(readFileSync(join(ROOT, MANUAL), "utf8"));
const WASM = readFileSync(join(ROOT, "bindings/wasm/dist/shutthebox.wasm"));
const PAGE = '<!doctype html><link rel="icon" href="data:,"><main></main><script type="module" src="app.js"></script>';

/** A development build, in which the frameworks check most. `component` is what it imports as "component". */
async function bundle(contents, component) {
  const provide = ({ onResolve, onLoad }) => {
    onResolve({ filter: /^component$/ }, ({ path }) => ({ path, namespace: "manual" }));
    onLoad({ filter: /./, namespace: "manual" }, () => ({ contents: component, resolveDir: ROOT }));
  };
  const { outputFiles } = await build({
    stdin: { contents, loader: "jsx", resolveDir: ROOT },
    plugins: [{ name: "component", setup: provide }],
    define: {
      __VUE_OPTIONS_API__: "true",
      __VUE_PROD_DEVTOOLS__: "false",
      __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: "true",
    },
    conditions: ["development"],
    jsx: "automatic",
    format: "esm",
    bundle: true,
    write: false,
  });
  return outputFiles[0].text;
}

describe("in a page", () => {
  let server, browser, served;

  before(async () => {
    server = createServer(({ url }, response) => {
      const [type, body] = {
        "/": ["text/html", PAGE.replace("<main>", `<main>${served.rendered}`)],
        "/app.js": ["text/javascript", served.script],
        "/shutthebox.wasm": ["application/wasm", WASM],
      }[url] ?? ["text/plain"];
      response.writeHead(body ? 200 : 404, { "content-type": type, "content-security-policy": served.policy });
      response.end(body);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    browser = await launch();
  });

  after(async () => {
    await browser?.close();
    server?.close();
  });

  /** The page, and the list of all that it complains of. */
  async function open(t, script, policy = POLICY, rendered = "") {
    served = { script, policy, rendered };
    const [page, complaints] = [await browser.newPage(), []];
    t.after(() => page.close());
    const failed = new Promise((resolve) => page.on("pageerror", resolve));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (it) => ["error", "warning"].includes(it.type()) && complaints.push(it.text()));
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    return { page, complaints, failed };
  }

  /** Plays the best action of each position, and finds the page at each with the box and the buttons that it should have. */
  async function playsThrough(t, script, { ranked = false } = {}) {
    const { page, complaints } = await open(t, script);
    const [game, solver] = [new Game("classic", "solo", { seed: 7 }), new Solver()];
    for (;;) {
      const choices = solver.hint(game);
      const actions = ranked ? choices.map(({ action }) => action) : game.actions();
      const expected = [`Open: ${game.open.join(" ")}`, ...actions].join("|");
      const shown = page.locator("p, button");
      for (let tries = 0; tries < 500 && complaints.length === 0; tries++) {
        if ((await shown.allTextContents()).join("|") === expected) break;
        await page.waitForTimeout(20);
      }
      assert.deepEqual([complaints, (await shown.allTextContents()).join("|")], [[], expected]);
      if (game.isOver) return { page, game };
      const best = page.locator(ranked ? "button.best" : `button:text-is("${choices[0].action}")`).first();
      await best.dispatchEvent("click");
      game.apply(choices[0].action);
    }
  }

  test("React plays with a solver in StrictMode", async (t) => {
    const [recipe] = recipes("jsx");
    assert.match(recipe, /render\(<StrictMode>/);
    await playsThrough(t, await bundle(recipe), { ranked: true });
  });

  test("a zustand store selects the position, the history and the sheet", async (t) => {
    const { page, game } = await playsThrough(t, await bundle(recipes("jsx")[1]));
    assert.equal(await page.textContent("output"), `${game.history.length} events, scores ${game.scores[0]}`);
  });

  test("the board plays in React after rendering on a server", async (t) => {
    const [recipe] = snippets("docs/board.md", "jsx");
    const onServer = `${recipe} import { renderToString } from "react-dom/server"; console.log(renderToString(<Solo />));`;
    const input = transformSync(onServer, { loader: "jsx", jsx: "automatic" }).code;
    const rendered = node(["--input-type=module"], { input }).trim();
    assert.match(rendered, /^<shutthebox-board/);
    const hydrate =
      'import { hydrateRoot } from "react-dom/client"; hydrateRoot(document.querySelector("main"), <Solo />);';
    const { page, complaints } = await open(t, await bundle(recipe + hydrate), POLICY, rendered);
    await page.getByRole("button", { name: "Roll" }).click();
    await page.getByText("You rolled 8.").waitFor();
    assert.deepEqual(complaints, []);
  });

  test("Vue plays", async (t) => {
    const { content } = compileScript(parse(recipes("vue")[0]).descriptor, { id: "box", inlineTemplate: true });
    const app = 'import { createApp } from "vue"; import Box from "component"; createApp(Box).mount("main");';
    await playsThrough(t, await bundle(app, content));
  });

  test("Svelte plays", async (t) => {
    const { js, warnings } = compile(recipes("svelte")[0], { dev: true, filename: "Box.svelte" });
    assert.deepEqual(warnings, []);
    const app = 'import { mount } from "svelte"; import Box from "component"; mount(Box, { target: document.body });';
    await playsThrough(t, await bundle(app, js.code));
  });

  test("shutthebox/core loads by streaming", async (t) => {
    const withoutBuffering = 'Response.prototype.arrayBuffer = () => { throw new Error("it did not stream"); };';
    const { page, complaints, failed } = await open(t, withoutBuffering + (await bundle(recipes("mjs")[0])));
    await Promise.race([failed, page.locator("body", { hasText: /./ }).waitFor()]);
    assert.deepEqual([complaints, await page.textContent("body")], [[], new Rules().describe()]);
  });

  test("both entry points need 'wasm-unsafe-eval'", async (t) => {
    for (const script of [recipes("mjs")[0], 'import "shutthebox";']) {
      const { failed } = await open(t, await bundle(script), POLICY.replace(" 'wasm-unsafe-eval'", ""));
      assert.match((await failed).message, /WebAssembly.*Content Security/is);
    }
  });
});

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
  const cwd = mkdtempSync(join(tmpdir(), "shutthebox-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(join(ROOT, "bindings/wasm"), join(cwd, "node_modules/shutthebox"));
  // Jest leaves what is installed as it is, but does not know a link for that.
  const jest = { transformIgnorePatterns: ["/dist/cjs/"], cacheDirectory: join(cwd, "cache") };
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ jest }));
  const [recipe] = recipes("cjs");
  assert.match(recipe, /@jest-environment jsdom/);
  writeFileSync(join(cwd, "jsdom.test.js"), recipe);
  writeFileSync(join(cwd, "node.test.js"), recipe.replace("jsdom", "node"));
  // The board is an ES module, which a project's own transform hands to Jest.
  const board = readFileSync(join(ROOT, "bindings/wasm/dist/esm/board.js"), "utf8");
  writeFileSync(join(cwd, "board.js"), transformSync(board, { format: "cjs" }).code);
  const imports = '/** @jest-environment jsdom */ require("./board.js"); globalThis.stb = require("shutthebox");';
  writeFileSync(join(cwd, "board.test.js"), `${imports} test("the board plays", ${boardUnderJsdom});`);
  const { numPassedTests, numTotalTests } = JSON.parse(
    tool("jest", ["--json", "--runInBand", "--no-watchman"], { cwd }),
  );
  assert.deepEqual([numPassedTests, numTotalTests], [3, 3]);
});
