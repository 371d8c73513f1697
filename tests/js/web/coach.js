/** The bar of chances, the reasons of hints, the tutor, and the review with its replays. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { Advisor, Format, play, review } from "shutthebox";

import {
  assertAccessible,
  button,
  HANDS,
  pause,
  RECORDS,
  rolled,
  rows,
  saved,
  scripted,
  seeded,
  setUp,
  stored,
  text,
  visit,
} from "./site.js";

const TO_45 = Format.rounds({ players: 4, shutWins: false, limit: 45 });

/** Long timers never fire, so the tutor waits for its advice however slow the machine is. */
const STOP_TIMERS = `{
  const start = setTimeout;
  globalThis.setTimeout = (act, delay, ...more) => (delay >= 1000 ? 0 : start(act, delay, ...more));
}`;

test("the bar follows each seat's chance to win, and a game alone has none", async (t) => {
  const game = setUp("classic", TO_45, { round: 3, scores: [20, 30, 12, 25], faces: [4, 5] }, "expert");
  const page = await visit(t, { game });
  const advisor = new Advisor("classic", TO_45);
  const seen = [];
  for (const move of [() => undefined, () => page.keyboard.type("126\n")]) {
    await move();
    const shares = advisor.shares(await saved(page));
    const names = ["You", "Expert 2", "Expert 3", "Expert 4"];
    const expected = shares.map((share, seat) => `${names[seat]} ${Math.round(100 * share)}%`);
    await page.locator("#chance-list", { hasText: expected.join("") }).waitFor();
    const { width } = await page.locator("#chance-bar").boundingBox();
    for (const [seat, piece] of (await page.locator("#chance-bar i").all()).entries())
      assert.ok(Math.abs((await piece.boundingBox()).width - shares[seat] * width) < 1);
    seen.push(expected);
  }
  assert.notDeepEqual(seen[0], seen[1]);
  await assertAccessible(page);
  assert.ok(await (await visit(t)).isHidden("#chances"));
});

for (const [rules, format] of [
  ["classic", "solo"],
  ["arithmetic", TO_45],
  ["digits", Format.rounds(5)],
  ["double_shutter", Format.duel({ players: 3 })],
]) {
  test(`a hint is the advisor's, and says why: ${rules}, ${format}`, async (t) => {
    const game = rolled([4, 5], rules, format, "expert");
    const page = await visit(t, { game });
    const advice = new Advisor(rules, format).explain(game);
    await page.keyboard.press("h");
    await page.locator(".advice").waitFor();
    assert.equal(await page.textContent(".why"), advice[0].sentence);
    await page.locator(".choices button").nth(2).dispatchEvent("click");
    assert.equal(await page.textContent(".why"), advice[2].sentence);
  });
}

test("the tutor asks before a blunder and before nothing less, until it is turned off", async (t) => {
  const game = rolled([6, 6], "classic", "solo");
  const advice = new Advisor().explain(game);
  const [blunder, mistake] = ["blunder", "mistake"].map((grade) => advice.find(({ severity }) => severity === grade));
  const page = await visit(t, { game, tutor: true, script: STOP_TIMERS });
  const shutAndUndo = async ({ action }, answer) => {
    await HANDS.keyboard.shut(page, action.tiles);
    await answer?.();
    await page.locator(".status", { hasText: "You shut" }).waitFor();
    assert.deepEqual((await saved(page)).history[1].tiles, action.tiles);
    await page.keyboard.press("u");
  };

  await HANDS.keyboard.shut(page, blunder.action.tiles);
  await page.locator("#tutor").waitFor();
  assert.equal(await text(page, "#tutor-why"), blunder.sentence);
  await assertAccessible(page);
  await page.keyboard.press("Enter");
  assert.ok(game.equals(await saved(page)), "an Enter too many thinks again");
  await page.reload();

  await shutAndUndo(mistake);
  await shutAndUndo(blunder, async () => {
    await page.uncheck("#tutor-stays");
    await button(page, "Shut anyway").click();
  });
  await page.reload();
  assert.equal(await page.isChecked("#tutor-switch"), false);
  await shutAndUndo(blunder);
  await page.check("#tutor-switch");
  await HANDS.keyboard.shut(page, blunder.action.tiles);
  await page.locator("#tutor").waitFor();
});

test("the tutor asks a friend too, and about dice", async (t) => {
  const game = setUp("classic", Format.rounds(1), { player: 1, scores: [1, 0], open: [1] }, "person");
  const page = await visit(t, { game, tutor: true, script: STOP_TIMERS });
  await page.keyboard.press("a");
  await button(page, "Roll anyway").click();
  await page.locator(".status", { hasText: "Player 2 rolled" }).waitFor();
  assert.equal((await saved(page)).history[0].faces.length, 2);
});

test("a tutor whose advice does not come holds no move up for long", async (t) => {
  const script = "Worker.prototype.postMessage = () => {}";
  const page = await visit(t, { game: rolled([4, 5], "classic", "solo"), tutor: true, script });
  await page.clock.fastForward(1500);
  await page.keyboard.type("126\n");
  assert.equal((await saved(page)).history.length, 2);
});

const withBlunder = (...settings) =>
  scripted(seeded(...settings), [
    [4, 5],
    [1, 2, 6],
  ]);

for (const [format, amount] of [
  ["solo", (value) => String(Number(value.toFixed(2)))],
  [TO_45, (value) => `${(100 * value).toFixed(1)}%`],
  [Format.duel({ players: 3 }), (value) => `${(100 * value).toFixed(1)}%`],
]) {
  test(`the review, made turn by turn, is that of the whole game, and grades each choice: ${format}`, async (t) => {
    const game = play(withBlunder("classic", format), "easy");
    const page = await visit(t, { game });
    await page.locator("#review").waitFor();
    const { players, decisions } = review(game);
    assert.deepEqual(
      (await rows(page, "#review")).map(([, luck, loss]) => [luck.replace("−", "-").replace("+", ""), loss]),
      players.map(({ luck, loss }) => [amount(luck), amount(loss)]),
    );
    const own = decisions.filter(({ player }) => player === 0);
    const grades = await page.locator("#review .every .grade").allTextContents();
    assert.deepEqual(
      grades.map((grade) => grade.toLowerCase()),
      own.map(({ severity }) => severity),
    );
    const [worst] = own.toSorted((a, b) => b.loss - a.loss);
    assert.ok((await text(page, "#review .worst li:first-child")).includes(` cost ${amount(worst.loss)}\nBest: `));
    await page.click("#review summary");
    await assertAccessible(page);
  });
}

test("a mistake is replayed from its position, as practice that leaves the game and the records alone", async (t) => {
  const game = play(withBlunder("classic", "solo"), "hard");
  const page = await visit(t, { game });
  const replay = () => page.locator("#review .worst").getByRole("button", { name: "Replay" }).click();
  await replay();
  assert.equal(await text(page, ".status"), "You rolled 9. Pick tiles to shut.");
  assert.equal(await page.locator(".near .shut").count(), 0);
  assert.ok(await page.isHidden("#review"));
  await button(page, "Back to the review").click();
  assert.match(await text(page, ".status"), /You scored/);

  await replay();
  while ((await text(page, ".go")) !== "To the review") {
    if ((await text(page, ".go")).startsWith("0/")) {
      await page.keyboard.press("h");
      await page.locator(".choices .best").first().click();
    }
    await pause(page);
    await page.click(".go");
  }
  assert.deepEqual([(await saved(page)).toJson(), await stored(page, RECORDS)], [game.toJson(), null]);
  await pause(page);
  await page.click(".go");
  assert.deepEqual([await page.isVisible("#review"), await page.isHidden("#practice")], [true, true]);
});

test("a replay in a match has the round, the totals and the rivals of its position", async (t) => {
  const game = setUp("classic", TO_45, { round: 3, scores: [20, 30, 12, 25], faces: [4, 5] }, "easy,expert,hard");
  game.shut([2, 3, 4]);
  const page = await visit(t, { game: play(game, "expert") });
  await page.locator("#review .worst").getByRole("button", { name: "Replay" }).click();
  assert.deepEqual(await rows(page, "#sheet"), [
    ["Before", "20", "30", "12", "25"],
    ["3", "–", "–", "–", "–"],
    ["Total", "20", "30", "12", "25"],
  ]);
  assert.deepEqual(await page.locator(".rivals bdi").allInnerTexts(), ["Easy bot", "Expert bot", "Hard bot"]);
});
