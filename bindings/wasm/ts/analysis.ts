/** Playing, evaluating and reviewing. Rules and format default to those that a given bot was made for. */

import { Advisor } from "./advisor.js";
import * as check from "./check.js";
import { tableOfBoxes } from "./data.js";
import { engine, progressOf, type ProgressOptions } from "./engine.js";
import { WrongPhaseError } from "./errors.js";
import { Format, type FormatLike } from "./format.js";
import { Game } from "./game.js";
import type { EvaluationData, MistakeData, ReviewData } from "./generated/data.js";
import type { Evaluation, MatchEvaluation, Mistake, Review, ReviewStep } from "./generated/fields.js";
import { MatchSolver } from "./match-solver.js";
import { OBJECTIVE_OPTIONS, type ObjectiveOptions, readObjective } from "./objective.js";
import { seat, seats, startOfMatch, startOfTurn, type StartOptions, type StrategyLike } from "./players.js";
import { Position } from "./position.js";
import { readResult, resultOf } from "./results.js";
import type { Rules, RulesLike } from "./rules.js";
import { Solver } from "./solver.js";

/** What these results have beside the fields of their data. */
declare module "./generated/fields.js" {
  interface Mistake {
    readonly position: Position;
  }
  interface Review {
    /** The steps where the player had a choice. */
    readonly decisions: readonly ReviewStep[];
    /** The steps that rolled dice. */
    readonly rolls: readonly ReviewStep[];
  }
}

export interface EvaluationOptions extends ObjectiveOptions, ProgressOptions, StartOptions {
  /** The most mistakes to list; 10 by default. */
  readonly mistakes?: number | undefined;
  /** Whether to give the chance to reach each box. */
  readonly reach?: boolean | undefined;
}

/** Plays `game` to its end, with one strategy for each seat or one for all. If one fails, the game is as it was. */
export function play(game: Game, strategies: StrategyLike | readonly StrategyLike[]): Game {
  const before = Game.read(game).positionData;
  const played = engine().game_play(...game.partsJson(), seats(strategies, game.rules, game.format));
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
  const given = check.options(options, [...OBJECTIVE_OPTIONS, "mistakes", "reach", "position", "progress"]);
  const start = startOfTurn(strategy, rules, options);
  const played = start.rules;
  const most = given.mistakes === undefined ? undefined : check.unsigned(given.mistakes, "the number of mistakes");
  const reach = check.flag(given.reach ?? false, "reach") ? tableOfBoxes(played.boxCount) : null;
  const [objective, progress] = [readObjective(played, options), progressOf(options)];
  const player = seat(strategy, played, Format.solo());
  const json = engine().evaluate(start.toJson(), ...objective, most, reach, progress, player);
  const data = JSON.parse(json) as EvaluationData;
  const mistakes = Object.freeze(data.mistakes.map((mistake) => mistakeOf(mistake, played)));
  return resultOf("Evaluation", { ...data, reach }, { mistakes, reach });
}

/** The exact result of a match, with one strategy for each seat or one for all; rounds by default. */
export function evaluateMatch(
  strategies: StrategyLike | readonly StrategyLike[],
  rules?: RulesLike,
  format?: FormatLike,
  options: ProgressOptions & StartOptions = {},
): MatchEvaluation {
  const start = startOfMatch(strategies, rules, format, check.options(options, ["position", "progress"]));
  const [progress, players] = [progressOf(options), seats(strategies, start.rules, start.format)];
  return readResult("MatchEvaluation", engine().evaluate_match(start.toJson(), progress, players));
}

/**
 * Each decision's loss and each roll's luck: in shares or, alone, in score, as the game's advisor judges them. A `Solver`
 * judges each turn by its objective.
 */
export function review(game: Game, judge?: Advisor | Solver | MatchSolver): Review {
  const save = Game.read(game).toJson();
  if (judge !== undefined && ![Advisor, Solver, MatchSolver].some((type) => judge instanceof type)) {
    throw check.wrongType("the judge", "an Advisor, a Solver or a MatchSolver", judge);
  }
  const data = JSON.parse(engine().review(save, judge?.lend())) as ReviewData;
  const steps = data.steps.map((step) => resultOf<ReviewStep>("ReviewStep", step));
  return resultOf("Review", data, {
    steps: Object.freeze(steps),
    decisions: Object.freeze(steps.filter((step) => step.hadChoice)),
    rolls: Object.freeze(steps.filter((step) => step.faces !== null)),
  });
}
