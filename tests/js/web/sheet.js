/** The score sheet says who won and why, and someone who is out need not sit through the rest. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { Format, play } from "shutthebox";

import { button, rows, saved, scripted, seeded, setUp, text, visit } from "./site.js";

const KNOCKOUT = Format.rounds({ players: 4, shutWins: false, limit: 45, knockout: true });
const FIRST_OUT = [true, false, false, false];

test("the sheet marks who won by shutting the box, though the totals are equal", async (t) => {
  const page = await visit(t, { game: scripted(seeded({ tiles: [3] }, "rounds"), [[1, 2], [3]]) });
  assert.deepEqual((await rows(page, "#sheet")).slice(-2), [
    ["Total", "0", "0"],
    ["Result", "★ Won", ""],
  ]);
  assert.match(await text(page, "#sheet"), /You won by shutting the box\./);
});

test("a knockout's sheet says why 50 beats 47", async (t) => {
  const game = seeded("unlucky_seven", Format.rounds({ players: 4, shutWins: false, limit: 47, knockout: true }));
  // A turn shuts a tile for each roll, and then loses with a 7.
  const turn = (...tiles) => [...tiles.map((tile) => [[Math.floor(tile / 2), Math.ceil(tile / 2)], [tile]]), [[3, 4]]];
  const leaving = {
    7: [
      [
        [1, 2],
        [1, 2],
      ],
      ...turn(3, 4, 5, 6, 8, 9),
    ],
    20: turn(2, 6, 8, 9),
  };
  for (const score of [20, 20, 7, 7]) scripted(game, ...leaving[score]);
  scripted(game, ...turn(9, 6, 3), ...turn(8, 6, 2), ...leaving[20], ...leaving[20]);
  scripted(game, ...turn(9, 8, 3), ...turn(9, 8, 5));
  const page = await visit(t, { game });
  assert.deepEqual((await rows(page, "#sheet")).slice(-2), [
    ["Total", "47", "49", "52", "50"],
    ["Result", "Out", "Out", "Lost", "★ Won"],
  ]);
  assert.deepEqual(await page.locator("#sheet .slip").allInnerTexts(), [
    "You reached the limit in round 2 and dropped out.",
    "Hard bot 2 reached the limit in round 2 and dropped out.",
    "Hard bot 3 and Hard bot 4 played the last round, round 3. Among them, the lowest total wins.",
  ]);
});

test("someone who is out skips to the end, which is the one that the bots would have played", async (t) => {
  const far = Format.rounds({ players: 4, shutWins: false, limit: 200, knockout: true });
  const game = setUp(
    "classic",
    far,
    { round: 9, player: 1, scores: [200, 10, 20, 30], knockedOut: FIRST_OUT },
    "easy,expert,hard",
  );
  const page = await visit(t, { game });
  await button(page, "Skip to the end").click();
  await page.locator("#review").waitFor();
  const expected = play(game.copy(), ["greedy", "easy", "expert", "hard"]);
  assert.ok(expected.history.length > 250, "it takes several stretches");
  assert.deepEqual((await saved(page)).history, expected.history);
  assert.deepEqual((await rows(page, "#sheet"))[0], ["Before", "200", "10", "20", "30"]);
  assert.equal((await rows(page, "#sheet"))[1][0], "9");
});

test("nobody skips while a person has a turn to come", async (t) => {
  const game = setUp(
    "classic",
    KNOCKOUT,
    { round: 3, player: 1, scores: [47, 10, 20, 30], knockedOut: FIRST_OUT },
    "hard,hard,person",
  );
  const page = await visit(t, { game });
  assert.equal(await text(page, ".go"), "Roll");
});
