/** With no room in the storage nothing is lost unasked, and when room comes back all is stored. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { play, Records } from "shutthebox";

import {
  aboutToBlock,
  button,
  downloaded,
  fillStorage,
  GAME,
  RECORDS,
  records,
  recordsOf,
  rolled,
  saved,
  scripted,
  seeded,
  stored,
  text,
  visit,
} from "./site.js";

const DROPPED = `${GAME}.dropped`;

const everything = (page) =>
  page.evaluate(() =>
    Object.entries(localStorage)
      .map(([key, value]) => [key, key === "filler" || value])
      .sort(),
  );

async function deleteRow(page) {
  await page.locator("#aside").getByRole("button", { name: "Delete" }).click();
  await page.click("#yes");
  await page.locator("#record-status").waitFor();
  return text(page, "#record-status");
}

const DAMAGED = recordsOf(["solo", 9], ["duel", 5]).replace('"score":36', '"score":1');

for (const [what, copies] of [
  ["that had no room for a copy", {}],
  ["and their copy", { [`${RECORDS}.unreadable`]: DAMAGED }],
]) {
  test(`deleting damaged records ${what} keeps the whole ones`, async (t) => {
    const storage = { [GAME]: seeded().toJson(), [RECORDS]: DAMAGED, ...copies };
    const page = await visit(t, { storage, script: fillStorage });
    await page.click("#open-records");
    assert.equal(await deleteRow(page), "It is deleted.");
    await page.reload();
    await page.click("#open-records");
    assert.deepEqual(await records(page), [["Unlucky seven", "Duel", "40"]]);
    assert.deepEqual([await page.isHidden("#aside"), await text(page, "#notices")], [true, ""]);
  });
}

test("damaged records stay if the whole ones cannot be stored without them", async (t) => {
  const cut = recordsOf(["solo", 9]).slice(0, -1);
  const page = await visit(t, { storage: { [GAME]: seeded().toJson(), [RECORDS]: cut }, script: fillStorage });
  await page.click("#open-records");
  assert.match(await deleteRow(page), /^It stays/);
  assert.equal(await stored(page, RECORDS), cut);
});

test("the game and its record are stored when room comes back, and the warning goes", async (t) => {
  const page = await visit(t, { game: aboutToBlock("solo"), script: fillStorage });
  await page.keyboard.press("r");
  assert.match(await text(page, "#notices"), /^Not saved/);
  assert.equal(await stored(page, RECORDS), null);
  await page.evaluate(() => localStorage.removeItem("filler"));
  await page.clock.fastForward(2000);
  assert.equal(await text(page, "#notices"), "");
  assert.equal(Records.fromJson(await stored(page, RECORDS)).all[0].score, 45);
  assert.ok((await saved(page)).isOver);
});

test("New game asks before it loses a match that it has no room to keep", async (t) => {
  const match = scripted(seeded("classic", "rounds"), [[4, 5], [9]], [[4, 4]]);
  const page = await visit(t, { game: match, script: fillStorage });
  const before = await everything(page);
  const leave = async () => {
    await page.click("#open-settings");
    await page.click("#start");
    await button(page, "Leave it").click();
    await page.getByText("Lose the game in progress?").waitFor();
  };
  await leave();
  assert.equal(await downloaded(page, "Download it"), match.toJson());
  await button(page, "Keep playing").click();
  assert.deepEqual(await everything(page), before);
  assert.match(await text(page, ".status"), /^You rolled 8/);

  await leave();
  await button(page, "Lose it").click();
  await page.locator(".status", { hasText: "Your roll." }).waitFor();
  assert.deepEqual([(await saved(page)).history, await text(page, "#notices")], [[], ""]);
});

test("Restore swaps a short and a long match in a full storage, either way round", async (t) => {
  const short = rolled([4, 4], "classic", "rounds");
  const long = scripted(seeded("full_house", "rounds"), [[6, 6], [12]], [[5, 6], [11]], [[4, 6]]);
  const storage = { [GAME]: short.toJson(), [DROPPED]: long.toJson() };
  const page = await visit(t, { storage, script: fillStorage });
  for (const games of [
    [long, short],
    [short, long],
  ]) {
    await page.click("#open-records");
    await button(page, "Restore").click();
    await button(page, "Leave it").click();
    await page.locator("#records").waitFor({ state: "hidden" });
    assert.deepEqual(
      [await stored(page, GAME), await stored(page, DROPPED)],
      games.map((game) => game.toJson()),
    );
  }
});

test("Restore asks before it loses a match that has outgrown the storage", async (t) => {
  const left = play(seeded("classic", "solo"), "greedy");
  const storage = { [GAME]: rolled([4, 4], "classic", "rounds").toJson(), [DROPPED]: left.toJson() };
  const page = await visit(t, { storage, script: fillStorage });
  const before = await everything(page);
  await page.keyboard.type("8\n");
  await page.click("#open-records");
  await button(page, "Restore").click();
  assert.equal(await text(page, "#question h2"), "Lose the game in progress?");
  await page.keyboard.press("Enter");
  await page.getByText("The game on the table stays.").waitFor();
  assert.deepEqual(await everything(page), before);
  assert.match(await text(page, ".status"), /^You shut 8/);
});
