// The npm package's size, and its speed in Node beside the native textbook solver, and how soon advice comes:
// `make bench-js`.
// SHUTTHEBOX_BASELINE may name another source file for the baseline. The exit status is 1 if the speed misses its target.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

// The package does not show its module's memory, so it is noted as the module starts.
let memory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...parts) {
    memory = super(...parts).exports.memory;
  }
};
const { Advisor, evaluateMatch, Format, Game, MatchSolver, PRESETS, Rules, simulateMatch, Solver } =
  await import("shutthebox");

const RUNS = 5;
const MOST_COLUMNS = 12;
const MOST_MEBIBYTES = 32;
/** Seat 0's among four hard bots in the game to 45, from an independent implementation. */
const SHARE_OF_FOUR = 0.278;

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

/** Compiles the baseline for this very processor, and returns a function that times it. */
function compileBaseline() {
  const source = process.env.SHUTTHEBOX_BASELINE ?? path("baselines/textbook.rs");
  const program = path("../target/tmp/textbook-js");
  mkdirSync(path("../target/tmp"), { recursive: true });
  const flags = ["--edition", "2021", "-C", "opt-level=3", "-C", "target-cpu=native"];
  execFileSync(process.env.RUSTC ?? "rustc", [...flags, "-o", program, source], { stdio: "inherit" });
  return (...job) => {
    const output = execFileSync(program, job, { encoding: "utf8" });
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
    `${job.padEnd(40)}${ours.padStart(11)}${theirs.padStart(11)}${ratio.padStart(9)}${target.padStart(9)}  ${result}`,
  );
}

function verdict(met) {
  if (!met) process.exitCode = 1;
  return met ? "met" : "MISSED";
}

function checkAnswer(found, expected, tolerance) {
  if (Math.abs(found - expected) <= tolerance) return;
  console.error(`error: the library answers ${found}, and not ${expected}`);
  process.exit(1);
}

const duration = (seconds) =>
  seconds < 0.01 ? `${(seconds * 1e6).toFixed(1)} us` : `${(seconds * 1e3).toFixed(1)} ms`;

/** The library's time is to be at most `most` times the other. */
function printTimes(job, ours, theirs, most) {
  const times = ours / theirs;
  printRow(job, duration(ours), duration(theirs), `${times.toFixed(2)}x`, `${most}x`, verdict(times <= most));
}

function secondsOf(job) {
  const started = performance.now();
  job();
  return (performance.now() - started) / 1000;
}

const medianSeconds = (job) => [0, 1, 2].map(() => secondsOf(job)).sort((one, other) => one - other)[1];

function printTimesClassic(name, job, most) {
  printTimes(
    name,
    medianSeconds(job),
    medianSeconds(() => new MatchSolver().dispose()),
    most,
  );
}

/** Every preset of up to twelve columns in each kind of format, for two, four and eight players. */
function everyTable() {
  const formats = [2, 4, 8].flatMap((players) => [
    ...[1, 2, 5, 10].map((count) => Format.rounds(count, { players })),
    ...[{}, { knockout: true }, { rotate: true }].map((more) => Format.rounds({ players, limit: 45, ...more })),
    Format.duel({ players }),
  ]);
  const presets = PRESETS.filter((preset) => Rules.preset(preset).layout().length <= MOST_COLUMNS);
  return presets.flatMap((preset) => formats.map((format) => [preset, format]));
}

function firstHint([preset, format]) {
  const [game, advisor] = [new Game(preset, format, { seed: 1 }), new Advisor(preset, format)];
  game.roll();
  advisor.hint(game);
  advisor.dispose();
}

function timeFirstHints(exact, most) {
  const tables = everyTable().filter((table) => Advisor.isExactFor(...table) === exact);
  const times = tables.map((table) => medianSeconds(() => firstHint(table)));
  const slowest = tables[times.indexOf(Math.max(...times))];
  printTimesClassic(
    `first hint, ${exact ? "exact" : "not exact"}, slowest of ${tables.length}`,
    () => firstHint(slowest),
    most,
  );
  console.log(`  ${slowest.join(", ")}`);
}

function evaluateEightSeats() {
  const to200 = Format.rounds({ players: 8, shutWins: false, limit: 200 });
  evaluateMatch(["hard", ...Array(7).fill("greedy")], "full_house", to200);
}

function playFourExperts() {
  const run = simulateMatch("expert", "classic", Format.rounds({ players: 4, limit: 45 }), { games: 1000, seed: 1 });
  checkAnswer(run.equity, SHARE_OF_FOUR, 4 * run.standardError);
}

const baseline = compileBaseline();
printRow("job in Node", "library", "baseline", "times", "at most", "result");

// In turn, so that both sides meet the same noise.
const pairs = Array.from({ length: RUNS }, () => [library(), baseline("solve", "12", "2")]);
for (const [ours, theirs] of pairs) checkAnswer(ours.answer, theirs.answer, 1e-9 * theirs.answer);
printTimes("solve 12 tiles", ...[0, 1].map((side) => Math.min(...pairs.map((pair) => pair[side].seconds))), 1);

// The baseline of these is the library's own solve of five classic rounds.
timeFirstHints(true, 10);
timeFirstHints(false, 3);
printTimesClassic("evaluate eight seats to 200", evaluateEightSeats, 3);
const mebibytes = memory.buffer.byteLength / 2 ** 20;
const fits = verdict(mebibytes < MOST_MEBIBYTES);
printRow("the module's memory after all these", `${mebibytes.toFixed(1)} MiB`, "", "", `${MOST_MEBIBYTES} MiB`, fits);

printTimes("1000 games of four experts to 45", medianSeconds(playFourExperts), baseline("duel", "12").seconds, 2);

const kilobytes = gzipSync(readFileSync(path("../bindings/wasm/dist/shutthebox.wasm"))).length / 1000;
printRow("the .wasm, gzipped", `${kilobytes.toFixed(1)} kB`, "", "", "", "");
