import * as stb from "shutthebox";
import { init } from "shutthebox/core";

export { stb, init };

export function playedScore(): number | undefined {
  using solver = new stb.Solver("classic", { progress: (done) => done <= 1 });
  const game = new stb.Game("classic", "solo", { seed: 7n });
  const player: stb.StrategyLike = (position) => solver.hint(position)[0]?.action ?? 2;
  const last = stb.play(game, player).history.at(-1);
  return last?.kind === "turn_end" ? last.score : undefined;
}

export function mistakes(game: stb.Game, error: stb.ShutTheBoxError): unknown[] {
  return [
    // @ts-expect-error: there is no such preset
    new stb.Game("clasic"),
    // @ts-expect-error: there is no such option
    new stb.Rules({ tile: 12 }),
    // @ts-expect-error: there is no such code
    error.code === "illegal",
    // @ts-expect-error: only the class makes a Strategy
    stb.evaluate({ tiles: () => [1], dice: undefined }),
    stb.simulate(new stb.Strategy({ tiles: (_open, _roll, moves) => moves[0] }), { games: 1 }),
    // @ts-expect-error: the packed state is private
    game.packed,
  ];
}
