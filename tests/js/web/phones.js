/** On a small screen, all that a move needs is in view at once. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { Format, Records, Rules } from "shutthebox";

import { assertInView, click, RECORDS, rolled, scripted, seeded, visit } from "./site.js";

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
