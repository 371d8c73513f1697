/** Playing, evaluating, simulating and reviewing. Rules and format default to those that a given bot was made for. */

import * as check from "./check.js";
import { engine } from "./engine.js";
import { WrongPhaseError } from "./errors.js";
import { Format, type FormatLike } from "./format.js";
import { Game } from "./game.js";
import { MatchSolver } from "./match-solver.js";
import { formatFor, type Player, rulesFor, seat, seats } from "./players.js";
import { Position } from "./position.js";
import { Scope, withProgress } from "./resource.js";
import type {
  Evaluation,
  MatchEvaluation,
  MatchSimulation,
  ProgressOptions,
  Review,
  Simulation,
  SimulationOptions,
} from "./results.js";
import type { RulesLike } from "./rules.js";
import { Solver } from "./solver.js";
import { Reader } from "./wire.js";

function run(options: ProgressOptions, job: (scope: Scope, progress: number) => Float64Array): Reader {
  return new Reader(Scope.run((scope) => withProgress(options, (progress) => job(scope, progress))));
}

function range(options: SimulationOptions): [seed: bigint, start: bigint, games: bigint] {
  const { seed, start = 0, games } = check.options(options, ["games", "seed", "start", "progress"]);
  return [check.seed(seed), check.unsigned(start, "start"), check.unsigned(games, "games")];
}

/** Plays `game` to its end, with one strategy for each seat or one for all. If one fails, the game is as it was. */
export function play(game: Game, strategies: Player | readonly Player[]): Game {
  const before = Game.read(game).packed;
  // One game has far fewer decisions than a table.
  const played = Scope.run((scope) => engine().play(seats(scope, strategies, game.rules, game.format, false), before));
  if (game.packed !== before)
    throw new WrongPhaseError("a strategy changed the game while it was being played; it should only answer");
  game.advance(played);
  return game;
}

/** The exact result of a strategy over one turn: no sampling. */
export function evaluate(strategy: Player, rules?: RulesLike, options: ProgressOptions = {}): Evaluation {
  const played = rulesFor(rules, strategy);
  const reader = run(check.options(options, ["progress"]), (scope, progress) =>
    engine().evaluate(seat(scope, strategy, played, Format.solo()), played.packed, progress),
  );
  return {
    expectedScore: reader.number(),
    shutProbability: reader.number(),
    distribution: reader.counts(),
    regret: reader.number(),
    mistakes: reader.list(() => ({
      position: Position.unpack(reader.sized()),
      action: reader.action(),
      best: reader.action(),
      loss: reader.number(),
      probability: reader.number(),
    })),
  };
}

/** The exact result for seat 0 of a match between two strategies; rounds by default. */
export function evaluateMatch(
  strategies: Player | readonly Player[],
  rules?: RulesLike,
  format?: FormatLike,
  options: ProgressOptions = {},
): MatchEvaluation {
  const [played, match] = [rulesFor(rules, strategies), formatFor(format, strategies)];
  const reader = run(check.options(options, ["progress"]), (scope, progress) =>
    engine().evaluateMatch(seats(scope, strategies, played, match), played.packed, match.packed, progress),
  );
  return { win: reader.number(), draw: reader.number(), loss: reader.number(), equity: reader.number() };
}

/** Plays solo games in constant memory. Game g has the dice of `new Game(rules, "solo", { seed, index: g })`. */
export function simulate(strategy: Player, rules: RulesLike | undefined, options: SimulationOptions): Simulation {
  const [played, games] = [rulesFor(rules, strategy), range(options)];
  const reader = run(options, (scope, progress) =>
    engine().simulate(seat(scope, strategy, played, Format.solo()), played.packed, ...games, progress),
  );
  return {
    games: reader.number(),
    mean: reader.number(),
    standardError: reader.number(),
    shutRate: reader.number(),
    histogram: reader.counts(),
    seed: games[0],
  };
}

/** As `simulate`, for matches with one strategy for each seat. */
export function simulateMatch(
  strategies: Player | readonly Player[],
  rules: RulesLike | undefined,
  format: FormatLike | undefined,
  options: SimulationOptions,
): MatchSimulation {
  const [played, match, games] = [rulesFor(rules, strategies), formatFor(format, strategies), range(options)];
  const reader = run(options, (scope, progress) =>
    engine().simulateMatch(seats(scope, strategies, played, match), played.packed, match.packed, ...games, progress),
  );
  return {
    games: reader.number(),
    wins: reader.numbers(),
    draws: reader.numbers(),
    equity: reader.number(),
    standardError: reader.number(),
    seed: games[0],
  };
}

/** Each decision's loss and each roll's luck: in score, in a `Solver`'s objective, or with a `MatchSolver` in equity. */
export function review(game: Game, solver?: Solver | MatchSolver): Review {
  const { rules, packed, steps: history } = Game.read(game);
  if (solver !== undefined && !(solver instanceof Solver) && !(solver instanceof MatchSolver)) {
    throw check.wrongType("solver", "a Solver or a MatchSolver", solver);
  }
  const reader = run({}, (scope) => {
    const judge =
      solver?.lend(scope) ?? scope.handle(engine().solverNew(rules.packed, "score", undefined, undefined, 0));
    return engine().review(packed, history, judge);
  });
  const steps = reader.list(() => {
    const position = Position.unpack(reader.sized());
    const { player, round } = position;
    return {
      position,
      player,
      round,
      action: reader.action(),
      best: reader.action(),
      loss: reader.number(),
      faces: reader.faces(),
      luck: reader.number(),
      value: reader.number(),
    };
  });
  return {
    unit: solver instanceof MatchSolver ? "equity" : (solver?.objective ?? "score"),
    steps,
    decisions: steps.filter((step) => step.position.actions().length > 1),
    rolls: steps.filter((step) => step.faces !== null),
    players: reader.list(() => ({
      start: reader.number(),
      luck: reader.number(),
      loss: reader.number(),
      result: reader.number(),
    })),
  };
}
