/** Reloads, other tabs, and storage that is missing, full or damaged. */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { Format, Game, play, Records } from "shutthebox";

import {
  aboutToBlock,
  assertAccessible,
  BLOCK_STORAGE,
  button,
  downloaded,
  fillStorage,
  GAME,
  HANDS,
  pause,
  playOut,
  RECORDS,
  records,
  recordsOf,
  rolled,
  rows,
  saved,
  secondTab,
  seeded,
  stored,
  text,
  visit,
} from "./site.js";

test("a game and its record survive reloads", async (t) => {
  const page = await visit(t, { game: seeded("classic", "solo") });
  await page.keyboard.press("r");
  const before = await page.locator("main").ariaSnapshot();
  assert.match(before, /Dice showing/);
  await page.reload();
  assert.equal(await page.locator("main").ariaSnapshot(), before);
  const { scores } = await playOut(page, HANDS.keyboard);
  await page.reload();
  await page.click("#open-records");
  assert.deepEqual(await records(page), [["Classic", "Solo", String(scores[0])]]);
  await assertAccessible(page);
});

test("damaged storage is set aside, and play goes on", async (t) => {
  const page = await visit(t, { storage: { [GAME]: '{"version', [RECORDS]: "[7]" } });
  assert.equal(await stored(page, `${GAME}.unreadable`), '{"version');
  assert.equal(await stored(page, `${RECORDS}.unreadable`), "[7]");
  assert.match(await text(page, "#notices"), /^The saved game cannot be read.*Some records cannot be read/s);
  assert.equal(await page.locator("#notices .notice").count(), 1);
  await playOut(page, HANDS.keyboard);
  assert.equal(Records.fromJson(await stored(page, RECORDS)).size, 1);
  await pause(page);
  await button(page, "Play again").click();
  assert.equal(await text(page, "#notices"), "");
});

test("damaged records that cannot be copied stay where they are, until there is room", async (t) => {
  const [cut, game] = [recordsOf(["solo", 9], ["duel", 5]).slice(0, -1), aboutToBlock("solo")];
  const page = await visit(t, { storage: { [RECORDS]: cut, [GAME]: game.toJson() }, script: fillStorage });
  await page.keyboard.press("r");
  await page.click("#open-records");
  assert.equal(await stored(page, RECORDS), cut);
  assert.equal((await records(page)).length, 3);
  assert.equal(await downloaded(page), cut);
  await page.evaluate(() => globalThis.localStorage.removeItem("filler"));
  await button(page, "Restore").click();
  assert.equal(await stored(page, `${RECORDS}.unreadable`), cut);
  assert.equal(Records.fromJson(await stored(page, RECORDS)).size, 3);
});

test("a save that cannot be copied is not written over", async (t) => {
  const cut = rolled([4, 4], "classic", "rounds").toJson().slice(0, -1);
  const page = await visit(t, { storage: { [GAME]: cut }, script: fillStorage });
  await page.keyboard.press("r");
  assert.match(await text(page, "#notices"), /Not saved/);
  assert.equal(await stored(page, GAME), cut);
});

test("a second damage does not overwrite the first copy", async (t) => {
  const keys = [GAME, RECORDS];
  const storage = Object.fromEntries(
    keys.flatMap((key) => [
      [key, "second"],
      [`${key}.unreadable`, "first"],
    ]),
  );
  const page = await visit(t, { storage });
  for (const key of keys)
    assert.deepEqual(
      [await stored(page, `${key}.unreadable`), await stored(page, `${key}.unreadable.2`)],
      ["first", "second"],
    );
});

test("one bad record hides no other, and the original can be had", async (t) => {
  const damaged = recordsOf(["solo", 9], ["duel", 5]).replace('"score":36', '"score":1');
  const page = await visit(t, { storage: { [RECORDS]: damaged } });
  assert.match(await text(page, "#notices"), /^Some records cannot be read/);
  await page.click("#open-records");
  assert.deepEqual(await records(page), [["Unlucky seven", "Duel", "40"]]);
  assert.equal(await downloaded(page), damaged);
  assert.equal(await text(page, "#notices"), "");
  await assertAccessible(page);
});

test("a save with an unknown seat is set aside, with a notice", async (t) => {
  const game = rolled([4, 4], "classic", "rounds", "grandmaster");
  const page = await visit(t, { game });
  assert.match(await text(page, "#notices"), /^The saved game has players that this page does not know/);
  assert.equal(await stored(page, `${GAME}.unreadable`), game.toJson());
});

test("a second tab goes on with the first tab's match", async (t) => {
  const page = await visit(t, { game: rolled([4, 4], "classic", "rounds") });
  const other = await secondTab(page);
  await page.keyboard.type("8\n");
  await other.locator(".status", { hasText: "You shut 8." }).waitFor();
  await other.keyboard.press("r");
  await page.locator(".status", { hasText: "You rolled" }).waitFor();
  assert.deepEqual(
    (await saved(page)).history.map(({ kind }) => kind),
    ["roll", "shut", "roll"],
  );
});

test("a move in a tab that has missed the news does not overwrite the other's match", async (t) => {
  const [page, match] = [await visit(t), rolled([4, 4], "classic", "rounds").toJson()];
  // A tab gets no event for what it writes itself.
  await page.evaluate((entry) => globalThis.localStorage.setItem(...entry), [GAME, match]);
  await page.keyboard.press("r");
  assert.equal(await stored(page, GAME), match);
  assert.equal(await text(page, "#sheet h2"), "5 rounds");
});

/** Opens the page on what that of a release has stored, and checks that all of it is there and none has changed. */
async function visitAfter(t, release) {
  const { storage, games, scores } = JSON.parse(await readFile(new URL(`stored/${release}.json`, import.meta.url)));
  for (const [key, expected] of Object.entries(games)) {
    const game = Game.fromJson(storage[key]);
    const { round, scores } = play(game.copy(), "greedy");
    assert.deepEqual({ open: game.open, faces: game.faces, sheet: game.sheet, end: { round, scores } }, expected);
  }
  const page = await visit(t, { storage, tutor: true });
  const { faces, sheet } = games[GAME];
  const status = `You rolled ${faces.reduce((total, face) => total + face)}. Pick tiles to shut.`;
  assert.deepEqual([await text(page, ".status"), await text(page, "#notices")], [status, ""]);
  assert.deepEqual((await rows(page, "#sheet"))[0], ["1", ...sheet.map(([score]) => String(score))]);
  await page.click("#open-records");
  assert.deepEqual(
    (await records(page)).map((record) => record.at(-1)),
    scores.map((score) => score.toLocaleString("en")),
  );
  assert.deepEqual(await page.evaluate(() => ({ ...globalThis.localStorage })), storage);
  return page;
}

test("what the page of the first release stored opens whole, and plays on", async (t) => {
  const page = await visitAfter(t, "33303d1");
  assert.deepEqual([await text(page, "#sheet h2"), await text(page, ".rivals bdi")], ["5 rounds", "Medium bot"]);
  await page.keyboard.press("Escape");
  const game = await saved(page);
  const { tiles } = game.hint()[0].action;
  await HANDS.keyboard.shut(page, tiles);
  await page.locator(".status", { hasText: "You shut" }).waitFor();
  game.shut(tiles);
  assert.ok(game.equals(await saved(page)));
});

test("what the page of the second release stored opens whole, and its game to a limit keeps its 50 rounds", async (t) => {
  const page = await visitAfter(t, "b7f7a71");
  assert.match(await text(page, "#aside-list"), /The game you left\s+Duel, Two to go/);
  await page.keyboard.press("Escape");
  await HANDS.keyboard.shut(page, (await saved(page)).hint()[0].action.tiles);
  await page.locator(".status", { hasText: "You shut" }).waitFor();
  const knockout = { players: 3, shutWins: false, limit: 500, knockout: true };
  assert.deepEqual(
    [(await saved(page)).format, await text(page, "#sheet h2")],
    [Format.rounds(50, knockout), "Knockout at 500"],
  );

  // The settings start from that game's, and a new game goes on to the limit.
  await page.click("#open-settings");
  await button(page, "Start").click();
  await button(page, "Leave it").click();
  await page.locator("#sheet tbody tr").nth(2).waitFor({ state: "detached" });
  const next = await saved(page);
  assert.deepEqual([next.format, next.meta.opponent], [Format.rounds(knockout), "medium,greedy"]);
  assert.deepEqual((await rows(page, "#sheet")).at(-1), ["Total", "0", "0", "0"]);
});

test("a stored game's perfect bot keeps its seat, or hands it to the expert where it would be slow", async (t) => {
  const { storage } = JSON.parse(await readFile(new URL("stored/33303d1.json", import.meta.url)));
  const save = storage[GAME].replace('"opponent":"medium"', '"opponent":"perfect"');
  const page = await visit(t, { storage: { [GAME]: save } });
  assert.deepEqual([await text(page, ".rivals bdi"), await text(page, "#notices")], ["Expert bot", ""]);
  assert.equal(await stored(page, GAME), save);
  const classic = await visit(t, { game: seeded("classic", "rounds", "perfect") });
  assert.equal(await text(classic, ".rivals bdi"), "Perfect bot");
});

test("records that an earlier page set aside can be restored", async (t) => {
  const { storage, scores } = JSON.parse(await readFile(new URL("stored/33303d1.json", import.meta.url)));
  const page = await visit(t, { storage: { [`${RECORDS}.unreadable`]: storage[RECORDS].slice(0, -1) } });
  await page.click("#open-records");
  await button(page, "Restore").click();
  assert.equal((await records(page)).length, scores.length);
  assert.ok(Records.fromJson(await stored(page, RECORDS)).equals(Records.fromJson(storage[RECORDS])));
});

for (const [what, rules, format, tiles] of [
  ["twenty tiles", "twenty", "solo", 20],
  ["two rows and a limit", "double_shutter", Format.rounds(5, { limit: 45 }), 18],
  ["eight seats and dice of twelve sides", { tiles: 10, sides: 12 }, Format.duel({ players: 8 }), 10],
]) {
  test(`a save with ${what} opens`, async (t) => {
    const game = seeded(rules, format);
    const page = await visit(t, { game });
    assert.equal(await page.locator(".tile").count(), tiles * game.format.players);
    await page.keyboard.press("r");
    game.roll();
    assert.ok(game.equals(await saved(page)));
  });
}

test("without storage a game is played to its end", async (t) => {
  const page = await visit(t, { script: BLOCK_STORAGE });
  assert.match(await text(page, "#notices"), /^Not saved/);
  while ((await text(page, ".go")) !== "Play again") {
    if ((await text(page, ".go")).startsWith("0/")) {
      await page.keyboard.press("h");
      await page.locator(".choices .best").first().click();
    }
    await pause(page);
    const before = await text(page, ".status");
    await page.click(".go");
    await page.locator(".status").filter({ hasNotText: before }).waitFor();
  }
  assert.match(await text(page, "#rules"), /Best turn so far: \d+/);
});
