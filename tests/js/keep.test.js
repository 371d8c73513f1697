// The end of each simulated game, against games that are played one by one.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as stb from "shutthebox";

import { near } from "./support.js";

const same = assert.deepEqual;
const format = stb.Format.rounds(1, { players: 3, handicap: [2, 0, 0] });
const seats = ["hard", "easy", "greedy"];
const played = (players, how, count) =>
  Array.from({ length: count }, (_, at) => stb.play(new stb.Game("odds", how, { seed: 5, index: 10 + at }), players));
const matches = (options) => stb.simulateMatch(seats, "odds", format, { seed: 5, keep: true, ...options });

test("each solo game has its score", () => {
  const [kept, plain] = [true, false].map((keep) =>
    stb.simulate("easy", "odds", { games: 30, seed: 5, start: 10, keep }),
  );
  same(
    kept.scores,
    Float64Array.from(played("easy", "solo", 30), (game) => game.scores[0]),
  );
  same([plain.scores, stb.toData(kept)], [null, stb.toData(plain)]);
});

test("each match has its scores and winners, and each seat its standard error", () => {
  const [run, games] = [matches({ games: 60, start: 10 }), played(seats, format, 60)];
  same(run.scores, Float64Array.from(games.flatMap((game) => game.scores)));
  same(run.winners, Uint8Array.from(games.flatMap((game) => seats.map((_, seat) => game.winners.includes(seat)))));
  for (const seat of seats.keys()) {
    const shares = games.map(({ winners }) => winners.includes(seat) / winners.length);
    const squares = shares.reduce((sum, share) => sum + (share - run.shares[seat]) ** 2, 0);
    near(run.standardErrors[seat], Math.sqrt(squares / 59 / 60));
  }
  same(matches({ games: 1 }).standardErrors, [NaN, NaN, NaN]);
});

test("a sum has the ends of all its games, or of none", () => {
  const [first, rest] = [matches({ games: 1 }), matches({ games: 9, start: 1 })];
  same(stb.addMatchSimulations(structuredClone(first), rest), matches({ games: 10 }));
  same(stb.addMatchSimulations(first, stb.toData(rest)), matches({ games: 10, keep: false }));
  const turns = (start, games) => stb.simulate("easy", { seed: 5, start, games, keep: true });
  same(stb.addSimulations(turns(0, 4), turns(4, 6)), turns(0, 10));
});

test("more games than can be kept are refused at once", () => {
  assert.throws(() => matches({ games: 4e7 }), { code: "too_large", message: /33333333/ });
  assert.throws(() => matches({ games: 1, keep: 1 }), /keep must be true or false/);
});
