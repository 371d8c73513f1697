// The tarball that `make npm` writes, installed outside the checkout and used in every way that it may be.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

import { assertAccessible } from "./browser.js";
import { answers } from "./consumer/answers.js";
import { servePages } from "./pages.js";
import { FIGURES, near, node, python, ROOT, run, snippets, tool } from "./support.js";

const [, VERSION] = /^version = "(.*)"/m.exec(readFileSync(join(ROOT, "Cargo.toml"), "utf8"));
const TARBALL = join(ROOT, `dist/shutthebox-${VERSION}.tgz`);

describe("the installed tarball", () => {
  let cwd, inPython;
  const open = servePages(async (path) => ({ body: await readFile(join(cwd, path)).catch(() => null) }));

  before(() => {
    cwd = mkdtempSync(join(tmpdir(), "shutthebox-"));
    cpSync(join(ROOT, "tests/js/consumer"), cwd, { recursive: true });
    writeFileSync(join(cwd, "package.json"), '{ "private": true, "type": "module" }');
    writeFileSync(join(cwd, "figures.js"), `export default ${JSON.stringify(FIGURES)};`);
    run("npm", ["install", "--offline", "--no-audit", "--no-fund", TARBALL], { cwd });
    inPython = python(["tests/js/seeded_games.py"]);
  });

  after(() => rmSync(cwd, { recursive: true }));

  function check(text) {
    const { figures, seeded } = JSON.parse(text);
    assert.deepEqual(seeded, inPython);
    for (const group of ["published", "best_turn", "target", "bots", "matches"]) {
      FIGURES[group].forEach((row, place) => {
        for (const [name, found] of Object.entries(figures[group][place])) {
          const expected = row[name];
          if (typeof found === "string") assert.equal(found, expected);
          else if (typeof expected === "number") near(found, expected);
          else if (expected.includes("/"))
            near(
              found,
              expected.split("/").reduce((top, bottom) => top / bottom),
            );
          else near(found, Number(expected), lastPlace(expected));
        }
      });
    }
  }

  /** Some sources cut their figure off and do not round it. */
  const lastPlace = (text) => 10 ** -text.split(".")[1].length;

  async function usePage(t, path, use) {
    const { page, complaints } = await open(t, path);
    assert.deepEqual(complaints, []);
    await use(page);
    assert.deepEqual(complaints, []);
  }

  const checkPage = (t, path) =>
    usePage(t, path, async (page) => check(await page.locator("output:not(:empty)").textContent()));

  test("has the crate's version, a README and a licence, and depends on nothing", () => {
    const installed = join(cwd, "node_modules/shutthebox");
    const { version, dependencies, scripts } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
    assert.deepEqual([version, dependencies, scripts], [VERSION, undefined, undefined]);
    assert.deepEqual(readdirSync(installed).sort(), ["LICENSE", "README.md", "dist", "package.json"]);
  });

  test("has the schema", () => {
    const shipped = node(["--print", 'JSON.stringify(require("shutthebox/schema.json"))'], { cwd });
    assert.deepEqual(JSON.parse(shipped), JSON.parse(readFileSync(join(ROOT, "schema.json"), "utf8")));
  });

  test("passes publint", () => void tool("publint", ["run", "--strict", TARBALL]));
  test("passes arethetypeswrong", () =>
    void tool("attw", [TARBALL, "--exclude-entrypoints", "board", "shutthebox.wasm"]));
  test("passes arethetypeswrong for the board, which is ESM only", () =>
    void tool("attw", [TARBALL, "--entrypoints", "board", "--profile", "esm-only"]));
  test("works from ESM", () => check(node(["esm.js"], { cwd })));
  test("works from CommonJS", () => check(node(["commonjs.cjs"], { cwd })));
  test("works through shutthebox/core with the raw .wasm", () => check(node(["core.js"], { cwd })));

  test("works from strict TypeScript, as ESM and as CommonJS, with no DOM or Node types", async () => {
    cpSync(join(cwd, "typed.mts"), join(cwd, "typed.cts"));
    const strict = { strict: true, exactOptionalPropertyTypes: true, skipLibCheck: false };
    const compilerOptions = { ...strict, module: "nodenext", target: "es2022", lib: ["es2022"], types: [] };
    writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["typed.mts", "typed.cts"] }));
    tool("tsc", [], { cwd });
    for (const file of ["typed.mjs", "typed.cjs"]) {
      const { stb, playedScore } = await import(pathToFileURL(join(cwd, file)));
      assert.equal(playedScore(), stb.play(new stb.Game("classic", "solo", { seed: 7 }), "hard").scores[0]);
      check(answers(stb, FIGURES));
    }
  });

  test("works from a Vite build with no plug-in", async (t) => {
    tool("vite", ["build", "--base", "./"], { cwd });
    await checkPage(t, "dist/index.html");
  });

  test("works from a plain module script", (t) => checkPage(t, "plain.html"));
  test("works in a Web Worker", (t) => checkPage(t, "worker.html"));

  test("has the Python package's board, under 15 kB gzipped, which imports nothing and loads on a server", () => {
    const source = readFileSync(join(cwd, "node_modules/shutthebox/dist/esm/board.js"), "utf8");
    assert.equal(source, readFileSync(join(ROOT, "python/shutthebox/board.js"), "utf8"));
    assert.ok(gzipSync(source).length < 15_000);
    assert.doesNotMatch(source, /^import |import\(|WebAssembly/m);
    const input = 'import { WORDS } from "shutthebox/board"; console.log(WORDS.roll)';
    assert.equal(node(["--input-type=module"], { cwd, input }).trim(), "Roll");
  });

  const snippet = (language) => snippets("docs/board.md", language)[0];
  const button = (within, name) => within.getByRole("button", { name, exact: true });

  /** Plays the first move of seed 7 on the board of a page with this body. */
  function playOn(t, body) {
    const head = '<!doctype html><html lang="en"><title>Board</title><link rel="icon" href="data:,">';
    writeFileSync(join(cwd, "snippet.html"), head + body);
    return usePage(t, "snippet.html", async (page) => {
      for (const name of ["Roll", "3", "5"]) await button(page, name).click();
      await assertAccessible(page);
      await button(page, "Shut").click();
      // React draws a moment after the click.
      await button(page, "5, shut").waitFor();
      assert.equal(await page.getByRole("status").innerText(), "You shut 3 + 5. Your roll.");
      assert.ok(await button(page, "5, shut").isDisabled());
    });
  }

  test("has a board that works in a plain page, as in the manual", (t) => playOn(t, snippet("html")));

  test("has a board that works in React, as in the manual", async (t) => {
    const contents = `${snippet("jsx")}
      import { StrictMode } from "react";
      import { createRoot } from "react-dom/client";
      createRoot(document.querySelector("main")).render(<StrictMode><Solo /></StrictMode>);`;
    const stdin = { contents, loader: "jsx", resolveDir: cwd };
    const nodePaths = [join(ROOT, "node_modules")];
    await build({ stdin, nodePaths, bundle: true, format: "esm", jsx: "automatic", outfile: join(cwd, "react.js") });
    await playOn(t, '<main></main><script type="module" src="react.js"></script>');
  });

  test("has boards that share a page, each with its host's words and colours", (t) =>
    usePage(t, "board.html", async (page) => {
      const [first, second] = [page.locator("#first"), page.locator("#second")];
      await button(second, "Würfeln").waitFor();
      assert.equal(await second.getByRole("status").innerText(), "<img src=x> {name} $& ist dran.");
      assert.deepEqual([await page.locator("img").count(), await second.locator(".tile").count()], [0, 8 * 18]);
      assert.equal(
        await second.locator(".felt").evaluate((it) => getComputedStyle(it).backgroundColor),
        "rgb(20, 40, 90)",
      );
      await button(second, "Würfeln").click();
      await page.keyboard.type("2b8");
      assert.deepEqual(
        await second.locator("[aria-pressed=true]").evaluateAll((all) => all.map((it) => it.ariaLabel)),
        ["2", "back 8"],
      );
      assert.equal(await second.getByRole("status").innerText(), "No move has those tiles.");
      assert.equal(await first.getByRole("status").innerText(), "Your roll.");
      await assertAccessible(page);
      await assert.rejects(
        first.evaluate((it) => (it.position = { phase: "roll" })),
        /has no list "layout"/,
      );
      assert.equal(await first.evaluate((it) => it.position.boxes[0].length), 9);
    }));
});
