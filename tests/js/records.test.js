// A full set of records.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Game, play, Records, Rules, toData } from "shutthebox";

const same = assert.deepEqual;
const tilesOf = (bits) => Array.from({ length: 13 }, (_, at) => at + 1).filter((tile) => bits & (1 << (tile - 1)));

/** Each has the worst score of its own rules. */
function recordsOf(count) {
  const records = Array.from({ length: count }, (_, at) => {
    const tiles = tilesOf(at + 1);
    return { rules: { tiles }, format: "solo", score: tiles.reduce((sum, tile) => sum + tile), open: tiles };
  });
  return Records.fromJson(JSON.stringify({ shutthebox: "records", version: 1, records }));
}

const [full, game] = [recordsOf(5000), play(new Game("classic", "solo", { seed: 7 }), "hard")];

test("a full set improves its records, and refuses one more", () => {
  const [records, text] = [full.copy(), full.toJson()];
  const tooMany = { reason: "too_many_records", details: { most: 5000 } };
  assert.throws(() => records.add(play(new Game("jackpot"), "easy")), tooMany);
  same([records.add(new Game("jackpot")), records.best("jackpot"), records.toJson() === text], [false, null, true]);
  same([records.best().score, records.add(game), records.add(game), records.size], [45, true, false, 5000]);
  same(records.best(), { rules: new Rules(), format: "solo", score: game.scores[0], open: game.open });
  same([full.best().score, full.toJson() === text], [45, true]);
});

test("adding gives the same set as merging, in its order", () => {
  const [added, merged] = [recordsOf(20), recordsOf(20)];
  for (let seed = 0; seed < 40; seed++) {
    const rules = [{ tiles: 4 }, "two_to_go", { tiles: 3, scoring: "count" }][seed % 3];
    const [next, own] = [play(new Game(rules, seed % 2 ? "solo" : "duel", { seed }), "easy"), new Records()];
    own.add(next);
    merged.merge(own);
    added.add(next);
    if (seed % 7 === 0) same([added.toJson(), added.all, added.size], [merged.toJson(), merged.all, merged.size]);
  }
  same([added.equals(merged), toData(added).version], [true, 3]);
});

test("best and add take no longer in a full set than in a small one", () => {
  const fastest = (records) => {
    const times = Array.from({ length: 30 }, () => {
      const start = performance.now();
      records.add(game);
      records.best();
      return performance.now() - start;
    });
    return Math.min(...times);
  };
  const [few, many] = [fastest(new Records()), fastest(full.copy())];
  assert.ok(many < 10 * few, `${many} ms against ${few} ms`);
});
