/** On a small screen, all that a move needs is in view at once. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { Format, play, PRESETS, Records, Rules } from "shutthebox";

import {
  assertInView,
  click,
  PHONE,
  PHONE_ON_ITS_SIDE,
  RECORDS,
  setUp,
  rolled,
  scripted,
  seeded,
  visit,
} from "./site.js";

const SCREENS = [
  [320, 568],
  [360, 640],
  [390, 844],
  [844, 390],
];

const GAMES = {
  "two people with a choice of dice": scripted(seeded({ tiles: [1, 2, 3, 9] }, "rounds", "person"), [[4, 5], [9]]),
  "the second player": scripted(seeded("full_house", Format.rounds(1), "person"), [[1, 1], [2]], [[1, 1]], [[4, 5]]),
  "four on two rows": rolled([6, 6], "double_shutter", Format.duel({ players: 4 })),
};

for (const [what, game] of Object.entries(GAMES)) {
  test(`${what}: dice, tiles, buttons and hint are in view together`, async (t) => {
    const page = await visit(t, { game, viewport: { width: 360, height: 640 } });
    await click(page, page.locator(".ask-hint"));
    await page.locator(".advice").waitFor();
    for (const [width, height] of SCREENS) {
      await page.setViewportSize({ width, height });
      for (const part of [".dice", ".near", ".main", ".undo", ".advice"]) await assertInView(page, page.locator(part));
      const [box, tiles] = [await page.locator(".box").boundingBox(), await page.locator(".near").boundingBox()];
      assert.ok(tiles.y + tiles.height <= box.y + box.height, `the tiles are inside the box at ${width}x${height}`);
      const overflow = await page.evaluate(({ documentElement: it } = document) => [
        scrollY,
        it.scrollWidth - it.clientWidth,
      ]);
      assert.deepEqual(overflow, [0, 0]);
    }
  });
}

/** The words of an element that lie on more than one line, or outside the element. Runs in the page. */
function brokenWords(element) {
  const [walker, broken] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), []];
  for (let node; (node = walker.nextNode());) {
    for (const { 0: word, index } of node.data.matchAll(/[\w,]+/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const lines = [...range.getClientRects()];
      if (lines.length > 1 || lines[0]?.right > element.getBoundingClientRect().right) broken.push(word);
    }
  }
  return broken;
}

test("Records breaks no word and no number", async (t) => {
  const [rules, records] = [
    Rules.preset("unlucky_seven", { tiles: 12, scoring: "digits", oneDie: "low_total" }),
    new Records(),
  ];
  records.add(rolled([3, 4], rules, "rounds"));
  const page = await visit(t, { storage: { [RECORDS]: records.toJson() }, viewport: { width: 320, height: 568 } });
  await page.click("#open-records");
  assert.equal(await page.innerText(".score"), "123,456,789,101,112");
  assert.deepEqual(await page.locator("#records").evaluate(brokenWords), []);
});

test("the totals of three bots are shown whole, and a sheet that is too wide says so", async (t) => {
  const rules = Rules.preset("digits", { tiles: 12 });
  const scores = [123456789101112, 23456789101112, 3456789101112, 456789101112];
  const page = await visit(t, {
    game: setUp(rules, Format.rounds(5, { players: 4 }), { round: 2, scores }, "expert"),
    viewport: PHONE,
  });
  const isCut = (it) => it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight + 1;
  for (const [seat, owner] of (await page.locator(".rivals .owner").all()).entries()) {
    assert.ok((await owner.textContent()).endsWith(scores[seat + 1].toLocaleString("en")));
    assert.equal(await owner.evaluate(isCut), false);
  }
  await page.locator("#sheet .scroll-cue", { hasText: "Scroll for more →" }).waitFor();
  await page.locator("#sheet .scroller").evaluate((it) => it.scrollBy(9999, 0));
  await page.locator("#sheet .scroll-cue", { hasText: "← Scroll for more" }).waitFor();
});

test("a sheet of four under digits fits a phone", async (t) => {
  const game = play(seeded("digits", Format.rounds(5, { players: 4, shutWins: false }), "expert"), "easy");
  const page = await visit(t, { game, viewport: PHONE });
  assert.equal(await page.locator("#sheet .scroller").evaluate((it) => it.scrollWidth - it.clientWidth), 0);
  assert.ok(await page.isHidden("#sheet .scroll-cue"));
});

for (const viewport of [PHONE, PHONE_ON_ITS_SIDE]) {
  const screen = `${viewport.width}x${viewport.height}`;

  test(`at ${screen}, a hint moves no button, and counts the choices that are out of sight`, async (t) => {
    const game = rolled([6, 6], "full_house", Format.rounds(5, { players: 4 }));
    const page = await visit(t, { game, viewport });
    const places = () =>
      Promise.all([".go", ".undo", ".ask-hint", ".near"].map((it) => page.locator(it).boundingBox()));
    const before = await places();
    await click(page, page.locator(".ask-hint"));
    await page.locator(".advice").waitFor();
    await page.locator("#chance-list", { hasText: "%" }).waitFor();
    assert.deepEqual(await places(), before);
    const inSight = await page.locator(".choices").evaluate((list) => {
      const { top, bottom } = list.getBoundingClientRect();
      const boxes = [...list.children].map((it) => it.getBoundingClientRect());
      return boxes.filter((it) => it.top >= top - 1 && it.bottom <= bottom + 1).length;
    });
    const more = (await page.isVisible(".more")) ? parseInt(await page.innerText(".more")) : 0;
    assert.deepEqual([inSight + more, game.legalMoves().length], [15, 15]);
  });

  test(`at ${screen}, an import's result and New game's refusal are on the screen`, async (t) => {
    const many = new Records();
    for (const preset of PRESETS) many.add(play(seeded(preset), "greedy"));
    const page = await visit(t, { storage: { [RECORDS]: many.toJson() }, viewport });
    await page.click("#open-records");
    for (const top of [0, 9999]) {
      await page.locator("#records").evaluate((dialog, to) => dialog.scrollTo(0, to), top);
      // Firefox tells of no file chooser, so the file goes straight to the input.
      await page.locator("#record-status").evaluate((status) => status.replaceChildren());
      await page.setInputFiles("#import-file", { name: "a.json", mimeType: "text/plain", buffer: Buffer.from("{") });
      await page.locator("#record-status").waitFor();
      await assertUncovered(page, "#record-status");
    }
    await page.keyboard.press("Escape");
    await page.click("#open-settings");
    await page.check("[value=limit]");
    await page.selectOption("#players", "4");
    await page.selectOption("#preset", "double_shutter");
    await page.selectOption("#scoring", "digits");
    await assertUncovered(page, "#settings-trouble");
  });
}

async function assertUncovered(page, selector) {
  const middle = await assertInView(page, page.locator(selector));
  assert.equal(await page.evaluate((point) => `#${document.elementFromPoint(...point).id}`, middle), selector);
}
