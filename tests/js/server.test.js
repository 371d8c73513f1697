// The page of the example server, on several devices.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";

import { Game } from "shutthebox";

import { assertAccessible, launch } from "./browser.js";
import { ROOT } from "./support.js";

let folder, server, address, browser;

before(async () => {
  folder = mkdtempSync(join(tmpdir(), "shutthebox-server-"));
  const options = ["examples/server/serve.py", "--port", "0", "--database", join(folder, "matches.sqlite")];
  server = spawn(join(ROOT, ".venv/bin/python"), options, { cwd: ROOT, stdio: ["ignore", "pipe", "inherit"] });
  browser = await launch();
  for await (const line of createInterface(server.stdout)) if ((address = line.split(" ").at(-1))) return;
  throw new Error("the server did not start");
});

after(async () => {
  await browser?.close();
  if (server.kill()) await once(server, "exit");
  rmSync(folder, { recursive: true });
});

/** The page on a new device, whose clock moves only as told. `prepare` runs before it is opened. */
async function device(t, url = address, prepare = () => undefined) {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  page.setDefaultTimeout(15_000);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await prepare(page);
  await page.goto(url);
  return page;
}

const button = (page, name) => page.getByRole("button", { name, exact: true });
const shown = (page) => page.locator("shutthebox-board").evaluate(({ position, history }) => ({ position, history }));

/** Lets time pass, by less than any pause of the page's, until `isSo` holds. */
async function until(page, isSo) {
  for (let tries = 0; !(await isSo()); tries++) {
    assert.ok(tries < 200, `never so: ${isSo}`);
    await page.waitForTimeout(10);
    if (!(await isSo())) await page.clock.runFor(400);
  }
}

async function startMatch(page, choices = {}) {
  for (const [name, value] of Object.entries(choices)) await page.selectOption(`[name=${name}]`, value);
  await button(page, "New match").click();
  await page.getByText("Your roll.").waitFor();
}

/** Takes the last action by its keys, and waits until the board shows what came of it. */
async function playOnce(page) {
  const { position, history } = await shown(page);
  const action = position.actions.at(-1);
  await page.locator("shutthebox-board").evaluate((board) => board.focus());
  // The board leaves a block on show for a second.
  if (history.at(-1)?.kind === "turn_end") await page.clock.runFor(1000);
  await page.keyboard.type(action.kind === "shut" ? `${action.tiles.join("")}\n` : "a");
  while ((await shown(page)).history.length === history.length) await page.waitForTimeout(10);
}

test("two friends play a match to its end, and get its save", { timeout: 120_000 }, async (t) => {
  const host = await device(t);
  await startMatch(host, { format: "duel" });
  const pages = [host, await device(t, await host.innerText("#invitation a"))];
  await button(pages[1], "Take the seat").click();
  await pages[1].getByText("Player 1 to roll.").waitFor();
  await button(host, "Hint").click();
  await host.getByText("The only choice is to roll 2 dice.").waitFor();

  let { position, history } = await shown(host);
  const catchUp = (page) => until(page, async () => (await shown(page)).history.length === history.length);
  while (position.phase !== "over") {
    const page = pages[position.player];
    await catchUp(page);
    await playOnce(page);
    ({ position, history } = await shown(page));
  }

  for (const page of pages) {
    await catchUp(page);
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download the save").click()]);
    const game = Game.fromJson(readFileSync(await download.path(), "utf8"));
    assert.deepEqual([game.isOver, game.scores, game.history.length], [true, position.scores, history.length]);
    assert.equal(await page.innerText("#notices"), "");
  }
  await host.clock.resume();
  await assertAccessible(host);
});

test("an expert's every step is shown, and the record is on a second device", { timeout: 120_000 }, async (t) => {
  const phone = await device(t);
  await startMatch(phone, { rules: "any_faces", format: "duel", bot: "expert" });
  const statuses = new Map();
  const look = async () => {
    const { position, history } = await shown(phone);
    statuses.set(history.length, await phone.innerText(".status"));
    return position.phase === "over" || (position.player === 0 && position.actions.length > 0);
  };
  while ((await shown(phone)).position.phase !== "over") {
    await playOnce(phone);
    await until(phone, look);
  }
  const { history, position } = await shown(phone);
  history.forEach(({ kind, player, blocked, faces }, step) => {
    if (kind !== "roll") return;
    const said = `${player ? "The expert bot" : "You"} rolled ${faces.join(" and ")}.${blocked ? " Blocked!" : ""}`;
    assert.ok(statuses.get(step + (blocked ? 2 : 1))?.startsWith(said), `step ${step}: ${said}`);
  });

  const record = `Any faces, duel: best turn ${position.scores[0]}`;
  await phone.getByText(record).waitFor();
  const link = await phone.getAttribute("#device a", "href");
  const laptop = await device(t, link.slice(0, -1));
  await button(laptop, "Be that player").click();
  await laptop.getByText("the server knows no such player").waitFor();
  await laptop.getByText("Stay as I am").click();
  await laptop.locator("#adopt").waitFor({ state: "hidden" });
  await laptop.goto(link);
  await button(laptop, "Be that player").click();
  await laptop.getByText(record).waitFor();
  assert.equal(laptop.url(), address);
  await laptop.getByRole("link", { name: /^Any faces against the expert bot: (won|lost|tied)$/ }).click();
  await laptop.getByText("Download the save").waitFor();
});

test("one's own invitation on a second device leaves the friend's seat free", async (t) => {
  const phone = await device(t);
  await startMatch(phone);
  const laptop = await device(t, phone.url());
  await laptop.getByText("Leave it free").click();
  await button(await device(t, phone.url()), "Take the seat").click();
  await until(phone, () => phone.isHidden("#invitation"));
  await laptop.goto(phone.url());
  await laptop.getByText("every seat is taken").waitFor();
});

test("after Back or a bad link there is no board to play on", async (t) => {
  const page = await device(t);
  await startMatch(page, { bot: "easy" });
  const match = page.url();
  for (const leave of [
    () => page.goBack(),
    () => page.goto(`${address}#no/such`),
    () => page.goto(`${address}#none`),
  ]) {
    await leave();
    await page.locator("#table").waitFor({ state: "hidden" });
    await page.keyboard.press("r");
    await page.goto(match);
    await page.getByText("Your roll.").waitFor();
  }
  await page.goto(`${address}#none`);
  await page.getByText("That did not work: there is no match with this id.").waitFor();
});

test("a double tap on New match over a slow link starts one match, with a free seat", async (t) => {
  const held = [];
  const page = await device(t, address, (it) => it.route("**/players", (route) => held.push(route)));
  await button(page, "New match").dblclick();
  await until(page, () => page.getByText("Waiting for the server…").isVisible());
  for (const route of held) await route.continue();
  await page.locator("#invitation").waitFor();
  await page.reload();
  await page.locator("#invitation").waitFor();
  await page.locator("#matches a").waitFor();
  assert.deepEqual(await page.locator("#matches li").allInnerTexts(), ["Classic against a friend: a seat is free"]);
});

test("an error outlasts the polls, a hung server shows, and a 500 is named", async (t) => {
  const page = await device(t);
  await startMatch(page, { bot: "easy" });
  await page.route("**/moves", (route) => route.fulfill({ status: 500, body: "Internal Server Error" }), { times: 1 });
  await button(page, "Roll").click();
  const complaint = "That did not work: the server failed with status 500.";
  await page.getByText(complaint).waitFor();
  assert.equal((await page.innerText("#notices")).trim(), complaint);
  const connectionIs = (text) => until(page, async () => (await page.textContent("#connection")) === text);
  await connectionIs("");

  await page.route("**/*since=*", () => undefined);
  await connectionIs("Waiting for the server…");
  await page.clock.runFor(12_000);
  await connectionIs("No contact: the server does not answer.");
  await page.unroute("**/*since=*");
  await connectionIs("");
  assert.equal(await page.innerText("#trouble"), complaint);
  await playOnce(page);
  assert.equal(await page.innerText("#trouble"), "");
});
