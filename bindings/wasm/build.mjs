// Turns the module and its glue in generated/, and the TypeScript in ts/ into dist/. `make npm` runs it.

import { execFileSync } from "node:child_process";
import { appendFileSync, copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

import { writeForms } from "./forms.mjs";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const run = (tool, ...args) => execFileSync("npx", ["--no", "--", tool, ...args], { stdio: "inherit" });

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const [, crateVersion] = /^version = "(.*)"/m.exec(readFileSync("../../Cargo.toml", "utf8"));
if (version !== crateVersion) {
  console.error(`error: bindings/wasm/package.json has version ${version}, but the crate has ${crateVersion}`);
  process.exit(1);
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
copyFileSync("generated/shutthebox.wasm", "dist/shutthebox.wasm");
copyFileSync("../../schema.json", "dist/schema.json");
copyFileSync("../../LICENSE", "LICENSE");

writeForms(JSON.parse(readFileSync("../../schema.json", "utf8")).$defs, "ts/generated");
run("tsc");
cpSync("dist/esm", "dist/cjs", { recursive: true });
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');

// The board lives in the Python package, which has to install without Node.
run("tsc", "--project", "tsconfig.board.json");
copyFileSync("../../python/shutthebox/board.js", "dist/esm/board.js");
// JSDoc cannot add to a global type.
const tag = 'declare global { interface HTMLElementTagNameMap { "shutthebox-board": ShutTheBoxBoard } }\n';
appendFileSync("dist/esm/board.d.ts", tag);

// Each entry point is one file, so that a page or a worker can load it as it is.
for (const format of ["esm", "cjs"]) {
  const entryPoints = ["ts/index.ts", "ts/core.ts"];
  const loader = { ".wasm": "binary" };
  await build({
    absWorkingDir: process.cwd(),
    entryPoints,
    loader,
    format,
    outdir: `dist/${format}`,
    bundle: true,
    target: "es2022",
    keepNames: true,
    inject: ["ts/text.ts"],
    define: { PACKAGE_VERSION: JSON.stringify(version) },
  });
}
