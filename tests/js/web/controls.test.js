/** The buttons, keys, hint, review and dialogs. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { BOTS, MatchSolver, play, PRESETS, review, Rules, Solver } from "shutthebox";

import { assertAccessible, HANDS, playOut, rows, saved, scripted, seeded, text, tile, visit } from "./site.js";

const rolled = (faces, ...settings) => scripted(seeded(...settings), [faces]);
const values = (page, id) => page.locator(`#${id} option`).evaluateAll((all) => all.map((it) => it.value));

test("the button counts up to Shut, and undo offers the same dice again", async (t) => {
  const page = await visit(t, { game: rolled([4, 4], "classic", "solo") });
  for (const [number, label] of [
    [5, "5/8"],
    [4, "9/8"],
    [4, "5/8"],
  ]) {
    await tile(page, number).click();
    assert.equal(await text(page, "#go"), label);
    assert.ok(await page.isDisabled("#go"));
  }
  await page.keyboard.press("Enter");
  assert.equal((await saved(page)).open.length, 9);
  await page.reload();
  for (const number of [5, 3]) await tile(page, number).click();
  assert.equal(await text(page, "#go"), "Shut");
  await page.click("#go");
  assert.deepEqual((await saved(page)).open, [1, 2, 4, 6, 7, 8, 9]);
  await page.click("#undo");
  assert.deepEqual([await text(page, "#go"), (await saved(page)).open.length], ["0/8", 9]);
  assert.ok(await page.isDisabled("#undo"));
});

test("the right sum is not Shut where the rules refuse it", async (t) => {
  const page = await visit(t, { game: rolled([4, 4], "two_tiles", "solo") });
  await page.keyboard.type("125");
  assert.equal(await text(page, "#go"), "8/8");
});

test("a move taken back in time keeps the bot from rolling", async (t) => {
  const page = await visit(t, { game: rolled([4, 4], "classic", "duel") });
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.type("8\nu");
  await page.clock.runFor(10_000);
  assert.deepEqual([await text(page, "#go"), (await saved(page)).history.length], ["0/8", 1]);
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
  await page.click("#go");
  assert.equal(await text(page, "#banner"), "Blocked!");
  assert.match(await text(page, "#status"), /^Player 1 rolled \d+\. Blocked! That scores 45\. Player 2 to roll\.$/);
  await assertAccessible(page);
});

for (const [oneDie, preselected] of [
  ["low_total", 1],
  ["high_shut", 2],
]) {
  test(`under ${oneDie} the choice of dice starts at ${preselected}`, async (t) => {
    const game = scripted(seeded(new Rules({ tiles: [1, 2, 3, 9], oneDie }), "solo"), [[4, 5]]);
    const page = await visit(t, { game });
    assert.ok(await page.isHidden("#dice-choice"));
    await page.keyboard.type("9\n");
    assert.equal(await page.inputValue("[name=dice]:checked"), String(preselected));
    await assertAccessible(page);
    await page.click("#go");
    assert.equal(await page.locator(".die").count(), preselected);
  });
}

for (const format of ["solo", "duel"]) {
  test(`a hint in ${format} lists every choice, and fits a phone along with the tiles`, async (t) => {
    const game = rolled([4, 5], "classic", format);
    const page = await visit(t, { game, viewport: { width: 360, height: 640 } });
    const solver = format === "solo" ? new Solver() : new MatchSolver("classic", format);
    const choices = solver.hint(game);
    await (format === "solo" ? page.click("#hint") : page.keyboard.press("h"));
    await page.locator("#hints").waitFor();
    const shown = await page.locator(".choices button").allTextContents();
    assert.equal(shown.length, game.legalMoves().length);
    choices.forEach(({ action, value, best }, at) => {
      const worth = format === "solo" ? Number(value.toFixed(2)) : `${(100 * value).toFixed(1)}%`;
      assert.equal(shown[at], `${action.tiles.join(" + ")} ${worth}${best ? " best" : ""}`);
    });
    assert.match(await text(page, "#hints"), format === "solo" ? /Expected score/ : /a draw as half/);
    assert.match(await text(page, "#status"), /Best: 9\.$/);
    for (const id of ["#near", "#hints"]) {
      const { x, y, width, height } = await page.locator(id).boundingBox();
      assert.ok(x >= 0 && x + width <= 360 && y >= 0 && y + height <= 640, id);
    }
    await assertAccessible(page);
    await page.locator(".choices button").last().click();
    await page.click("#go");
    assert.deepEqual((await saved(page)).history[1].tiles, choices.at(-1).action.tiles);
    assert.ok(await page.isHidden("#hints"));
  });
}

test("the review gives luck, loss and the worst slip", async (t) => {
  const game = play(
    scripted(seeded("classic", "solo"), [
      [4, 5],
      [1, 2, 6],
    ]),
    "hard",
  );
  const page = await visit(t, { game });
  await page.locator("#review").waitFor();
  const [{ luck, loss }] = review(game).players;
  const [row] = await rows(page, "#review");
  assert.deepEqual(
    row.slice(1).map((cell) => Number(cell.replace("−", "-"))),
    [luck, loss].map((value) => Number(value.toFixed(2))),
  );
  assert.match(await text(page, ".slip"), /1 \+ 2 \+ 6 cost [\d.]+\. Best: 9\.$/);
});

test("New game offers the bots and presets, and starts what was chosen", async (t) => {
  const page = await visit(t);
  await page.click("#open-settings");
  await assertAccessible(page);
  assert.deepEqual(await values(page, "opponent"), [...BOTS, "person"]);
  assert.deepEqual(await values(page, "preset"), [...PRESETS.slice(0, PRESETS.indexOf("twenty")), "ten"]);
  await page.getByLabel("Five rounds").check();
  await page.selectOption("#opponent", "perfect");
  await page.selectOption("#tiles", { label: "1 to 12" });
  await page.selectOption("#scoring", "digits");
  await page.selectOption("#oneDie", "never");
  assert.ok(await page.isDisabled("[value=perfect]"));
  await page.getByRole("button", { name: "Start" }).click();
  const { rules, format, meta } = await saved(page);
  assert.ok(rules.equals(new Rules({ tiles: 12, scoring: "digits", oneDie: "never" })));
  assert.deepEqual([format.kind, meta.opponent], ["rounds", "hard"]);

  await page.click("#open-help");
  await assertAccessible(page);
  await page.keyboard.press("r");
  assert.deepEqual((await saved(page)).history, []);
});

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

function breakTheFirstWorker() {
  const { postMessage } = globalThis.Worker.prototype;
  globalThis.Worker.prototype.postMessage = function () {
    globalThis.Worker.prototype.postMessage = postMessage;
    Promise.resolve().then(() => this.onerror());
  };
}

test("a bot whose worker has failed can be asked again", async (t) => {
  const game = scripted(seeded("classic", "duel"), [[4, 4], [8]]);
  const page = await visit(t, { game, script: breakTheFirstWorker });
  await page.getByRole("button", { name: "Try again" }).click();
  assert.ok((await playOut(page, HANDS.mouse)).isOver);
});
