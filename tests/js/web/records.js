/** The records: their names, whose they are, and how they come and go. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { Format, Game, play, Records } from "shutthebox";

import {
  aboutToBlock,
  BLOCK_STORAGE,
  button,
  chooseFile,
  downloaded,
  fillStorage,
  GAME,
  importFile,
  HANDS,
  pause,
  playOut,
  rows,
  rolled,
  saved,
  setUp,
  RECORDS,
  records,
  recordsOf,
  scripted,
  secondTab,
  seeded,
  stored,
  text,
  visit,
} from "./site.js";

test("records move to another device, where the better of each is kept", async (t) => {
  const here = await visit(t, { storage: { [RECORDS]: recordsOf(["solo", 9], ["rounds", 5]) } });
  await here.click("#open-records");
  const file = await downloaded(here, "Export");
  const there = await visit(t, { storage: { [RECORDS]: recordsOf(["solo", 6], ["rounds", 8]) } });
  await there.click("#open-records");
  assert.equal(await importFile(there, "mine.json", file), "Merged mine.json.");
  assert.deepEqual(await records(there), [
    ["Unlucky seven", "Solo", "36"],
    ["Unlucky seven", "Rounds", "37"],
  ]);
  assert.equal(await stored(there, RECORDS), recordsOf(["solo", 9], ["rounds", 8]));
});

test("a damaged file changes nothing, and markup in a file stays text", async (t) => {
  const [kept, markup] = [recordsOf(["solo", 9]), "<img src=x onerror=console.error(1)>"];
  const page = await visit(t, { storage: { [RECORDS]: kept } });
  await page.click("#open-records");
  assert.match(await importFile(page, "cut.json", kept.slice(0, -9)), /^Nothing was imported\. /);
  assert.equal(await importFile(page, markup, kept), `Merged ${markup}.`);
  const refusal = await importFile(page, "markup.json", kept.replace('"solo"', JSON.stringify(markup)));
  assert.match(refusal, /^Nothing was imported\. /);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await stored(page, RECORDS), kept);
});

test("a refused file is explained to a player", async (t) => {
  const [page, good] = [await visit(t), recordsOf(["solo", 9])];
  await page.click("#open-records");
  for (const [content, words] of [
    ["name,score", "This file holds neither records nor a game."],
    [seeded("classic", "duel", "grandmaster").toJson(), "This game has players that this page does not know."],
    [rolled([4, 4]).toJson().replace("[4,4]", "[4,7]"), "This file is damaged."],
    [good.slice(0, -1), "This file is incomplete. Export it again."],
    [good.replace(/"version":\d+/, '"version":9'), "This file comes from a newer version of the game."],
    [good.replace('"score":36', '"score":1'), "Record 1 of this file is damaged."],
    [good.replace('"score"', '"points"'), "This file is damaged."],
  ])
    assert.equal(await importFile(page, "file.json", content), `Nothing was imported. ${words}`);
});

for (const [what, script] of [
  ["full", fillStorage],
  ["blocked", BLOCK_STORAGE],
]) {
  test(`with storage ${what}, an import does not claim to be merged`, async (t) => {
    const page = await visit(t, { script });
    await page.click("#open-records");
    const status = await importFile(page, "mine.json", recordsOf(["solo", 9]));
    assert.equal(status, "Nothing was imported. The browser's storage is full or blocked.");
    assert.deepEqual(await records(page), []);
  });
}

const refuseWrites = () => {
  globalThis.Storage.prototype.setItem = () => {
    throw new DOMException("full", "QuotaExceededError");
  };
};

for (const isStored of [true, false]) {
  test(`a better turn that is ${isStored ? "stored is" : "not stored is not"} called a new record`, async (t) => {
    const [game, old] = [aboutToBlock("solo", "hard", [[1, 1], [2]]), new Records()];
    old.add(scripted(seeded(game.rules), [game.copy().roll().faces]));
    const page = await visit(t, { storage: { [GAME]: game.toJson(), [RECORDS]: old.toJson() } });
    if (!isStored) await page.evaluate(refuseWrites);
    await page.keyboard.press("r");
    assert.equal((await text(page, ".status")).endsWith("A new record!"), isStored);
    assert.equal((await text(page, "#notices")).startsWith("Not saved"), !isStored);
    assert.equal(Records.fromJson(await stored(page, RECORDS)).all[0].score, isStored ? 43 : 45);
  });
}

test("records are named by what was played", async (t) => {
  const all = new Records();
  const games = [
    ["double_shutter"],
    ["odds", Format.rounds(3)],
    [{ tiles: [2, 3, 4, 5, 6, 7, 8, 9, 10] }],
    [{ backRow: "same" }],
  ];
  for (const [rules, format] of games) all.add(play(seeded(rules, format), "greedy"));
  const game = seeded("classic", Format.rounds(3));
  const page = await visit(t, { storage: { [RECORDS]: all.toJson(), [GAME]: game.toJson() } });
  assert.equal(await text(page, "#sheet h2"), "3 rounds");
  await page.click("#open-records");
  assert.deepEqual((await records(page)).map(([name, about]) => `${name}: ${about.split(" Dice")[0]}`).sort(), [
    "Classic, tiles 2 to 10: Solo",
    "Double shutter: Solo",
    "House rules: Solo. Tiles: 1-9 in front, and the same behind them.",
    "Odds: Rounds",
  ]);
});

test("a friend's turn does not set the owner's record", async (t) => {
  const game = aboutToBlock("duel", "person", [[1, 1], [2]]);
  const page = await visit(t, { game });
  await page.keyboard.press("r");
  assert.match(await text(page, ".status"), /^Player 2 rolled \d+\. Blocked!/);
  assert.equal(await stored(page, RECORDS), null);
});

test("a record is removed after a question, and another tab does not bring it back", async (t) => {
  const page = await visit(t, { storage: { [RECORDS]: recordsOf(["solo", 9], ["duel", 5]) } });
  const other = await secondTab(page);
  await page.click("#open-records");
  await button(page, "Remove Unlucky seven, Duel").click();
  await page.keyboard.press("Enter");
  assert.equal((await records(page)).length, 2);
  await button(page, "Remove Unlucky seven, Duel").click();
  await button(page, "Remove").click();
  await page.getByText("The record is removed.").waitFor();
  await other.click("#open-records");
  assert.deepEqual(await records(other), [["Unlucky seven", "Solo", "36"]]);
  assert.equal(await stored(other, RECORDS), recordsOf(["solo", 9]));
});

test("a record that is removed in the middle of a match stays removed", async (t) => {
  const game = aboutToBlock(Format.rounds(3, { players: 1 }), "hard");
  const [blocks] = game.rules.losingTotals;
  const faces = game.copy().roll().faces;
  const match = scripted(seeded(game.rules, game.format), [[1, 1], [2]], [faces]);
  const old = new Records();
  old.add(match);
  // The next roll of the seed ends the second turn, with a worse score than the first.
  const seed = [...Array(99).keys()].find((it) => match.copy({ seed: it }).roll().total === blocks);
  const page = await visit(t, { storage: { [GAME]: match.copy({ seed }).toJson(), [RECORDS]: old.toJson() } });
  await page.click("#open-records");
  assert.equal((await records(page))[0].at(-1), "43");
  await page.getByRole("button", { name: /^Remove House rules/ }).click();
  await button(page, "Remove").click();
  await page.getByText("The record is removed.").waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("r");
  assert.deepEqual((await saved(page)).sheet, [[43, 45]]);
  assert.equal(Records.fromJson(await stored(page, RECORDS)).all[0].score, 45);
});

test("a downloaded game is imported on another device, after a question, and goes on", async (t) => {
  const [match, other] = [rolled([4, 4], "ten", "rounds", "expert"), setUp("classic", "solo", {})];
  const here = await visit(t, { game: match });
  await here.click("#open-records");
  const file = await downloaded(here, "Download game");
  const there = await visit(t, { game: scripted(other, [[1, 2]]) });
  await there.click("#open-records");
  await chooseFile(there, "game.json", Buffer.from(`\ufeff${file}`, "utf16le"));
  await button(there, "Leave it").click();
  await there.locator("#records").waitFor({ state: "hidden" });
  assert.ok(match.equals(await saved(there)));
  assert.equal(await stored(there, `${GAME}.dropped`), other.toJson());
  await there.keyboard.type("8\n");
  assert.equal((await saved(there)).history.length, 2);
});

test("another program's save with rules of one's own and a handicap is played, and sets a record", async (t) => {
  const rules = { answers: { "1+1": [2, [9]], "5+6": [] }, points: { 9: 20 } };
  const game = scripted(new Game(rules, Format.rounds(1, { handicap: [5, 0] }), { seed: 1 }), [[1, 1]]);
  const page = await visit(t);
  await page.click("#open-records");
  await chooseFile(page, "game.json", game.toJson());
  await page.locator("#records").waitFor({ state: "hidden" });
  await page.keyboard.press("8");
  assert.equal(await text(page, ".status"), "No move for a roll of 1 and 1 has 8 in it.");
  await page.keyboard.type("89\n");
  game.shut([9]);
  const { sheet, scores } = await playOut(page, HANDS.keyboard);
  assert.deepEqual(scores, play(game, "greedy").scores);
  assert.deepEqual((await rows(page, "#sheet")).slice(0, 3), [
    ["Handicap", "5", "0"],
    ["1", ...sheet.map(String)],
    ["Total", ...scores.map(String)],
  ]);
  await page.locator("#review").waitFor();

  // Such a record has tables inside its rules. It is salvaged and removed like any other.
  const both = Records.fromJson(await stored(page, RECORDS));
  both.merge(Records.fromJson(recordsOf(["solo", 9])));
  await page.evaluate((entry) => globalThis.localStorage.setItem(...entry), [RECORDS, both.toJson().slice(0, -1)]);
  await page.click("#open-records");
  assert.equal((await records(page)).length, 2);
  await button(page, "Remove House rules, Rounds").click();
  await button(page, "Remove").click();
  await page.getByText("The record is removed.").waitFor();
  assert.equal(await stored(page, RECORDS), recordsOf(["solo", 9]));
  await page.keyboard.press("Escape");
  await pause(page);
  await button(page, "Play again").click();
  assert.ok((await saved(page)).start.equals(game.start));
});
