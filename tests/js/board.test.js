// The board alone in a page. The games are played here, and it is handed their data as any host would.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { Advisor, Format, Game, Position, Rules, toData } from "shutthebox";

import { assertAccessible, launch } from "./browser.js";
import { ROOT } from "./support.js";

// As a page would have it: the board fits the screen and, on a phone on its side, has its buttons beside the box.
const PAGE = `<!doctype html><html lang="en"><title>Board</title>
  <style>
    body { margin: 8px; font-family: system-ui, sans-serif }
    shutthebox-board { max-width: 800px; max-height: calc(100dvh - 60px) }
    @media (max-height: 520px) {
      shutthebox-board::part(frame) { flex-direction: row }
      shutthebox-board::part(panel) { justify-content: center; width: 170px }
      shutthebox-board::part(controls) { flex-wrap: wrap }
    }
  </style>
  <main><shutthebox-board></shutthebox-board></main>`;
const SCREENS = [
  { width: 320, height: 568 },
  { width: 390, height: 844 },
  { width: 844, height: 390 },
  { width: 1280, height: 800 },
];

let browser, page;

before(async () => {
  browser = await launch();
  page = await browser.newPage({ reducedMotion: "reduce" });
  page.setDefaultTimeout(10_000);
  page.on("pageerror", assert.ifError);
  await page.setContent(PAGE);
  await page.addScriptTag({ path: join(ROOT, "python/shutthebox/board.js"), type: "module" });
  await page.evaluate(() => customElements.whenDefined("shutthebox-board"));
});

after(() => browser?.close());

const answerable = ({ rules, open }) =>
  rules
    .diceOptions(open)
    .filter((dice) => rules.rolls({ dice }).some(({ faces }) => rules.legalMoves(open, faces).length > 0));

const set = (properties) =>
  page.locator("shutthebox-board").evaluate((board, it) => void Object.assign(board, it), properties);
const show = (game, properties) =>
  set({ position: toData(game.position), history: toData(game.history), ...properties });

/** Puts a new board on the page, with the focus, and a clock that moves only when told to. */
async function open(game, properties, screen = SCREENS[1]) {
  await page.setViewportSize(screen);
  await page.evaluate(() => {
    const board = document.createElement("shutthebox-board");
    Object.assign(globalThis, { chosen: [], now: 0 });
    performance.now = () => globalThis.now;
    board.on("action", (action) => globalThis.chosen.push(action));
    document.querySelector("main").replaceChildren(board);
  });
  await show(game, properties);
  await page.locator("shutthebox-board").evaluate((board) => board.focus());
}

const wait = (milliseconds) => page.evaluate((it) => (globalThis.now += it), milliseconds);
const chosen = () => page.evaluate(() => globalThis.chosen.splice(0));
const text = (selector) => page.locator(selector).innerText();
const at = (rules, format, options) => Game.fromPosition(new Position(rules, format, options), { seed: 1 });

function scripted(game, ...steps) {
  for (const [faces, tiles] of steps) {
    game.roll({ faces });
    if (tiles) game.shut(tiles);
  }
  return game;
}

for (const [what, rules, tiles, dice] of [
  ["one die at a low total", "tile_count", [1, 2, 3], 1],
  ["one die at a lone 1", "classic", [1], 1],
  ["all dice where the high tiles are shut", "classic", [2, 3, 4, 5], 2],
  ["all dice at a low total that one die cannot make", { oneDie: "low_total", oneDieLimit: 9 }, [9], 2],
  ["one die where every answer to two is a losing total", { losingTotals: [2, 3] }, [1, 2], 1],
]) {
  test(`Enter and R roll ${what}`, async () => {
    const game = at(rules, "solo", { open: tiles });
    await open(game, { answerable: answerable(game) });
    await page.keyboard.type("\nroa");
    await wait(500);
    await page.click(".other-roll");
    const rolled = (await chosen()).map((action) => action.dice);
    assert.deepEqual(rolled, [dice, dice, 1, 2, 3 - dice]);
    assert.deepEqual(await page.locator(".main button").allInnerTexts(), ["One die", "2 dice"]);
  });
}

test("a board that is not told which rolls can be answered preselects one die", async () => {
  await open(at("classic", "solo", { open: [1] }));
  await page.keyboard.press("Enter");
  assert.deepEqual(await chosen(), [{ kind: "roll", dice: 1 }]);
});

for (const key of ["r", "a", "Enter"]) {
  test(`${key} pressed twice on a block does not roll for the next person`, async () => {
    const game = new Game("unlucky_seven", "rounds");
    await open(game);
    await page.keyboard.press(key);
    await show(scripted(game, [[3, 4]]));
    await wait(600);
    await page.keyboard.press(key);
    assert.deepEqual([(await chosen()).length, await text(".banner")], [1, "Blocked!"]);
    await wait(500);
    await page.keyboard.press(key);
    assert.equal((await chosen()).length, 1);
  });
}

test("a rival's block bears its name", async () => {
  const game = scripted(new Game("unlucky_seven", "rounds"), [[3, 4]], [[2, 5]]);
  await open(game, { seats: [0], names: ["", "Hard bot"] });
  assert.equal(await text(".banner"), "Hard bot: blocked");
  await show(scripted(game, ...Array(8).fill([[3, 4]])));
  assert.deepEqual([await text(".banner"), await text(".result")], ["Blocked!", "A draw."]);
});

test("under Two tiles, a 1 picked for a 12 is refused with the limit", async () => {
  await open(at("two_tiles", "solo", { faces: [6, 6] }));
  await page.keyboard.press("1");
  assert.equal(await text(".status"), "No move has those tiles, with at most 2 in a move.");
});

test("the round, the match's length and a handicap are shown", async () => {
  for (const [format, line] of [
    [Format.rounds(3), "Round 2 of 3"],
    [Format.rounds({ limit: 100 }), "Round 2 · playing to 100"],
    [Format.rounds(4, { limit: 100, knockout: true }), "Round 2 of 4 · out at 100"],
    [Format.rounds({ handicap: [5, 0] }), "Round 2 of 5 · handicap 5 / 0"],
  ]) {
    await open(scripted(new Game("unlucky_seven", format), [[3, 4]], [[3, 4]]));
    assert.equal(await text(".match"), line);
  }
  assert.deepEqual(await page.locator(".owner span").allInnerTexts(), ["Score: 45", "Score: 50"]);
  await open(new Game("classic", "duel"));
  assert.ok(await page.isHidden(".match"));
});

test("a knockout says who dropped out when, and why a higher total has won", async () => {
  const game = new Game("unlucky_seven", Format.rounds({ players: 3, limit: 45, knockout: true }));
  const block = [[3, 4]];
  const turn = (faces, tile) => [[faces, [tile]], block];
  scripted(game, block, ...turn([4, 5], 9), ...turn([4, 4], 8), block, block);
  await open(game, { names: ["Ann", "Bo", "Cy"] });
  assert.deepEqual((await page.locator(".owner").allTextContents()).sort(), [
    "AnnOut in round 1: 45",
    "BoScore: 81",
    "CyOut in round 2: 82",
  ]);
  assert.match(await text(".status"), /Bo wins\. The lowest total in the last round wins\.$/);
});

test("own rules: the faces are named, nothing is added up, and tiles show their points", async () => {
  const rules = Rules.preset("arithmetic", { points: { 9: 20 } });
  await open(at(rules, "solo", { faces: [2, 5] }));
  assert.equal(await text(".status"), "You rolled 2 and 5. Pick tiles to shut.");
  assert.deepEqual(
    [await text(".go"), await page.isDisabled(".go"), await page.textContent(".banner")],
    ["Shut", true, ""],
  );
  assert.deepEqual(await page.locator(".tile small").allInnerTexts(), ["20 pt"]);
  await page.getByRole("button", { name: "9, 20 pt" }).waitFor();
  await page.keyboard.type("3\n");
  assert.deepEqual(await chosen(), [{ kind: "shut", tiles: [3] }]);
});

const places = (selector) =>
  page.locator(selector).evaluateAll((all) => all.map((it) => JSON.stringify(it.getBoundingClientRect())));

/** The choices that the middle of a finger would hit. */
const choicesInSight = () =>
  page.locator(".choices button").evaluateAll((all) =>
    all
      .filter((button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        const isHit = (down) => button.contains(button.getRootNode().elementFromPoint(x + width / 2, y + down));
        return isHit(2) && isHit(height - 2);
      })
      .map((button) => button.querySelector("b").textContent),
  );

for (const screen of SCREENS) {
  test(`at ${screen.width}x${screen.height} a hint moves nothing, says why, and shows that it has more`, async () => {
    const game = at("full_house", "solo", { faces: [6, 6] });
    const choices = toData(new Advisor("full_house").explain(game));
    await open(game, { canHint: true, canUndo: false }, screen);
    const before = await places(".controls button, .tile");
    await set({ hint: { choices, unit: "score" } });
    assert.deepEqual(await places(".controls button, .tile"), before);
    assert.equal(await text(".why"), choices[0].sentence);
    const hiddenText = await page.locator(".advice").evaluate((it) => it.scrollHeight - it.clientHeight);
    assert.ok(hiddenText <= 1, `${hiddenText} px of the reason are out of sight`);

    const seen = new Set(await choicesInSight());
    assert.equal(await page.isVisible(".more"), seen.size < 15);
    if (seen.size < 15) assert.equal(await text(".more"), `${15 - seen.size} more`);
    for (let presses = 0; presses < 15 && seen.size < 15; presses++) {
      await page.locator(".more").dispatchEvent("click");
      for (const name of await choicesInSight()) seen.add(name);
    }
    assert.equal(seen.size, 15);
    await page.locator(".choices button").last().click();
    assert.equal(await text(".why"), choices.at(-1).sentence);
    if (screen === SCREENS[1]) await assertAccessible(page);
  });

  test(`at ${screen.width}x${screen.height} the totals of three rivals are whole`, async () => {
    const captions = Array(4).fill("Open: 123,456,789 · Total: 246,913,578");
    const names = ["", "Expert bot 2", "Expert bot 3", "Expert bot 4"];
    await open(new Game("digits", Format.rounds({ players: 4 })), { captions, names }, screen);
    const overhangs = await page.locator(".owner span").evaluateAll((all) =>
      all.map((caption) => {
        const range = new Range();
        range.selectNodeContents(caption);
        return range.getBoundingClientRect().right > caption.closest(".tray").getBoundingClientRect().right;
      }),
    );
    assert.deepEqual(overhangs, [false, false, false, false]);
  });
}

test("an unknown key in words is refused, and the words stay", async () => {
  await open(new Game(), { words: { roll: "Würfeln" } });
  await assert.rejects(set({ words: { rol: "Lancer" } }), /words has no "rol"; it has board, /);
  assert.equal(await text(".go"), "Würfeln");
});

test("a hint in an unknown unit is refused", async () => {
  await open(new Game());
  await assert.rejects(set({ hint: { choices: [], unit: "equity" } }), /"score" or "share", not "equity"/);
});

test("figures follow a change of language", async () => {
  await open(new Game({ points: { 9: 2000 } }));
  assert.equal(await text(".tile small"), "2,000 pt");
  await set({ lang: "de" });
  assert.equal(await text(".tile small"), "2.000 pt");
});

test("a legal pick is not called refused when its seat leaves the board", async () => {
  await open(at("classic", "solo", { faces: [4, 4] }));
  await page.keyboard.press("3");
  await set({ seats: [] });
  assert.equal(await text(".status"), "Player 1 rolled 8.");
});

test("the key B does not outlast its position", async () => {
  await open(at("double_shutter", "solo", { faces: [1, 2] }));
  await page.keyboard.press("b");
  await show(at("double_shutter", "solo", { faces: [4, 4] }));
  await page.keyboard.press("8");
  assert.equal(await page.locator("[aria-pressed=true]").getAttribute("aria-label"), "8");
});

test("dice that are not rolled yet follow the rules", async () => {
  await open(new Game());
  await show(new Game({ sides: 8 }));
  assert.equal(await page.locator(".pip").count(), 0);
  // The example server takes the actions out of a position that is not to be played.
  await set({ position: { ...toData(new Position({ dice: 3 })), actions: [] } });
  assert.equal(await page.locator(".die").count(), 3);
});
