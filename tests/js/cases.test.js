// The cases that every language runs. tests/cases/README.md describes their lines.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as stb from "shutthebox";
import {
  Action,
  Advisor,
  Bot,
  Format,
  Game,
  MatchSolver,
  Position,
  Records,
  Rules,
  ShutTheBoxError,
  Solver,
} from "shutthebox";

import { camelCase, ROOT } from "./support.js";

const read = (path) => readFileSync(join(ROOT, "tests", path), "utf8");
const joined = (numbers) => numbers.join("+") || "-";

function bits(value) {
  const bytes = Buffer.alloc(8);
  bytes.writeDoubleBE(value);
  return bytes.toString("hex");
}

function eventWord(event) {
  if (event.kind === "roll") return (event.supplied ? "R" : "r") + joined(event.faces);
  return event.kind === "shut" ? `s${joined(event.tiles)}` : `e${event.score}`;
}

function choiceWord({ action, value, loss, best }) {
  const word = action.kind === "roll" ? `r${action.dice}` : `s${joined(action.tiles)}`;
  return [word, bits(value), bits(loss), Number(best)].join(":");
}

function solverFor({ rules, format }, goal, target) {
  if (goal === "advisor") return new Advisor(rules, format);
  if (goal === "match") return new MatchSolver(rules, format);
  return new Solver(rules, goal === "target" ? { target: Number(target) } : { objective: goal });
}

/** A format is made from the options that were given, so that a limit without a count stays one. */
function setFormat(now, options) {
  now.format = new Position("classic", options).format;
  now.options = options;
}

function botOf({ rules, format }, word) {
  const [name, seed] = word.split(":");
  const [level, skill] = name.split("@");
  return new Bot(level, rules, format, { seed, skill: skill && Number(skill) });
}

function simulated({ rules, format, from, keep }, players, seed, start, games) {
  const run = { seed, start: Number(start), games: Number(games), position: from, keep };
  return format.players === 1
    ? stb.simulate([players].flat()[0], rules, run)
    : stb.simulateMatch(players, rules, format, run);
}

const runWords = (found) => [found.mean ?? found.equity, found.standardError].map(bits).join(":");

const ACTIONS = {
  preset: (now, name) => (now.rules = Rules.preset(name)),
  format(now, kind, count, players, shutWins) {
    const given = count && { count: Number(count), players: Number(players), shutWins: shutWins === "1" };
    setFormat(now, { kind, ...given });
  },
  option: (now, name, value) => setFormat(now, { ...now.options, [camelCase(name)]: JSON.parse(value) }),
  bots: (now, ...words) => (now.bots = words.map((word) => botOf(now, word))),
  new(now, seed, index) {
    now.game = new Game(now.rules, now.format, { seed, index: Number(index) });
    now.position = undefined;
  },
  restart(now, seed, index) {
    now.game = Game.fromPosition(now.game, { seed, index: Number(index) });
    now.position = undefined;
  },
  apply: ({ game, text }) => game.apply(stb.toData(Action.fromJson(text))),
  play({ game, bots }, most) {
    for (let left = Number(most); left > 0 && !game.isOver; left--) bots[game.player].play(game);
  },
  roll: ({ game }, dice) => game.roll({ dice: Number(dice) }),
  faces: ({ game }, ...faces) => game.roll({ faces: faces.map(Number) }),
  shut: ({ game }, ...tiles) => game.shut(tiles.map(Number)),
  cancel: ({ rules }) => new Solver(rules, { progress: () => false }),
  weigh: ({ rules }, share) => stb.evaluate((at) => new Map(at.actions().map((it) => [it, Number(share)])), rules),
  undo: ({ game }) => game.undo(),
  note: ({ game }, key, value) => (game.meta = { ...game.meta, [key]: decodeURIComponent(value) }),
  merge: ({ records, text }) => records.merge(Records.fromJson(text)),
  text: (now, text) => (now.text = decodeURIComponent(text)),
  file: (now, name) => (now.text = read(`fixtures/${name}`)),
  pad: (now, size) => (now.text += " ".repeat(Number(size) - Buffer.byteLength(now.text))),
  load(now, what) {
    now[what] = { game: Game, rules: Rules, records: Records, position: Position, format: Format }[what].fromJson(
      now.text,
    );
    if (what === "game") [now.rules, now.format, now.position] = [now.game.rules, now.game.format, undefined];
    if (what === "game" || what === "format") now.options = { ...now.format };
  },
};

function sharesOf({ bots, rules, format, game }, how, start, games) {
  if (how === "solved") return new MatchSolver(rules, format).shares(game);
  if (how === "advised") return new Advisor(rules, format).shares(game);
  if (how === "evaluated") return stb.evaluateMatch(bots, rules, format).shares;
  const run = { seed: BigInt(how), start: Number(start), games: Number(games) };
  return stb.simulateMatch(bots, rules, format, run).shares;
}

const RESULTS = {
  position: ({ game }) => game.position,
  format: ({ format }) => format,
  actions: ({ game }) => game.actions(),
  history: ({ game }) => game.history,
  hint: (now, goal, target) => solverFor(now, goal, target).hint(now.game),
  explain: (now) => solverFor(now, "advisor").explain(now.game),
  from: (now, what, ...words) => RESULTS[what]({ ...now, from: now.game }, ...words),
  evaluate: ({ bots, rules, format, from: position }) =>
    format.players === 1
      ? stb.evaluate(bots[0], rules, { position })
      : stb.evaluateMatch(bots, rules, format, { position }),
  simulate: (now, ...run) => simulated(now, now.bots, ...run),
  review: (now, goal) => stb.review(now.game, goal === "advisor" ? undefined : solverFor(now, goal)),
};

const QUESTIONS = {
  data: (now, what, ...words) => stb.toData(RESULTS[what](now, ...words)),
  reason: ({ refusal }) => `${refusal?.reason ?? "-"} ${JSON.stringify(refusal?.details ?? {})}`,
  exact: (now) => String(Number(solverFor(now, "advisor").exact)),
  meta: ({ game }, key) => game.meta[key],
  describe: ({ rules }) => rules.describe().replaceAll("\n", " / "),
  out: ({ game }) => joined(game.knockedOut.flatMap((isOut, seat) => (isOut ? [seat] : []))),
  shares: (now, ...how) =>
    sharesOf(now, ...how)
      .map(bits)
      .join(":"),
  history: ({ game }) => game.history.map(eventWord).join(" "),
  state({ game }) {
    const lists = [game.open, game.scores, game.winners].map(joined);
    return [game.seed, game.index, game.phase, game.player, game.round, ...lists, Number(game.canUndo)].join(" ");
  },
  hint: (now, ...goal) =>
    RESULTS.hint(now, ...goal)
      .map(choiceWord)
      .join(" "),
  evaluate(now) {
    const found = RESULTS.evaluate(now);
    return [found.expectedScore ?? found.win, found.regret ?? found.draw].map(bits).join(":");
  },
  judge({ bots, rules }, most, objective, target) {
    const options = { objective, target: target && Number(target), mistakes: Number(most), reach: true };
    const { value, regret, expectedRolls, reach, mistakes } = stb.evaluate(bots[0], rules, options);
    return [value, regret, expectedRolls, reach[1], ...mistakes.map((it) => it.loss)].map(bits).join(":");
  },
  simulate: (now, ...run) => runWords(RESULTS.simulate(now, ...run)),
  keep(now, ...run) {
    const { scores, winners = scores.map(() => 0) } = RESULTS.simulate({ ...now, keep: true }, ...run);
    return [scores, winners].map(joined).join(" ");
  },
  render({ game }, what) {
    const drawing = what === "box" ? game.rules.render(game.open) : (game[what] ?? game).render();
    return `|${drawing.replaceAll("\n", "|")}|`;
  },
  sum(now, ...words) {
    const runs = [words.slice(0, 4), words.slice(4)].map(([bot, ...run]) => simulated(now, botOf(now, bot), ...run));
    return runWords(runs.reduce(now.format.players === 1 ? stb.addSimulations : stb.addMatchSimulations));
  },
  record: ({ records, game }, seat) => (records.add(game, { seat: Number(seat) }) ? "1" : "0"),
  best({ records, rules, format }) {
    const best = records.best(rules, format);
    return best ? `${best.score} ${joined(best.open)}` : "-";
  },
  save: (now, what) => (now.text = (now[what] ?? now.game[what]).toJson()),
};

function answer(now, command) {
  const [name, ...words] = command.split(" ");
  if (name in QUESTIONS) return QUESTIONS[name](now, ...words);
  ACTIONS[name](now, ...words);
  return "";
}

const cases = readdirSync(join(ROOT, "tests/cases")).filter((name) => name.endsWith(".txt"));
assert.ok(cases.length > 0);

for (const path of [...cases.map((name) => `cases/${name}`), "fixtures/contents.txt"]) {
  test(`every line of ${path} gets its answer`, () => {
    const now = { rules: new Rules(), format: Format.solo(), game: new Game(), records: new Records() };
    for (const [at, line] of read(path).split(/\r?\n/).entries()) {
      if (line === "" || line.startsWith("#")) continue;
      const [command, expected = ""] = line.split(" => ");
      const [, code, words] = /^! (\S+) (.+)$/.exec(expected) ?? [];
      const place = `${path}:${at + 1}`;
      const fits = (error) => {
        now.refusal = error;
        return error instanceof ShutTheBoxError && error.code === code && error.message.includes(words);
      };
      if (code) assert.throws(() => answer(now, command), fits, place);
      else if (command.startsWith("data "))
        assert.deepEqual([place, answer(now, command)], [place, JSON.parse(expected)]);
      else assert.deepEqual([place, answer(now, command)], [place, expected]);
    }
  });
}
