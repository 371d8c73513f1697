// Where the recipes of a manual run: in a browser under a strict policy, and in Jest.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { build } from "esbuild";
import { Rules } from "shutthebox";

import { servePages } from "./pages.js";
import { ROOT, snippets, tool } from "./support.js";

const MANUAL = "docs/javascript.md";
export const recipes = (language) => snippets(MANUAL, language);
export const [, POLICY] = /`(script-src [^`]+)`/.exec(readFileSync(join(ROOT, MANUAL), "utf8"));
const WASM = readFileSync(join(ROOT, "bindings/wasm/dist/shutthebox.wasm"));
const PAGE = '<!doctype html><link rel="icon" href="data:,"><main></main><script type="module" src="app.js"></script>';

/** A development build, in which the frameworks check most. `component` is what it imports as "component". */
export async function bundle(contents, component) {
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

/** Serves the suite that calls this, and gives the function that opens a page with a script. */
export function serveScripts() {
  let files, headers;
  const open = servePages((path) => ({ body: files[path], headers }));
  return (t, script, { policy = POLICY, rendered = "", worker } = {}) => {
    const page = PAGE.replace("<main>", `<main>${rendered}`);
    files = { "/index.html": page, "/app.js": script, "/worker.js": worker, "/shutthebox.wasm": WASM };
    headers = { "content-security-policy": policy };
    return open(t, "index.html");
  };
}

/** Checks the recipe that loads the module by streaming. */
export async function assertStreams(t, open) {
  const withoutBuffering = 'Response.prototype.arrayBuffer = () => { throw new Error("it did not stream"); };';
  const { page, complaints, failed } = await open(t, withoutBuffering + (await bundle(recipes("mjs")[0])));
  await Promise.race([failed, page.locator("body", { hasText: /./ }).waitFor()]);
  assert.deepEqual([complaints, await page.textContent("body")], [[], new Rules().describe()]);
}

/** Runs Jest in a project that has the package and these files, and gives how many tests passed and how many ran. */
export function runJest(t, files) {
  const cwd = mkdtempSync(join(tmpdir(), "shutthebox-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(join(ROOT, "bindings/wasm"), join(cwd, "node_modules/shutthebox"));
  // Jest leaves what is installed as it is, but does not know a link for that.
  const jest = { transformIgnorePatterns: ["/dist/cjs/"], cacheDirectory: join(cwd, "cache") };
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ jest }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const { numPassedTests, numTotalTests } = JSON.parse(
    tool("jest", ["--json", "--runInBand", "--no-watchman"], { cwd }),
  );
  return [numPassedTests, numTotalTests];
}
