/** Everything public. Both entry points offer it. */

export { Action } from "./action.js";
export { evaluate, evaluateMatch, play, review } from "./analysis.js";
export { Bot, type BotOptions } from "./bot.js";
export { type Data, toData } from "./data.js";
export type * from "./data-types.js";
export {
  type Details,
  type ErrorCode,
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
export { type DuelOptions, Format, type FormatLike, type FormatOptions, type RoundsOptions } from "./format.js";
export { Game, type GameOptions, type Meta } from "./game.js";
export { MatchSolver, type MatchSolverOptions } from "./match-solver.js";
// generated: names
export { PRESETS, type Preset } from "./names.js";
export { FORMATS, type FormatKind } from "./names.js";
export { BOTS, type Level } from "./names.js";
export { REASONS, type Reason } from "./names.js";
export { SCORINGS, type Scoring } from "./names.js";
export { ONE_DIE_RULES, type OneDie } from "./names.js";
export { MOVE_RULES, type MoveRule } from "./names.js";
export { BACK_ROWS, type BackRow } from "./names.js";
// end generated
export type { Objective, Phase } from "./names.js";
export type { StrategyLike } from "./players.js";
export { Position, type PositionLike, type PositionOptions } from "./position.js";
export { Records } from "./records.js";
export type * from "./results.js";
export { Rules, type RulesLike, type RulesOptions } from "./rules.js";
export { addMatchSimulations, addSimulations, simulate, simulateMatch } from "./simulation.js";
export { Solver, type SolverOptions } from "./solver.js";
export { Strategy, type StrategyFunctions } from "./strategy.js";
export { VERSION } from "./version.js";
