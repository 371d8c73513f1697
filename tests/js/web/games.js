/** Whole games in the browser, against the same games played by the package alone. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { Bot, Format, Game, play, Position, Solver } from "shutthebox";

import {
  assertAccessible,
  HANDS,
  pause,
  playersOf,
  playOut,
  rolled,
  rows,
  saved,
  seeded,
  text,
  visit,
} from "./site.js";

async function playAndCompare(page, start, hands) {
  const { opponent } = start.meta;
  const skill = Number(start.meta.skill ?? 1);
  const others = { person: "greedy", expert: new Bot("expert", start.rules, start.format, { skill }) };
  const players = playersOf(start).map((who) => others[who] ?? who);
  const expected = play(start.copy(), players);
  assert.deepEqual((await playOut(page, hands)).history, expected.history);
  const totals = (await rows(page, "#sheet")).find(([title]) => title === "Total" || title === "Score");
  assert.deepEqual(totals.slice(1), expected.scores.map(String));
  const wins = playersOf(start).map((who, seat, all) => {
    if (who === "person") return opponent.includes("person") ? `Player ${seat + 1} wins.` : "You win!";
    return all.filter((it) => it === who).length > 1 ? `bot ${seat + 1} wins.` : "bot wins.";
  });
  const result = [`You scored ${expected.scores[0]}.`, wins[expected.winners[0]], "A draw."][expected.winners.length];
  assert.ok((await text(page, ".status")).includes(result), result);
  await page.locator("#review").waitFor();
}

const MODES = [
  ["solo", "hard"],
  ["rounds", "hard"],
  ["duel", "hard"],
  ["rounds", "person"],
  ["duel", "person"],
];

for (const [format, opponent] of MODES) {
  for (const [name, hands] of Object.entries(HANDS)) {
    test(`${format} (${opponent}) is played to its end by ${name}`, { timeout: 60_000 }, async (t) => {
      const game = seeded("classic", format, opponent, name === "mouse" ? 1 : 2);
      const page = await visit(t, { game });
      await playAndCompare(page, game, hands);
      await assertAccessible(page);
      await pause(page);
      await (name === "mouse" ? page.click(".go") : page.locator(".go").press("Enter"));
      const again = await saved(page);
      assert.deepEqual([again.history, again.format.kind, again.meta], [[], format, game.meta]);
    });
  }
}

for (const [what, rules, format, opponents] of [
  ["a knockout of four", "ten", Format.rounds(50, { players: 4, limit: 25, knockout: true }), "easy,person,hard"],
  ["a duel of three on two rows", "double_shutter", Format.duel({ players: 3 }), "person,greedy"],
]) {
  test(`${what} is played to its end`, { timeout: 60_000 }, async (t) => {
    const game = seeded(rules, format, opponents);
    const page = await visit(t, { game });
    await playAndCompare(page, game, HANDS.keyboard);
    await assertAccessible(page);
  });
}

for (const level of ["easy", "greedy", "medium", "hard", "expert", "perfect"]) {
  test(`the ${level} bot plays as the package's does`, { timeout: 60_000 }, async (t) => {
    const game = seeded("tile_count", "duel", level, 5);
    await playAndCompare(await visit(t, { game }), game, HANDS.keyboard);
  });
}

test("experts of the chosen skill play a table that is too large to solve", { timeout: 60_000 }, async (t) => {
  const game = seeded("digits", Format.rounds(2, { players: 3 }), "expert");
  game.meta = { ...game.meta, skill: "0.3" };
  const page = await visit(t, { game });
  await playAndCompare(page, game, HANDS.keyboard);
  assert.match(await text(page, "#review"), /Chance to win.*as the expert sees it/);
});

test("a hint at a table of four goes by the standings", async (t) => {
  const lastTurn = { round: 5, player: 3, scores: [50, 60, 60, 45], open: [1, 3, 5, 6, 8], faces: [5, 6] };
  const position = new Position("classic", Format.rounds(5, { players: 4 }), lastTurn);
  const page = await visit(t, { game: Game.fromPosition(position, { meta: { opponent: "person" } }) });
  await page.keyboard.press("h");
  await page.locator(".advice").waitFor();
  assert.match(await page.locator(".choices .best").textContent(), /^5 \+ 6 [\d.]+% best$/);
});

test("24 tiles are solved while the page answers, and says what it waits for", { timeout: 120_000 }, async (t) => {
  const page = await visit(t, { game: seeded("three_hundred", "solo"), tutor: true });
  await page.keyboard.type("rh");
  await pause(page);
  await page.locator(".status", { hasText: "Working out best play" }).waitFor();
  await page.keyboard.press("1");
  assert.match(await text(page, ".go"), /^1\/\d+$/);
  assert.ok(await page.isHidden(".advice"), "the key was answered before the solve ended");
  await page.locator(".advice").waitFor({ timeout: 100_000 });
  assert.match(await text(page, ".advice"), /\d best/);
  assert.doesNotMatch(await text(page, ".status"), /Working/);
});

test("a match with twenty tiles is hinted by the turn's score, which takes no solve for each turn", async (t) => {
  const game = rolled([6, 6, 4, 4], "twenty", "rounds");
  const page = await visit(t, { game });
  await page.keyboard.press("h");
  await page.locator(".advice").waitFor();
  const [{ action, value }] = new Solver("twenty").hint(game);
  const best = `${action.tiles.join(" + ")} ${Number(value.toFixed(2))} best`;
  assert.equal(await page.locator(".choices .best").textContent(), best);
  assert.deepEqual([await page.isHidden("#chances"), await page.isHidden("#coach")], [true, true]);
});
