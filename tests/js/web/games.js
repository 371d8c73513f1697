/** Whole games in the browser, against the same games played by the package alone. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { BOTS, Format, play, Rules } from "shutthebox";

import { assertAccessible, HANDS, pause, playersOf, playOut, rows, saved, seeded, text, visit } from "./site.js";

async function playAndCompare(page, start, hands) {
  const { opponent } = start.meta;
  const players = playersOf(start).map((who) => (who === "person" ? "greedy" : who));
  const expected = play(start.copy(), players);
  assert.deepEqual((await playOut(page, hands)).history, expected.history);
  const totals = (await rows(page, "#sheet")).find(([title]) => title === "Total" || title === "Score");
  assert.deepEqual(totals.slice(1), expected.scores.map(String));
  const wins = playersOf(start).map((who, seat) =>
    who !== "person" ? "bot wins." : opponent.includes("person") ? `Player ${seat + 1} wins.` : "You win!",
  );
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

for (const level of BOTS) {
  test(`the ${level} bot plays as the package's does`, { timeout: 60_000 }, async (t) => {
    const game = seeded("tile_count", "duel", level, 5);
    await playAndCompare(await visit(t, { game }), game, HANDS.keyboard);
  });
}

test("the 12-tile duel is solved with progress while the page answers", { timeout: 120_000 }, async (t) => {
  const page = await visit(t, { game: seeded(Rules.preset("tile_count", { tiles: 12 }), "duel", "perfect") });
  await page.keyboard.press("r");
  await page.keyboard.press("h");
  await page.locator("#working").waitFor();
  const done = () => page.locator("progress").evaluate((bar) => bar.value);
  const first = await done();
  await page.keyboard.press("1");
  assert.match(await text(page, ".go"), /^1\/\d+$/);
  assert.ok(await page.isVisible("#working"), "the key was answered before the solve ended");
  await page.waitForFunction((old) => globalThis.document.querySelector("progress").value > old, first);
  await page.locator(".advice").waitFor({ timeout: 100_000 });
  assert.match(await text(page, ".advice"), /% best/);
  assert.ok(await page.isHidden("#working"));
});
