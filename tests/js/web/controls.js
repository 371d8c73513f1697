/** The buttons, keys, hint, review and dialogs. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { Format, MatchSolver, play, PRESETS, review, Rules, Solver } from "shutthebox";

import {
  assertAccessible,
  HANDS,
  button,
  playOut,
  rolled,
  rows,
  saved,
  scripted,
  seeded,
  text,
  tile,
  visit,
} from "./site.js";

const values = (page, id) => page.locator(`#${id} option`).evaluateAll((all) => all.map((it) => it.value));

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
  ["classic", [4, 4], "9", "That makes 9, and the roll is 8."],
]) {
  test(`a refused pick gives its reason: ${reason}`, async (t) => {
    const page = await visit(t, { game: rolled(faces, rules, "solo") });
    await page.keyboard.type(keys);
    assert.equal(await text(page, ".status"), reason);
    assert.ok(await page.isDisabled(".go"));
    await page.keyboard.type(keys);
    assert.equal(await text(page, ".status"), "You rolled 8. Pick tiles to shut.");
  });
}

test("every preset is named and described as the package does", async (t) => {
  const page = await visit(t);
  for (const preset of PRESETS) {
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
  ["R", (page) => page.keyboard.press("r"), 2],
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
  assert.match(await text(page, "#review .slip"), /1 \+ 2 \+ 6 cost [\d.]+\. Best: 9\.$/);
});

test("New game offers the bots and presets, and starts what was chosen", async (t) => {
  const page = await visit(t);
  await page.click("#open-settings");
  await assertAccessible(page);
  assert.deepEqual(await values(page, "opponent"), ["easy", "greedy", "medium", "hard", "expert", "person"]);
  assert.deepEqual(await values(page, "preset"), PRESETS);
  await page.check("[value=rounds]");
  assert.ok(await page.isHidden("#skill"));
  await page.selectOption("#opponent", "expert");
  await page.fill("#skill", "60");
  await page.selectOption("#tiles", { label: "1 to 12" });
  await page.selectOption("#scoring", "digits");
  await page.selectOption("#oneDie", "never");
  assert.equal(await text(page, "#skill-shown"), "60%");
  await assertAccessible(page);
  await page.getByRole("button", { name: "Start" }).click();
  const { rules, format, meta } = await saved(page);
  assert.ok(rules.equals(new Rules({ tiles: 12, scoring: "digits", oneDie: "never" })));
  assert.deepEqual([format.kind, meta.opponent, meta.skill], ["rounds", "expert", "0.6"]);
  await page.click("#open-settings");
  assert.equal(await page.inputValue("#skill"), "60");
  await page.keyboard.press("Escape");

  await page.click("#open-help");
  await assertAccessible(page);
  await page.keyboard.press("r");
  assert.deepEqual((await saved(page)).history, []);
});

test("New game seats four to a limit, remembers them, and says why rules do not go together", async (t) => {
  const page = await visit(t);
  await page.click("#open-settings");
  await page.check("[value=limit]");
  await page.fill("#limit", "60");
  const choices = {
    players: "4",
    ending: "knockout",
    opponent: "person",
    "opponent-2": "easy",
    preset: "double_shutter",
  };
  for (const [id, value] of Object.entries(choices)) await page.selectOption(`#${id}`, value);
  await page.selectOption("#scoring", "digits");
  assert.match(await text(page, "#settings-trouble"), /digits|scor/);
  assert.ok(await page.isDisabled("#start"));
  await page.selectOption("#scoring", "sum");
  await page.click("#start");
  const { format, meta } = await saved(page);
  assert.equal(format, Format.rounds({ players: 4, shutWins: false, limit: 60, knockout: true }));
  assert.equal(meta.opponent, "person,easy,hard");
  await page.reload();
  await page.click("#open-settings");
  for (const [id, value] of Object.entries(choices)) assert.equal(await page.inputValue(`#${id}`), value);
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

test("a solver's error goes once a hint has come", async (t) => {
  const page = await visit(t, { game: rolled([4, 4], "classic", "solo"), script: breakTheFirstWorker });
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

test("the sheet marks who won by shutting the box, though the totals are equal", async (t) => {
  const page = await visit(t, { game: scripted(seeded({ tiles: [3] }, "rounds"), [[1, 2], [3]]) });
  assert.deepEqual((await rows(page, "#sheet")).slice(-2), [
    ["Total", "0", "0"],
    ["Result", "★ Won", ""],
  ]);
  assert.match(await text(page, "#sheet"), /You won by shutting the box\./);
});
