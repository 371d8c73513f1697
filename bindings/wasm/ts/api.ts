/** Everything public. Both entry points offer it. */

export { Action, type ActionLike, type Move } from "./action.js";
export { Advisor } from "./advisor.js";
export { evaluate, type EvaluationOptions, evaluateMatch, play, review } from "./analysis.js";
export { Bot, type BotOptions } from "./bot.js";
import "./choice.js";
export { type Data, toData } from "./data.js";
export type { ProgressOptions } from "./engine.js";
export {
  ShutTheBoxError,
  InvalidRulesError,
  InvalidFormatError,
  InvalidTilesError,
  InvalidRollError,
  IllegalMoveError,
  WrongPhaseError,
  InvalidPositionError,
  InvalidArgumentError,
  InvalidSaveError,
  NewerVersionError,
  TooLargeError,
  CancelledError,
  StrategyFailedError,
} from "./errors.js";
export { type DuelOptions, Format, type FormatLike, type RoundsOptions } from "./format.js";
export { Game, type GameEvent, type GameOptions, type Meta, type Seed, type SeedLike } from "./game.js";
export type * from "./generated/data.js";
export type * from "./generated/fields.js";
export { MatchSolver, type MatchSolverOptions } from "./match-solver.js";
export * from "./names.js";
export type { ObjectiveOptions } from "./objective.js";
export type { StartOptions, StrategyLike } from "./players.js";
export type { Answers, Points, RollAnswers } from "./options.js";
export { Position, type PositionLike, type PositionOptions } from "./position.js";
export { Records } from "./records.js";
export { Rules, type RulesLike } from "./rules.js";
export { addMatchSimulations, addSimulations, simulate, simulateMatch, type SimulationOptions } from "./simulation.js";
export { type Fraction, Solver, type SolverOptions } from "./solver.js";
export { type Answer, Strategy, type StrategyFunctions } from "./strategy.js";
export type { SolverTable } from "./table.js";
export { VERSION } from "./version.js";
