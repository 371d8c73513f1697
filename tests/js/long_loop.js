// `node --expose-gc long_loop.js GAMES` plays in one synchronous loop, and prints by how many bytes memory grew.

import { Bot, evaluate, Game, play, Records, review, Solver, Strategy } from "shutthebox";

const games = Number(process.argv[2]);
const bot = new Bot("hard");

function playGame(index) {
  const game = new Game("classic", "solo", { seed: 1, index });
  game.roll();
  bot.play(game);
  play(game, index % 2 ? "greedy" : (position) => position.actions()[0]);
  if (index % 50 > 0) return;
  review(Game.fromJson(game.toJson()));
  new Records().add(game);
  new Solver().dispose();
  evaluate(new Strategy({ tiles: (_open, _roll, moves) => moves[0] }), "odds");
  try {
    play(new Game(), () => [9, 9]);
  } catch (error) {
    if (error.code !== "invalid_tiles") throw error;
  }
}

/** The module's memory counts as external. */
function used() {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

for (let index = 0; index < 3000; index++) playGame(index);
const before = used();
for (let index = 0; index < games; index++) playGame(index);
console.log(used() - before);
