/** Builds and serves the web example, and drives it as a player would. */

import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";

import axe from "axe-core";
import { Game } from "shutthebox";
import { build, preview } from "vite";

import { launch } from "../browser.js";

export const GAME = "shutthebox.game";
export const RECORDS = "shutthebox.records";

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

function fillStorageOnce(storage) {
  if (globalThis.sessionStorage.length > 0) return;
  globalThis.sessionStorage.setItem("filled", "yes");
  for (const [key, value] of Object.entries(storage)) globalThis.localStorage.setItem(key, value);
}

/** Opens the page on a new device that holds `game` or `storage`. The test fails on any error in the console. */
export async function visit(t, { game, storage = game ? { [GAME]: game.toJson() } : {}, script, ...options } = {}) {
  const [url] = server.resolvedUrls.local;
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const [page, errors] = [await context.newPage(), []];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.clock.install();
  await page.addInitScript(fillStorageOnce, storage);
  if (script) await page.addInitScript(script);
  await page.goto(url);
  return page;
}

export const stored = (page, key) => page.evaluate((name) => globalThis.localStorage.getItem(name), key);
export const saved = async (page) => Game.fromJson(await stored(page, GAME));
export const text = (page, selector) => page.locator(selector).innerText();
export const tile = (page, number, seat = 0) => page.locator(`${seat ? "#far" : "#near"} .tile[value="${number}"]`);
export const rows = (page, selector) =>
  page.locator(`${selector} tbody tr`).evaluateAll((all) => all.map((row) => [...row.cells].map((it) => it.innerText)));

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    [],
  );
}

/** Unlike `locator.click`, this neither waits nor scrolls: a game must be playable without scrolling. */
async function click(page, locator) {
  const { x, y, width, height } = await locator.boundingBox();
  assert.ok(y + height <= page.viewportSize().height, `${locator} is on the screen`);
  await page.mouse.click(x + width / 2, y + height / 2);
}

export const HANDS = {
  mouse: {
    async roll(page, options) {
      if (options.length > 1) await click(page, page.getByLabel("One die").first());
      await click(page, page.locator("#go"));
    },
    async shut(page, tiles, seat) {
      for (const number of tiles) await click(page, tile(page, number, seat));
      await click(page, page.locator("#go"));
    },
  },
  keyboard: {
    roll: (page, options) => page.keyboard.press(options.length > 1 ? "o" : "r"),
    async shut(page, tiles) {
      for (const number of tiles) await page.keyboard.press("1234567890-="[number - 1]);
      await page.keyboard.press("Enter");
    },
  },
};

/** Plays the people's seats as the greedy bot would, skips the bot's pauses, and returns the finished game. */
export async function playOut(page, hands) {
  for (let game = await saved(page); ;) {
    if (game.isOver) return game;
    const isPerson = game.player === 0 || game.meta.opponent === "person";
    if (!isPerson) await page.clock.fastForward(2000);
    else if (game.phase === "roll") await hands.roll(page, game.diceOptions());
    else await hands.shut(page, game.legalMoves()[0], game.player);
    const next = await saved(page);
    if (isPerson) assert.ok(next.history.length > game.history.length, "the page took the action");
    assert.doesNotMatch(isPerson ? "" : await text(page, "#status"), /Sorry/);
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
