/** A double tap, a held key or an Enter too many loses nothing. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { aboutToBlock, assertInView, button, pause, rolled, saved, text, tile, visit } from "./site.js";

/** The clock moves only as told, however slow the machine is. */
async function visitWithClockStopped(t, game) {
  const page = await visit(t, { game, hasTouch: true });
  await page.clock.pauseAt(Date.now() + 60_000);
  return page;
}

async function doubleTap(page, locator) {
  const place = await assertInView(page, locator);
  await page.touchscreen.tap(...place);
  await page.clock.runFor(300);
  await page.touchscreen.tap(...place);
}

test("a double tap on the last Roll leaves the result, and a later tap plays again", async (t) => {
  const page = await visitWithClockStopped(t, aboutToBlock("solo"));
  await doubleTap(page, page.locator(".go"));
  assert.match(await text(page, ".status"), /You scored 45\.$/);
  await pause(page);
  await button(page, "Play again").tap();
  assert.equal(await text(page, ".status"), "Your roll.");
});

test("Enter held down on the last Roll leaves the result", async (t) => {
  const page = await visitWithClockStopped(t, aboutToBlock("solo"));
  await page.locator(".go").focus();
  for (let repeat = 0; repeat < 3; repeat++) {
    await page.keyboard.down("Enter");
    await pause(page);
  }
  assert.ok((await saved(page)).isOver);
});

for (const format of ["solo", "duel"]) {
  test(`a double tap on Shut rolls nobody's dice in ${format}`, async (t) => {
    const page = await visitWithClockStopped(t, rolled([4, 4], "classic", format, "person"));
    await tile(page, 8).tap();
    await doubleTap(page, page.locator(".go"));
    assert.equal((await saved(page)).history.length, 2);
  });
}

test("Enter presses what has the focus, and shuts only on Shut", async (t) => {
  const page = await visit(t, { game: rolled([4, 4], "classic", "solo") });
  await page.keyboard.press("8");
  await button(page, "Hint").press("Enter");
  await page.locator(".choices button", { hasText: "3 + 5" }).press("Enter");
  assert.deepEqual(await page.locator("[aria-pressed=true]").allInnerTexts(), ["3", "5"]);
  await button(page, "Help").press("Enter");
  await button(page, "Close").press("Enter");
  for (let twice = 0; twice < 2; twice++) await tile(page, 1).press("Enter");
  assert.equal((await saved(page)).history.length, 1);
  await button(page, "Shut").press("Enter");
  assert.deepEqual((await saved(page)).history[1].tiles, [3, 5]);
});

test("Enter again and again on New game drops no match, and one that is left can be restored", async (t) => {
  const match = rolled([4, 4], "classic", "rounds");
  const page = await visit(t, { game: match });
  await page.focus("#open-settings");
  await page.keyboard.type("\n\n");
  assert.equal(await text(page, "#question h2"), "Leave the game in progress?");
  await page.keyboard.type("\n");
  assert.ok(match.equals(await saved(page)));

  await page.click("#open-settings");
  await page.click("#start");
  await button(page, "Leave it").click();
  await page.locator(".status", { hasText: "Your roll." }).waitFor();
  await page.click("#open-records");
  await button(page, "Restore").click();
  assert.ok(match.equals(await saved(page)));
});

test("R pressed twice on a block does not roll for the next person", async (t) => {
  const page = await visitWithClockStopped(t, aboutToBlock("rounds", "person"));
  await page.keyboard.type("rr");
  assert.equal((await saved(page)).history.length, 2);
  await pause(page);
  await page.keyboard.press("r");
  assert.equal((await saved(page)).history[2].player, 1);
});

test("Enter after a dialog has closed goes to the game, and does not open it again", async (t) => {
  const page = await visit(t, { game: rolled([4, 4], "classic", "solo") });
  for (const [opener, close] of [
    ["Help", () => button(page, "Close").click()],
    ["Records", () => page.keyboard.press("Enter")],
    ["New game", () => page.keyboard.press("Escape")],
  ]) {
    await button(page, opener).click();
    await close();
    await page.keyboard.press("Enter");
    assert.equal(await page.locator("dialog[open]").count(), 0, opener);
    assert.equal(await page.locator(".go:focus").count(), 1, opener);
  }
});
