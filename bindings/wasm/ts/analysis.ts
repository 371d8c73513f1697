/** Playing, evaluating and reviewing. Rules and format default to those that a given bot was made for. */

import * as check from "./check.js";
import { engine } from "./engine.js";
import { WrongPhaseError } from "./errors.js";
import { Format, type FormatLike } from "./format.js";
import { Game } from "./game.js";
import { MatchSolver } from "./match-solver.js";
import type { Objective } from "./names.js";
import { OBJECTIVE_OPTIONS, readObjective } from "./objective.js";
import { formatFor, type StrategyLike, rulesFor, seat, seats } from "./players.js";
import { Position } from "./position.js";
import { run, Scope } from "./resource.js";
import type { Evaluation, EvaluationOptions, MatchEvaluation, ProgressOptions, Review } from "./results.js";
import type { RulesLike } from "./rules.js";
import { Solver } from "./solver.js";

/** Plays `game` to its end, with one strategy for each seat or one for all. If one fails, the game is as it was. */
export function play(game: Game, strategies: StrategyLike | readonly StrategyLike[]): Game {
  const before = Game.read(game).packed;
  // One game has far fewer decisions than a table.
  const played = Scope.run((scope) => engine().play(seats(scope, strategies, game.rules, game.format, false), before));
  if (game.packed !== before)
    throw new WrongPhaseError("a strategy changed the game while it was being played; it should only answer");
  game.advance(played);
  return game;
}

/** The exact result of a strategy over one turn: no sampling. It is judged by its score, unless told otherwise. */
export function evaluate(strategy: StrategyLike, rules?: RulesLike, options: EvaluationOptions = {}): Evaluation {
  const played = rulesFor(rules, strategy);
  const { mistakes, reach = false } = check.options(options, [...OBJECTIVE_OPTIONS, "mistakes", "reach", "progress"]);
  const most = mistakes === undefined ? undefined : check.unsigned(mistakes, "the number of mistakes");
  check.flag(reach, "reach");
  const objective = readObjective(played, options);
  const reader = run(options, (scope, progress) =>
    engine().evaluate(seat(scope, strategy, played, Format.solo()), played.packed, ...objective, most, reach, progress),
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
    objective: reader.word() as Objective,
    value: reader.number(),
    expectedRolls: reader.number(),
    reach: reach ? reader.rest().slice() : null,
  };
}

/** The exact result of a match, with one strategy for each seat or one for all; rounds by default. */
export function evaluateMatch(
  strategies: StrategyLike | readonly StrategyLike[],
  rules?: RulesLike,
  format?: FormatLike,
  options: ProgressOptions = {},
): MatchEvaluation {
  const [played, match] = [rulesFor(rules, strategies), formatFor(format, strategies)];
  const reader = run(check.options(options, ["progress"]), (scope, progress) =>
    engine().evaluateMatch(seats(scope, strategies, played, match), played.packed, match.packed, progress),
  );
  return {
    win: reader.number(),
    draw: reader.number(),
    loss: reader.number(),
    equity: reader.number(),
    shares: reader.numbers(),
  };
}

/** Each decision's loss and each roll's luck: in score, in a `Solver`'s objective, or with a `MatchSolver` in shares. */
export function review(game: Game, solver?: Solver | MatchSolver): Review {
  const { rules, packed, steps: history } = Game.read(game);
  if (solver !== undefined && !(solver instanceof Solver) && !(solver instanceof MatchSolver)) {
    throw check.wrongType("solver", "a Solver or a MatchSolver", solver);
  }
  const reader = run({}, (scope) => {
    const judge =
      solver?.lend(scope) ?? scope.handle(engine().solverNew(rules.packed, undefined, undefined, undefined, 0));
    return engine().review(packed, history, judge);
  });
  const steps = reader.list(() => {
    const position = Position.unpack(reader.sized());
    const { player, round } = position;
    return {
      position,
      player,
      round,
      hadChoice: reader.flag(),
      action: reader.action(),
      best: reader.action(),
      loss: reader.number(),
      faces: reader.faces(),
      luck: reader.number(),
      value: reader.number(),
    };
  });
  return {
    unit: reader.word() as Review["unit"],
    steps,
    decisions: steps.filter((step) => step.hadChoice),
    rolls: steps.filter((step) => step.faces !== null),
    players: reader.list(() => ({
      start: reader.number(),
      luck: reader.number(),
      loss: reader.number(),
      result: reader.number(),
    })),
  };
}
