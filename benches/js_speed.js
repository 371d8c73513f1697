// The npm package's size, and its speed in Node beside the native textbook solver: `make bench-js`.
// SHUTTHEBOX_BASELINE may name another source file for the baseline. The exit status is 1 if the speed misses its target.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { Rules, Solver } from "shutthebox";

const RUNS = 5;

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

/** Compiles the baseline for this very processor, and returns a function that times it. */
function compileBaseline() {
  const source = process.env.SHUTTHEBOX_BASELINE ?? path("baselines/textbook.rs");
  const program = path("../target/tmp/textbook-js");
  mkdirSync(path("../target/tmp"), { recursive: true });
  const flags = ["--edition", "2021", "-C", "opt-level=3", "-C", "target-cpu=native"];
  execFileSync(process.env.RUSTC ?? "rustc", [...flags, "-o", program, source], { stdio: "inherit" });
  return () => {
    const output = execFileSync(program, ["solve", "12", "2"], { encoding: "utf8" });
    const [answer, seconds] = output.trim().split(/\s+/).map(Number);
    return { answer, seconds };
  };
}

/** Times as the baseline does: the mean over at least 0.3 s. */
function library() {
  const started = performance.now();
  for (let runs = 1; ; runs++) {
    const solver = new Solver(new Rules({ tiles: 12, oneDie: "never" }));
    const answer = solver.value();
    solver.dispose();
    const seconds = (performance.now() - started) / 1000;
    if (seconds >= 0.3) return { answer, seconds: seconds / runs };
  }
}

function printRow(job, ours, theirs, ratio, target, result) {
  console.log(
    `${job.padEnd(32)}${ours.padStart(11)}${theirs.padStart(11)}${ratio.padStart(9)}${target.padStart(9)}  ${result}`,
  );
}

function verdict(met) {
  if (!met) process.exitCode = 1;
  return met ? "met" : "MISSED";
}

const baseline = compileBaseline();
// In turn, so that both sides meet the same noise.
const pairs = Array.from({ length: RUNS }, () => [library(), baseline()]);
for (const [ours, theirs] of pairs) {
  if (!(Math.abs(ours.answer - theirs.answer) <= 1e-9 * theirs.answer)) {
    console.error(`error: the library answers ${ours.answer}, and the baseline ${theirs.answer}`);
    process.exit(1);
  }
}
const [ours, theirs] = [0, 1].map((side) => Math.min(...pairs.map((pair) => pair[side].seconds)));
const duration = (seconds) => `${(seconds * 1e6).toFixed(1)} us`;
const ratio = theirs / ours;
const kilobytes = gzipSync(readFileSync(path("../bindings/wasm/dist/shutthebox.wasm"))).length / 1000;

printRow("job", "library", "baseline", "ratio", "target", "result");
printRow("solve 12 tiles in Node", duration(ours), duration(theirs), `${ratio.toFixed(2)}x`, "1x", verdict(ratio >= 1));
printRow("the .wasm, gzipped", `${kilobytes.toFixed(1)} kB`, "", "", "", "");
