/** Builds and serves the web example, and drives it as a player would. */

import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";

import { Game, Position, Records } from "shutthebox";
import { build, preview } from "vite";

import { launch } from "../browser.js";

export { assertAccessible } from "../browser.js";

export const GAME = "shutthebox.game";
export const RECORDS = "shutthebox.records";

const TUTOR_OFF = { "shutthebox.preferences": '{"tutor":false}' };

export const PHONE = { width: 390, height: 844 };
export const PHONE_ON_ITS_SIDE = { width: 844, height: 390 };

let outDir, server, browser;

before(async () => {
  outDir = await mkdtemp(join(tmpdir(), "shutthebox-web-"));
  const root = fileURLToPath(new URL("../../../examples/web", import.meta.url));
  const config = { root, logLevel: "error", build: { outDir, emptyOutDir: true } };
  await build(config);
  server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  browser = await launch();
});

after(async () => {
  await browser?.close();
  await server?.close();
  await rm(outDir, { recursive: true, force: true });
});

export const seeded = (rules, format, opponent = "hard", seed = 1) =>
  new Game(rules, format, { seed, meta: { opponent } });

/** A game that starts at the position with these fields. */
export const setUp = (rules, format, fields, opponent = "hard") =>
  Game.fromPosition(new Position(rules, format, fields), { seed: 1, meta: { opponent } });

function fillStorageOnce(storage) {
  // Firefox runs this on the blank page too.
  if (globalThis.location.protocol !== "http:" || globalThis.sessionStorage.length > 0) return;
  globalThis.sessionStorage.setItem("filled", "yes");
  for (const [key, value] of Object.entries(storage)) globalThis.localStorage.setItem(key, value);
}

/**
 * Opens the page on a new device that holds `game` or `storage`. Unless `tutor` is set, its owner has turned the tutor
 * off. The test fails on any error in the console.
 */
export async function visit(
  t,
  { game, storage = game ? { [GAME]: game.toJson() } : {}, tutor, script, ...options } = {},
) {
  const [url] = server.resolvedUrls.local;
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const [page, errors] = [await context.newPage(), []];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  page.setDefaultTimeout(15_000);
  await page.clock.install();
  await page.addInitScript(fillStorageOnce, tutor ? storage : { ...storage, ...TUTOR_OFF });
  if (script) await page.addInitScript(script);
  await page.goto(url);
  return page;
}

export const stored = (page, key) => page.evaluate((name) => globalThis.localStorage.getItem(name), key);
export const saved = async (page) => Game.fromJson(await stored(page, GAME));
export const text = (page, selector) => page.locator(selector).innerText();
export const tile = (page, number) => page.locator(`.near .tile[data-tile="${number}"]`);
export const rows = (page, selector) =>
  page.locator(`${selector} tbody tr`).evaluateAll((all) => all.map((row) => [...row.cells].map((it) => it.innerText)));

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const records = (page) =>
  page
    .locator("#record-list li:has(.score)")
    .evaluateAll((all) => all.map((row) => [...row.querySelectorAll("span, b")].map((it) => it.innerText)));

export const values = (page, id) => page.locator(`#${id} option`).evaluateAll((all) => all.map((it) => it.value));

/** Presses a button, and returns the text of the file that it gives. */
export async function downloaded(page, name = "Download") {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await download.path(), "utf8");
}

export async function chooseFile(page, name, content) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#import")]);
  await chooser.setFiles({ name, mimeType: "application/json", buffer: Buffer.from(content) });
}

/** Imports a file, and returns what the dialog then says. */
export async function importFile(page, name, content) {
  await page.locator("#record-status").evaluate((status) => status.replaceChildren());
  await chooseFile(page, name, content);
  await page.locator("#record-status").waitFor();
  return text(page, "#record-status");
}

/** Opens the page in another tab of the same device. */
export async function secondTab(page) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  return other;
}

/** Lets so much time pass that the next press is not part of a double tap. */
export const pause = (page) => page.clock.fastForward(1100);

export async function assertInView(page, locator) {
  const [{ x, y, width, height }, screen] = [await locator.boundingBox(), page.viewportSize()];
  assert.ok(x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height, `${locator} is in view`);
  return [x + width / 2, y + height / 2];
}

/** Unlike `locator.click`, this neither waits nor scrolls: a game must be playable without scrolling. */
export const click = async (page, locator) => page.mouse.click(...(await assertInView(page, locator)));

export const HANDS = {
  mouse: {
    async roll(page, options) {
      await pause(page);
      await click(page, page.locator(options.length > 1 ? ".one-die" : ".go"));
    },
    async shut(page, tiles) {
      for (const number of tiles) await click(page, tile(page, number));
      await click(page, page.locator(".go"));
    },
  },
  keyboard: {
    roll: (page, options) => page.keyboard.press(options.length > 1 ? "o" : "r"),
    shut(page, tiles) {
      const keys = tiles.map((it) => (it > 12 ? "b" : "") + "1234567890-="[(it - 1) % 12]);
      return page.keyboard.type(`${keys.join("")}\n`);
    },
  },
};

/** Who has each seat of a game on the page. */
export function playersOf({ format, meta }) {
  const rivals = (meta.opponent ?? "person").split(",");
  return Array.from({ length: format.players }, (_, seat) => (seat ? (rivals[seat - 1] ?? rivals[0]) : "person"));
}

/** Plays the people's seats as the greedy bot would, skips the bot's pauses, and returns the finished game. */
export async function playOut(page, hands) {
  for (let game = await saved(page); ;) {
    if (game.isOver) return game;
    const isPerson = playersOf(game)[game.player] === "person";
    if (!isPerson) await page.clock.fastForward(2000);
    else if (game.phase === "roll") await hands.roll(page, game.diceOptions());
    else await hands.shut(page, game.legalMoves()[0]);
    const next = await saved(page);
    // The board lets a block be seen before it takes the next roll.
    if (isPerson && next.history.at(-1).kind === "turn_end" && !next.isOver) await pause(page);
    if (isPerson) assert.ok(next.history.length > game.history.length, "the page took the action");
    assert.doesNotMatch(isPerson ? "" : await text(page, ".status"), /Sorry/);
    game = next;
  }
}

/** Supplies each roll and shuts the tiles that go with it, if any. */
export function scripted(game, ...steps) {
  for (const [faces, tiles] of steps) {
    game.roll({ faces });
    if (tiles) game.shut(tiles);
  }
  return game;
}

export const rolled = (faces, ...settings) => scripted(seeded(...settings), [faces]);

/** Records of turns that shut one tile and are then blocked. */
export function recordsOf(...turns) {
  const all = new Records();
  for (const [format, high] of turns) {
    const game = scripted(seeded("unlucky_seven", format), [[high - 4, 4], [high]]);
    while (game.sheet[0].length === 0) scripted(game, [[3, 4]]);
    all.add(game);
  }
  return all.toJson();
}

/** A game whose next roll blocks whatever is open. */
export function aboutToBlock(format, opponent, ...steps) {
  const { total } = scripted(seeded("classic", format), ...steps).roll();
  return scripted(seeded({ losingTotals: [total] }, format, opponent), ...steps);
}

/** Fills the browser's storage to the last character. Most of it is under the key "filler". Runs in the page. */
export function fillStorage() {
  const store = globalThis.localStorage;
  if (store.getItem("small filler") !== null) return;
  store.setItem("small filler", "");
  // Writing megabytes is slow, so the bulk is written once.
  store.setItem("filler", "x".repeat(5 * 2 ** 20 - 2 ** 14));
  for (let [size, filler] = [2 ** 14, ""]; size >= 1;) {
    try {
      store.setItem("small filler", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {
      size /= 2;
    }
  }
}

export const BLOCK_STORAGE = `Object.defineProperty(window, "localStorage", { get() { throw new Error("denied"); } })`;
