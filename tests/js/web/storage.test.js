/** Reloads, records, and storage or files that are missing or damaged. */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { Format, play, Records } from "shutthebox";

import {
  assertAccessible,
  GAME,
  HANDS,
  playOut,
  RECORDS,
  rows,
  scripted,
  seeded,
  stored,
  text,
  visit,
} from "./site.js";

/** Records of turns that shut one tile and are then blocked. */
function recordsOf(...turns) {
  const records = new Records();
  for (const [format, high] of turns) {
    const game = scripted(seeded("unlucky_seven", format), [[high - 4, 4], [high]]);
    records.add(scripted(game, [[3, 4]]));
  }
  return records.toJson();
}

async function importFile(page, name, content) {
  const before = await text(page, "#record-status");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#import")]);
  await chooser.setFiles({ name, mimeType: "application/json", buffer: Buffer.from(content) });
  await page.locator("#record-status").filter({ hasNotText: before }).waitFor();
  return text(page, "#record-status");
}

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
  assert.deepEqual(await rows(page, "#records"), [["Classic", "Solo", String(scores[0])]]);
  await assertAccessible(page);
});

test("records move to another device, where the better of each is kept", async (t) => {
  const here = await visit(t, { storage: { [RECORDS]: recordsOf(["solo", 9], ["rounds", 5]) } });
  await here.click("#open-records");
  const [download] = await Promise.all([here.waitForEvent("download"), here.click("#export")]);
  const there = await visit(t, { storage: { [RECORDS]: recordsOf(["solo", 6], ["rounds", 8]) } });
  await there.click("#open-records");
  assert.equal(await importFile(there, "mine.json", await readFile(await download.path())), "Merged mine.json.");
  assert.deepEqual(await rows(there, "#records"), [
    ["Unlucky seven", "Solo", "36"],
    ["Unlucky seven", "Five rounds", "37"],
  ]);
  assert.equal(await stored(there, RECORDS), recordsOf(["solo", 9], ["rounds", 8]));
});

test("a damaged file changes nothing, and markup in a file stays text", async (t) => {
  const [records, markup] = [recordsOf(["solo", 9]), "<img src=x onerror=console.error(1)>"];
  const page = await visit(t, { storage: { [RECORDS]: records } });
  await page.click("#open-records");
  assert.match(await importFile(page, "cut.json", records.slice(0, -9)), /^Nothing was imported: /);
  assert.equal(await importFile(page, markup, records), `Merged ${markup}.`);
  const refusal = await importFile(page, "markup.json", records.replace('"solo"', JSON.stringify(markup)));
  assert.match(refusal, /^Nothing was imported: .*<img/);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await stored(page, RECORDS), records);
});

test("damaged storage is set aside, and play goes on", async (t) => {
  const page = await visit(t, { storage: { [GAME]: '{"version', [RECORDS]: "[7]" } });
  assert.equal(await stored(page, `${GAME}.unreadable`), '{"version');
  assert.equal(await stored(page, `${RECORDS}.unreadable`), "[7]");
  assert.match(await text(page, "#status"), /^The saved game cannot be read/);
  await playOut(page, HANDS.keyboard);
  assert.equal(Records.fromJson(await stored(page, RECORDS)).size, 1);
});

test("a save that the page cannot show gives way to a new game", async (t) => {
  const page = await visit(t, { game: seeded("twenty", "solo") });
  assert.equal(await page.locator("#near .tile").count(), 9);
});

for (const [what, rules, format] of [
  ["two rows", "double_shutter", "solo"],
  ["a tile for each die", { moves: "faces_or_total" }, "solo"],
  ["its own rule for one die", { tiles: 10, oneDieAfter: [7, 8, 9] }, "solo"],
  ["a limit", "classic", Format.rounds(5, { limit: 45 })],
  ["a duel of three", "classic", Format.duel({ players: 3 })],
]) {
  test(`a save with ${what} is refused in words, and set aside`, async (t) => {
    const game = seeded(rules, format);
    const page = await visit(t, { game });
    assert.match(await text(page, "#status"), /^The saved game has rules or players that this page cannot show/);
    assert.equal(await stored(page, `${GAME}.unreadable`), game.toJson());
    await page.keyboard.press("r");
    assert.match(await text(page, "#status"), /^You rolled/);
  });
}

test("records are named rightly under rules that the page cannot play", async (t) => {
  const records = new Records();
  for (const rules of ["double_shutter", "odds", { backRow: "same" }]) records.add(play(seeded(rules), "greedy"));
  const page = await visit(t, { storage: { [RECORDS]: records.toJson() } });
  await page.click("#open-records");
  const names = (await rows(page, "#records")).map(([name]) => name);
  assert.deepEqual(names.sort(), ["Double shutter", "House rules", "Odds"]);
});

test("without storage a game is played to its end", async (t) => {
  const script = `Object.defineProperty(window, "localStorage", { get() { throw new Error("denied"); } })`;
  const page = await visit(t, { script });
  while ((await text(page, "#go")) !== "Play again") {
    if ((await text(page, "#go")) !== "Roll") {
      await page.keyboard.press("h");
      await page.locator(".choices .best").first().click();
    }
    await page.click("#go");
  }
  assert.match(await text(page, "#sheet"), /Best turn so far: \d+/);
});
