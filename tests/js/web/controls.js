/** The buttons, keys, hint and Help. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { MatchSolver, PRESETS, Rules, Solver } from "shutthebox";

import {
  assertAccessible,
  HANDS,
  button,
  playOut,
  rolled,
  saved,
  scripted,
  seeded,
  setUp,
  text,
  tile,
  values,
  visit,
} from "./site.js";

test("the button counts up to Shut, and undo offers the same dice again", async (t) => {
  const page = await visit(t, { game: rolled([4, 4], "classic", "solo") });
  for (const [number, label] of [
    [5, "5/8"],
    [4, "9/8"],
    [4, "5/8"],
  ]) {
    await tile(page, number).click();
    assert.equal(await text(page, ".go"), label);
    assert.ok(await page.isDisabled(".go"));
  }
  await page.keyboard.press("Enter");
  assert.equal((await saved(page)).open.length, 9);
  await page.reload();
  for (const number of [5, 3]) await tile(page, number).click();
  assert.equal(await text(page, ".go"), "Shut");
  await page.click(".go");
  assert.deepEqual((await saved(page)).open, [1, 2, 4, 6, 7, 8, 9]);
  await page.click(".undo");
  assert.deepEqual([await text(page, ".go"), (await saved(page)).open.length], ["0/8", 9]);
  assert.ok(await page.isDisabled(".undo"));
});

for (const [rules, faces, keys, reason] of [
  ["jackpot", [3, 5], "35", "These rules take one tile only: that of a die, or of the total."],
  ["two_tiles", [4, 4], "125", "These rules allow at most 2 tiles in a move."],
  ["two_to_go", [4, 4], "8", "The first move of a turn must include 2."],
  ["double_shutter", [4, 4], "b8", "The tile in front of back 8 must be shut too, or first."],
  [{ moves: "faces_or_total" }, [3, 5], "26", "These rules take the tile of the total, or one tile for each die."],
  ["two_tiles", [6, 6], "1", "That makes 1, and no move of up to 2 tiles brings it to 12."],
  ["any_faces", [3, 5], "26", "No move for a roll of 3 and 5 has 2 and 6 in it."],
  ["classic", [4, 4], "9", "That makes 9, and the roll is 8."],
]) {
  test(`a refused pick gives its reason: ${reason}`, async (t) => {
    const page = await visit(t, { game: rolled(faces, rules, "solo") });
    await page.keyboard.type(keys);
    assert.equal(await text(page, ".status"), reason);
    assert.ok(await page.isDisabled(".go"));
    await page.keyboard.type(keys);
    assert.match(await text(page, ".status"), /^You rolled (8|12|3 and 5)\. Pick tiles to shut\.$/);
  });
}

const QUICK_PRESETS = PRESETS.filter((preset) => !["twenty", "three_hundred"].includes(preset));

test("New game offers only the boxes that the advisor is quick in, also after a larger one", async (t) => {
  const page = await visit(t, { game: rolled([6, 6, 4, 4], "twenty", "solo") });
  await page.click("#open-settings");
  assert.deepEqual(await values(page, "preset"), QUICK_PRESETS);
  assert.equal(await page.inputValue("#preset"), "classic");
  assert.deepEqual(await values(page, "tiles"), ["usual", "10", "12"]);
  await page.selectOption("#preset", "double_shutter");
  assert.deepEqual(await values(page, "tiles"), ["usual"]);
});

test("every preset is named and described as the package does", async (t) => {
  const page = await visit(t);
  for (const preset of QUICK_PRESETS) {
    await page.evaluate(() => globalThis.document.querySelector("#open-settings").click());
    await page.selectOption("#preset", preset);
    assert.equal(await page.textContent("#about-rules"), Rules.preset(preset).describe());
    await page.locator("#start").dispatchEvent("click");
    assert.ok((await saved(page)).rules.equals(Rules.preset(preset)), preset);
    assert.equal((await text(page, "#rules h2")).toLowerCase(), preset.replaceAll("_", " "));
    assert.equal(await page.textContent("#rules .lines"), Rules.preset(preset).describe());
  }
});

test("Help covers one die, the scorings, the games and how long undo lasts", async (t) => {
  const page = await visit(t);
  await page.click("#open-help");
  const help = await text(page, "#help");
  for (const topic of [/roll one die/, /scores 11.*scores 3.*scores 236/s, /Rounds.*limit.*Duel/s, /anyone next rolls/])
    assert.match(help, topic);
});

test("a move taken back in time keeps the bot from rolling", async (t) => {
  const page = await visit(t, { game: rolled([4, 4], "classic", "duel") });
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.type("8\nu");
  await page.clock.runFor(10_000);
  assert.deepEqual([await text(page, ".go"), (await saved(page)).history.length], ["0/8", 1]);
});

test("the keys 0, - and = pick 10, 11 and 12", async (t) => {
  const page = await visit(t, { game: rolled([6, 6], "full_house", "solo") });
  for (const [key, number] of [
    ["0", "10"],
    ["-", "11"],
    ["=", "12"],
  ]) {
    await page.keyboard.press(key);
    assert.deepEqual(await page.locator("[aria-pressed=true]").allInnerTexts(), [number]);
    await page.keyboard.press(key);
  }
});

test("a block is announced and the turn passes", async (t) => {
  const game = seeded(new Rules({ losingTotals: [seeded().roll().total] }), "rounds", "person");
  const page = await visit(t, { game });
  await page.click(".go");
  assert.equal(await text(page, ".banner"), "Blocked!");
  assert.match(await text(page, ".status"), /^Player 1 rolled \d+\. Blocked! That scores 45\. Player 2 to roll\.$/);
  await assertAccessible(page);
});

for (const [how, roll, dice] of [
  ["R", (page) => page.keyboard.press("r"), 1],
  ["Enter", (page) => page.keyboard.press("Enter"), 1],
  ["A", (page) => page.keyboard.press("a"), 2],
  ["O", (page) => page.keyboard.press("o"), 1],
  ["the first button", (page) => button(page, "One die").click(), 1],
  ["the second button", (page) => button(page, "2 dice").click(), 2],
]) {
  test(`where tile_count gives the choice, ${how} rolls ${dice}`, async (t) => {
    const game = scripted(seeded(Rules.preset("tile_count", { tiles: [1, 2, 3, 9] }), "solo"), [[4, 5], [9]]);
    const page = await visit(t, { game });
    await roll(page);
    assert.equal((await saved(page)).history[2].faces.length, dice);
    assert.equal(await page.locator(".die").count(), dice);
  });
}

for (const [rules, open, dice] of [
  ["classic", [1], 1],
  ["classic", [2, 6], 2],
  [{ oneDie: "low_total", oneDieLimit: 9 }, [8], 2],
]) {
  test(`with ${open} open, Enter rolls ${dice}, which can be answered`, async (t) => {
    const page = await visit(t, { game: setUp(rules, "solo", { open }) });
    await page.keyboard.press("Enter");
    assert.equal((await saved(page)).history[0].faces.length, dice);
  });
}

for (const format of ["solo", "duel"]) {
  test(`a hint in ${format} lists every choice, and fits a phone along with the tiles`, async (t) => {
    const game = rolled([4, 5], "classic", format);
    const page = await visit(t, { game, viewport: { width: 360, height: 640 } });
    const solver = format === "solo" ? new Solver() : new MatchSolver("classic", format);
    const choices = solver.hint(game);
    await (format === "solo" ? page.click(".ask-hint") : page.keyboard.press("h"));
    await page.locator(".advice").waitFor();
    const shown = await page.locator(".choices button").allTextContents();
    assert.equal(shown.length, game.legalMoves().length);
    choices.forEach(({ action, value, best }, at) => {
      const worth = format === "solo" ? Number(value.toFixed(2)) : `${(100 * value).toFixed(1)}%`;
      assert.equal(shown[at], `${action.tiles.join(" + ")} ${worth}${best ? " best" : ""}`);
    });
    assert.match(await text(page, ".advice"), format === "solo" ? /Expected score/ : /Chance to win/);
    assert.match(await text(page, ".status"), /Best: 9\.$/);
    for (const id of [".near", ".advice"]) {
      const { x, y, width, height } = await page.locator(id).boundingBox();
      assert.ok(x >= 0 && x + width <= 360 && y >= 0 && y + height <= 640, id);
    }
    await assertAccessible(page);
    await page.locator(".choices button").last().click();
    await page.click(".go");
    assert.deepEqual((await saved(page)).history[1].tiles, choices.at(-1).action.tiles);
    assert.ok(await page.isHidden(".advice"));
  });
}

for (const [reducedMotion, moves] of [
  ["reduce", false],
  ["no-preference", true],
]) {
  test(`with motion set to ${reducedMotion}, dice and tiles ${moves ? "move" : "keep still"}`, async (t) => {
    const page = await visit(t, { game: rolled([4, 4], "classic", "solo"), reducedMotion });
    const style = (selector, name) =>
      page
        .locator(selector)
        .first()
        .evaluate((it, key) => globalThis.getComputedStyle(it)[key], name);
    assert.equal((await style(".die", "animationName")) !== "none", moves);
    assert.equal((await style(".tile span", "transitionDuration")) !== "0s", moves);
  });
}

/** A script that makes a worker fail at the first so many questions of a kind. */
const breakWorker = (kind, times) => `{
  let left = ${times};
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (question) {
    if (question.kind === "${kind}" && left-- > 0) Promise.resolve().then(() => this.onerror());
    else postMessage.call(this, question);
  };
}`;

test("a bot whose worker has failed can be asked again", async (t) => {
  const game = scripted(seeded("classic", "duel"), [[4, 4], [8]]);
  const page = await visit(t, { game, script: breakWorker("choose", 1) });
  await page.getByRole("button", { name: "Try again" }).click();
  assert.ok((await playOut(page, HANDS.mouse)).isOver);
});

test("a solver's error goes once a hint has come", async (t) => {
  const page = await visit(t, { game: rolled([4, 4], "classic", "solo"), script: breakWorker("hint", 2) });
  assert.equal(await text(page, ".status"), "You rolled 8. Pick tiles to shut.");
  await page.keyboard.press("h");
  assert.match(await text(page, ".status"), /^Sorry/);
  await page.keyboard.press("h");
  await page.locator(".advice").waitFor();
  assert.equal(await text(page, ".status"), "You rolled 8. Best: 8.");
});

/** A worker that is asked for a hint answers nothing more, as during a long solve. */
function stallOnHints() {
  const { postMessage } = globalThis.Worker.prototype;
  globalThis.Worker.prototype.postMessage = function (question) {
    this.isStalled ||= question.kind === "hint";
    if (!this.isStalled) postMessage.call(this, question);
  };
}

test("a hint that is no longer wanted does not hold up the bot", { timeout: 20_000 }, async (t) => {
  const page = await visit(t, { game: rolled([4, 4], "classic", "duel"), script: stallOnHints });
  await page.keyboard.type("h8\n");
  await page.clock.fastForward(2000);
  await page.locator(".status", { hasText: "Hard bot rolled" }).waitFor();
  assert.equal((await saved(page)).history[2].player, 1);
});
