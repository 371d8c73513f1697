/** The New game dialog. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { Advisor, Format, Rules } from "shutthebox";

import { assertAccessible, saved, text, values, visit } from "./site.js";

test("New game offers the bots, and starts what was chosen", async (t) => {
  const page = await visit(t);
  await page.click("#open-settings");
  await assertAccessible(page);
  assert.deepEqual(await values(page, "opponent"), ["easy", "greedy", "medium", "hard", "expert", "perfect", "person"]);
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
  assert.match(await text(page, "#settings-trouble"), /^Two rows of tiles cannot be read as one number/);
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

test("a choice that other settings rule out comes back with them", async (t) => {
  const page = await visit(t);
  await page.click("#open-settings");
  await page.check("[value=rounds]");
  await page.selectOption("#opponent", "perfect");
  await page.selectOption("#preset", "digits");
  assert.equal(await page.inputValue("#opponent"), "expert");
  await page.selectOption("#preset", "classic");
  assert.equal(await page.inputValue("#opponent"), "perfect");

  await page.check("[value=limit]");
  await page.selectOption("#players", "3");
  await page.selectOption("#ending", "knockout");
  for (const players of ["2", "4"]) await page.selectOption("#players", players);
  assert.equal(await page.inputValue("#ending"), "knockout");
});

/** Goes through every combination of these fields, and tells what the dialog says and offers. Runs in the page. */
function tryAll(ids) {
  const field = (id) => document.getElementById(id);
  const combine = ([id, ...others], chosen) => {
    if (id === undefined) {
      const rivals = [...field("opponent").options].map(({ value }) => value);
      return [{ ...chosen, rivals, trouble: field("settings-trouble").textContent, starts: !field("start").disabled }];
    }
    return [...field(id).options].flatMap(({ value }) => {
      field(id).value = value;
      field(id).dispatchEvent(new Event("input", { bubbles: true }));
      return combine(others, { ...chosen, [id]: value });
    });
  };
  return combine(ids, {});
}

test("every game has the expert, only an exact one has the perfect bot, and refusals are in plain words", async (t) => {
  const page = await visit(t);
  await page.click("#open-settings");
  const [troubles, exactness] = [new Set(), new Set()];
  for (const [mode, formatFor, ids] of [
    ["rounds", (players) => Format.rounds(5, { players }), ["preset", "tiles", "scoring"]],
    ["duel", (players) => Format.duel({ players }), ["preset", "players"]],
    ["limit", (players) => Format.rounds({ players, shutWins: false, limit: 45 }), ["preset", "players"]],
  ]) {
    await page.check(`[value=${mode}]`);
    for (const { preset, tiles, scoring, players = 2, rivals, trouble, starts } of await page.evaluate(tryAll, ids)) {
      assert.equal(starts, trouble === "");
      troubles.add(trouble);
      if (!starts) continue;
      const rules = Rules.preset(preset, {
        ...(Number(tiles) && { tiles: Number(tiles) }),
        ...(scoring && { scoring }),
      });
      const isExact = Advisor.isExactFor(rules, formatFor(Number(players)));
      exactness.add(isExact);
      assert.deepEqual([rivals.includes("expert"), rivals.includes("perfect")], [true, isExact], `${preset} ${mode}`);
    }
  }
  assert.equal(exactness.size, 2);
  await page.fill("#limit", "0");
  troubles.add(await text(page, "#settings-trouble"));
  assert.deepEqual([...troubles].sort(), [
    "",
    "The limit must be 1 or more.",
    "Two rows of tiles cannot be read as one number. Choose another scoring.",
  ]);
});
