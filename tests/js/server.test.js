// The page of the example server, in two browsers.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { Game } from "shutthebox";

import { assertAccessible, launch } from "./browser.js";
import { ROOT } from "./support.js";

async function startServer(t) {
  const folder = mkdtempSync(join(tmpdir(), "shutthebox-server-"));
  const options = ["examples/server/serve.py", "--port", "0", "--database", join(folder, "matches.sqlite")];
  const server = spawn(join(ROOT, ".venv/bin/python"), options, { cwd: ROOT, stdio: ["ignore", "pipe", "inherit"] });
  t.after(async () => {
    if (server.kill()) await once(server, "exit");
    rmSync(folder, { recursive: true });
  });
  for await (const line of createInterface(server.stdout)) return line.split(" ").at(-1);
  throw new Error("the server did not start");
}

const shown = (page) =>
  page.locator("shutthebox-board").evaluate(({ position, history }) => ({ position, steps: history.length }));
const stepsReach = (page, least) =>
  page.waitForFunction((n) => globalThis.document.querySelector("shutthebox-board").history.length >= n, least);

test("two friends play a match to its end, and get its save", { timeout: 120_000 }, async (t) => {
  const [address, browser] = [await startServer(t), await launch()];
  t.after(() => browser.close());
  const pages = [await browser.newPage(), await browser.newPage()];
  for (const page of pages) await page.clock.install();
  await pages[0].goto(address);
  await pages[0].getByRole("button", { name: "New match" }).click();
  await pages[0].locator("#invitation").waitFor();
  await pages[1].goto(await pages[0].locator("#invitation a").innerText());
  await pages[1].getByText("Player 1 to roll.").waitFor();
  await pages[0].getByRole("button", { name: "Hint" }).click();
  await pages[0].getByText("Best: 2 dice.").waitFor();
  await assertAccessible(pages[0]);

  let { position, steps } = await shown(pages[0]);
  while (position.phase !== "over") {
    const [page, action] = [pages[position.player], position.actions.at(-1)];
    if ((await shown(page)).steps < steps) await page.clock.fastForward(1000);
    await stepsReach(page, steps);
    await page.locator("shutthebox-board").evaluate((board) => board.focus());
    await page.keyboard.type(action.kind === "shut" ? `${action.tiles.join("")}\n` : action.dice === 1 ? "o" : "r");
    await stepsReach(page, steps + 1);
    ({ position, steps } = await shown(page));
  }

  for (const page of pages) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the save").click()]);
    const game = Game.fromJson(readFileSync(await download.path(), "utf8"));
    assert.deepEqual([game.isOver, game.scores, game.history.length], [true, position.scores, steps]);
    assert.equal((await shown(page)).steps, steps);
    assert.equal(await page.locator("#trouble").innerText(), "");
  }
});
