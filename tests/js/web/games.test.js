/** Whole games in the browser, against the same games played by the package alone. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { BOTS, play, Rules } from "shutthebox";

import { assertAccessible, HANDS, playOut, rows, saved, seeded, text, visit } from "./site.js";

async function playAndCompare(page, start, hands) {
  const { opponent } = start.meta;
  const players = ["greedy", opponent === "person" ? "greedy" : opponent].slice(0, start.format.players);
  const expected = play(start.copy(), players);
  assert.deepEqual((await playOut(page, hands)).history, expected.history);
  assert.deepEqual((await rows(page, "#sheet")).at(-1).slice(1), expected.scores.map(String));
  const wins = opponent === "person" ? ["Player 1 wins.", "Player 2 wins."] : ["You win!", "bot wins."];
  const result = [`You scored ${expected.scores[0]}.`, wins[expected.winners[0]], "A draw."][expected.winners.length];
  assert.ok((await text(page, "#status")).includes(result), result);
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
      await (name === "mouse" ? page.click("#go") : page.locator("#go").press("Enter"));
      const again = await saved(page);
      assert.deepEqual([again.history, again.format.kind, again.meta], [[], format, game.meta]);
    });
  }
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
  assert.match(await text(page, "#go"), /^1\/\d+$/);
  assert.ok(await page.isVisible("#working"), "the key was answered before the solve ended");
  await page.waitForFunction((old) => globalThis.document.querySelector("progress").value > old, first);
  await page.locator("#hints").waitFor({ timeout: 100_000 });
  assert.match(await text(page, "#hints"), /% best/);
  assert.ok(await page.isHidden("#working"));
});
