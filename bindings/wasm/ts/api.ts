/** Everything public. Both entry points offer it. */

export { Action } from "./action.js";
export { evaluate, evaluateMatch, play, review } from "./analysis.js";
export { Bot, type BotOptions } from "./bot.js";
export {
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
export { Format, type FormatLike, type FormatOptions } from "./format.js";
export { Game, type GameOptions, type Meta } from "./game.js";
export { MatchSolver, type MatchSolverOptions } from "./match-solver.js";
export { BOTS, FORMATS, MOVE_RULES, ONE_DIE_RULES, PRESETS, SCORINGS } from "./names.js";
export type { FormatKind, Level, MoveRule, Objective, OneDie, Phase, Preset, Scoring } from "./names.js";
export type { StrategyLike } from "./players.js";
export { Position, type PositionOptions } from "./position.js";
export { Records } from "./records.js";
export type * from "./results.js";
export { Rules, type RulesLike, type RulesOptions } from "./rules.js";
export { addMatchSimulations, addSimulations, simulate, simulateMatch } from "./simulation.js";
export { Solver, type SolverOptions } from "./solver.js";
export { Strategy, type StrategyFunctions } from "./strategy.js";
export { VERSION } from "./version.js";
