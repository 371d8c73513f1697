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

export function asData(game: stb.Game, error: stb.ShutTheBoxError, coming: Promise<object>): unknown[] {
  const [position, save]: [stb.PositionData, stb.GameData] = [stb.toData(game.position), stb.toData(game)];
  const choices: stb.ChoiceData[] = stb.toData(new stb.Solver(position.rules).hint(position));
  const events: stb.EventData[] = stb.toData(game.history);
  const best: stb.RecordData | null = stb.toData(new stb.Records().best());
  const reason: stb.Reason | null = stb.toData(error).reason;
  const started: Promise<void> = init(coming);
  return [
    [events, best, reason, started],
    new stb.Game(save.rules, save.format, { seed: save.seed }).apply(position.actions[0] ?? choices[0]?.action ?? 2),
    stb.toData(stb.evaluate("easy")).expected_score.toFixed(),
    stb.toData(stb.review(game)).steps[0]?.had_choice,
    stb.toData(stb.simulateMatch("easy", { games: 1 })).seed?.length,
    // @ts-expect-error: data is in snake case
    position.knockedOut,
    // @ts-expect-error: a position has no seed
    position.seed,
    // @ts-expect-error: there is no such reason
    error.reason === "wrong_total",
  ];
}

export function withStored(result: stb.MatchSimulation): stb.MatchSimulation {
  const stored: stb.MatchSimulationData = stb.toData(result);
  return stb.addMatchSimulations(result, stored);
}

export function attributes(evaluation: stb.Evaluation, review: stb.Review, run: stb.Simulation): unknown[] {
  const positions: (stb.Position | undefined)[] = [evaluation.mistakes[0]?.position, review.decisions[0]?.position];
  const figures: (number | undefined)[] = [evaluation.distribution.get(0), evaluation.reach?.[0], run.standardError];
  const [seed, rules, objective]: [bigint | null, stb.Rules, stb.Objective] = [
    run.seed,
    run.rules,
    evaluation.objective,
  ];
  const count: number | null = stb.Format.rounds({ limit: 45 }).count;
  return [positions, figures, seed, rules.losingTotals.length, objective, count];
}

export function ownRules(game: stb.Game, best: stb.Choice): unknown[] {
  const rules = stb.Rules.preset("Thai", { answers: ([low, high]) => (low === high ? [2 * low, [9]] : null) });
  const table = new stb.Rules({ answers: { "3+3": [6, [1]] }, points: new Map([[9, 20]]) });
  const format = stb.Format.rounds({ handicap: [5, 0] });
  const run = stb.simulateMatch("hard", rules, format, { games: 9, keep: true });
  const kept: [Float64Array | null, Uint8Array | null, readonly number[]] = [
    run.scores,
    run.winners,
    run.standardErrors,
  ];
  game.roll([3, 5]);
  game.shut(3, 5);
  game.shut(best);
  game.position.apply(best, [3, 5]);
  // @ts-expect-error: there may be no handicap
  return [kept, table.replace({ answers: rules.answers }).points?.[9], format.handicap.length];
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
    error.position?.open,
    // @ts-expect-error: the sheet is frozen
    game.sheet[0]?.sort(),
    // @ts-expect-error: the parts are private
    game.partsJson(),
  ];
}
