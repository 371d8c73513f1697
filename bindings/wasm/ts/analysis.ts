/** Playing, evaluating and reviewing. Rules and format default to those that a given bot was made for. */

import * as check from "./check.js";
import { tableOfBoxes } from "./data.js";
import { engine, progressOf, type ProgressOptions } from "./engine.js";
import { WrongPhaseError } from "./errors.js";
import { Format, type FormatLike } from "./format.js";
import { Game } from "./game.js";
import type { EvaluationData, MistakeData, PositionData, ReviewData } from "./generated/data.js";
import type { Evaluation, MatchEvaluation, Mistake, Review, ReviewStep } from "./generated/fields.js";
import { MatchSolver } from "./match-solver.js";
import { OBJECTIVE_OPTIONS, type ObjectiveOptions, readObjective } from "./objective.js";
import { formatFor, rulesFor, seat, seats, type StrategyLike } from "./players.js";
import { Position } from "./position.js";
import { readResult, resultOf } from "./results.js";
import type { Rules, RulesLike } from "./rules.js";
import { Solver } from "./solver.js";

/** What these results have beside the fields of their data. */
declare module "./generated/fields.js" {
  interface Mistake {
    readonly position: Position;
  }
  interface ReviewStep {
    /** The position before it. */
    readonly position: Position;
  }
  interface Review {
    /** The steps where the player had a choice. */
    readonly decisions: readonly ReviewStep[];
    /** The steps that rolled dice. */
    readonly rolls: readonly ReviewStep[];
  }
}

export interface EvaluationOptions extends ObjectiveOptions, ProgressOptions {
  /** The most mistakes to list; 10 by default. */
  readonly mistakes?: number | undefined;
  /** Whether to give the chance to reach each box. */
  readonly reach?: boolean | undefined;
}

/** Plays `game` to its end, with one strategy for each seat or one for all. If one fails, the game is as it was. */
export function play(game: Game, strategies: StrategyLike | readonly StrategyLike[]): Game {
  const before = Game.read(game).positionData;
  const played = engine().game_play(game.partsJson(), seats(strategies, game.rules, game.format));
  if (game.positionData !== before)
    throw new WrongPhaseError("a strategy changed the game while it was being played; it should only answer");
  game.advance(played);
  return game;
}

/** A long list of mistakes would spend most of its time on positions, so each is made when it is first read. */
function mistakeOf(data: MistakeData, rules: Rules): Mistake {
  let position: Position | undefined;
  return resultOf("Mistake", data, {
    get position() {
      return (position ??= new Position(rules, "solo", { open: data.open, faces: data.faces }));
    },
  });
}

/**
 * The exact result of a strategy over one turn: no sampling. Unless told otherwise, a solver is judged by its own
 * objective, and any other strategy by its score.
 */
export function evaluate(strategy: StrategyLike, rules?: RulesLike, options: EvaluationOptions = {}): Evaluation {
  const played = rulesFor(rules, strategy);
  const given = check.options(options, [...OBJECTIVE_OPTIONS, "mistakes", "reach", "progress"]);
  const most = given.mistakes === undefined ? undefined : check.unsigned(given.mistakes, "the number of mistakes");
  const reach = check.flag(given.reach ?? false, "reach") ? tableOfBoxes(played.boxCount) : null;
  const [objective, progress] = [readObjective(played, options), progressOf(options)];
  const player = seat(strategy, played, Format.solo());
  const json = engine().evaluate(played.toJson(), ...objective, most, reach, progress, player);
  const data = JSON.parse(json) as EvaluationData;
  const mistakes = Object.freeze(data.mistakes.map((mistake) => mistakeOf(mistake, played)));
  return resultOf("Evaluation", { ...data, reach }, { mistakes, reach });
}

/** The exact result of a match, with one strategy for each seat or one for all; rounds by default. */
export function evaluateMatch(
  strategies: StrategyLike | readonly StrategyLike[],
  rules?: RulesLike,
  format?: FormatLike,
  options: ProgressOptions = {},
): MatchEvaluation {
  const [played, match] = [rulesFor(rules, strategies), formatFor(format, strategies)];
  const [progress, players] = [progressOf(check.options(options, ["progress"])), seats(strategies, played, match)];
  return readResult("MatchEvaluation", engine().evaluate_match(played.toJson(), match.toJson(), progress, players));
}

/** Each decision's loss and each roll's luck: in score, in a `Solver`'s objective, or with a `MatchSolver` in shares. */
export function review(game: Game, solver?: Solver | MatchSolver): Review {
  const save = Game.read(game).toJson();
  if (solver !== undefined && !(solver instanceof Solver) && !(solver instanceof MatchSolver)) {
    throw check.wrongType("solver", "a Solver or a MatchSolver", solver);
  }
  const judge = solver?.lend() ?? engine().solver_new(game.rules.toJson());
  const [data, positions] = JSON.parse(engine().review(save, judge)) as [ReviewData, PositionData[]];
  const steps = data.steps.map((step, at) =>
    resultOf<ReviewStep>("ReviewStep", step, { position: Position.of(positions[at] as PositionData) }),
  );
  return resultOf("Review", data, {
    steps: Object.freeze(steps),
    decisions: Object.freeze(steps.filter((step) => step.hadChoice)),
    rolls: Object.freeze(steps.filter((step) => step.faces !== null)),
  });
}
