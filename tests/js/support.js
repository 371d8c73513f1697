import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const FIGURES = JSON.parse(readFileSync(join(ROOT, "tests/figures.json"), "utf8"));
export const VARIANT_FIGURES = JSON.parse(readFileSync(join(ROOT, "tests/variant-figures.json"), "utf8"));

export const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** The code of each block on a page of the docs that is in one of these languages. */
export function snippets(page, ...languages) {
  const blocks = readFileSync(join(ROOT, page), "utf8").matchAll(/^```(\w*)\n(.*?)^```$/gms);
  return [...blocks].filter(([, language]) => languages.includes(language)).map(([, , code]) => code);
}

/** What a program prints. If it fails, so does the test, with all of its output. */
export function run(program, args, options = {}) {
  const { error, status, stdout, stderr } = spawnSync(program, args, { cwd: ROOT, encoding: "utf8", ...options });
  assert.ifError(error);
  assert.equal(status, 0, `${program} failed:\n${stdout}${stderr}`);
  return stdout;
}

export const node = (args, options) => run(process.execPath, args, options);
export const tool = (name, args, options) => run(join(ROOT, "node_modules/.bin", name), args, options);
export const python = (args) => JSON.parse(run(join(ROOT, ".venv/bin/python"), args));

export function near(found, expected, tolerance = 1e-12 * Math.max(1, Math.abs(expected))) {
  assert.ok(Math.abs(found - expected) <= tolerance, `${found} is not within ${tolerance} of ${expected}`);
}
