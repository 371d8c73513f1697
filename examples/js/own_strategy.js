// Measure a strategy of your own against best play: `make npm`, then `node examples/js/own_strategy.js`.

import { evaluate, Game, play, Strategy } from "shutthebox";

const fewestTiles = new Strategy({
  tiles: (_open, _roll, moves) => moves.reduce((best, move) => (move.length < best.length ? move : best)),
});

const { expectedScore, regret, mistakes } = evaluate(fewestTiles);
console.log(`Mean score: ${expectedScore.toFixed(3)}; with best play: ${(expectedScore - regret).toFixed(3)}`);
for (const { position, loss } of mistakes.slice(0, 3)) console.log(`It loses ${loss.toFixed(2)} at ${position}`);

const game = play(new Game("classic", "rounds", { seed: 7 }), [fewestTiles, "hard"]);
console.log(`Against the hard bot, seat 0 scores ${game.sheet[0].join(", ")} to ${game.sheet[1].join(", ")}`);
