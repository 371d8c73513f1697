import type { Details, ErrorCode, RefusalData } from "./generated/data.js";
import type { Reason } from "./names.js";

/** A refused call, which has changed nothing. A wrong type is a plain `TypeError`. */
export abstract class ShutTheBoxError extends Error {
  abstract readonly code: ErrorCode;
  /** The cause, if it is one that a player can bring about: stable, and the same in every language. */
  readonly reason: Reason | null = null;
  /** Empty without a reason. */
  readonly details: Details = {};

  /** The error as data, which `JSON.stringify` writes. */
  toJSON(): RefusalData {
    return { code: this.code, message: this.message, reason: this.reason, details: this.details };
  }
}

/** Rules that cannot be played, or an unknown preset. */
export class InvalidRulesError extends ShutTheBoxError {
  override readonly name = "InvalidRulesError";
  readonly code = "invalid_rules";
}

/** An unknown format, or a number of rounds or players out of range. */
export class InvalidFormatError extends ShutTheBoxError {
  override readonly name = "InvalidFormatError";
  readonly code = "invalid_format";
}

/** A tile that does not exist, or is named twice. */
export class InvalidTilesError extends ShutTheBoxError {
  override readonly name = "InvalidTilesError";
  readonly code = "invalid_tiles";
}

/** Faces, a total or a number of dice that the rules do not allow. */
export class InvalidRollError extends ShutTheBoxError {
  override readonly name = "InvalidRollError";
  readonly code = "invalid_roll";
}

/** Tiles that do not answer the roll. */
export class IllegalMoveError extends ShutTheBoxError {
  override readonly name = "IllegalMoveError";
  readonly code = "illegal_move";
}

/** A roll, move or undo at the wrong time. */
export class WrongPhaseError extends ShutTheBoxError {
  override readonly name = "WrongPhaseError";
  readonly code = "wrong_phase";
}

/** A position that contradicts itself, or belongs to other rules. */
export class InvalidPositionError extends ShutTheBoxError {
  override readonly name = "InvalidPositionError";
  readonly code = "invalid_position";
}

/** Any other argument out of range. */
export class InvalidArgumentError extends ShutTheBoxError {
  override readonly name = "InvalidArgumentError";
  readonly code = "invalid_argument";
}

/** A save or a set of records that is damaged. */
export class InvalidSaveError extends ShutTheBoxError {
  override readonly name = "InvalidSaveError";
  readonly code = "invalid_save";
}

/** A save or a set of records from a newer release. */
export class NewerVersionError extends ShutTheBoxError {
  override readonly name = "NewerVersionError";
  readonly code = "newer_version";
}

/** Work or input beyond a stated limit. */
export class TooLargeError extends ShutTheBoxError {
  override readonly name = "TooLargeError";
  readonly code = "too_large";
}

/** A progress callback asked to stop. */
export class CancelledError extends ShutTheBoxError {
  override readonly name = "CancelledError";
  readonly code = "cancelled";
}

/** A strategy failed, such as by giving probabilities that are no distribution. */
export class StrategyFailedError extends ShutTheBoxError {
  override readonly name = "StrategyFailedError";
  readonly code = "strategy_failed";
}

const CLASSES: Record<ErrorCode, new (message: string) => ShutTheBoxError> = {
  invalid_rules: InvalidRulesError,
  invalid_format: InvalidFormatError,
  invalid_tiles: InvalidTilesError,
  invalid_roll: InvalidRollError,
  illegal_move: IllegalMoveError,
  wrong_phase: WrongPhaseError,
  invalid_position: InvalidPositionError,
  invalid_argument: InvalidArgumentError,
  invalid_save: InvalidSaveError,
  newer_version: NewerVersionError,
  too_large: TooLargeError,
  cancelled: CancelledError,
  strategy_failed: StrategyFailedError,
};

/** @internal */
export function errorOf({ code, message, reason, details }: RefusalData): ShutTheBoxError {
  return Object.assign(new CLASSES[code](message), { reason, details });
}
