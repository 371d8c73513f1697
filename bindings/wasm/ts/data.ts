/** Any value or result as plain data. */

import { type Action, actionOf } from "./action.js";
import * as check from "./check.js";
import type * as data from "./data-types.js";
import { ShutTheBoxError } from "./errors.js";
import { Format } from "./format.js";
import { Game } from "./game.js";
import { Position } from "./position.js";
import { Records } from "./records.js";
import { formOf } from "./result-forms.js";
import type * as results from "./results.js";
import { Rules } from "./rules.js";

/** Each type with that of its data. The first that fits counts. */
type Forms = [
  [Game, data.GameData],
  [Records, data.RecordsData],
  [Position, data.PositionData],
  [Rules, data.RulesData],
  [Format, data.FormatData],
  [ShutTheBoxError, data.RefusalData],
  [results.GameEvent, data.EventData],
  [Action, Action],
  [results.Roll, data.RollData],
  [results.Outcome, data.OutcomeData],
  [results.Choice, data.ChoiceData],
  [results.TurnRecord, data.RecordData],
  [results.Mistake, data.MistakeData],
  [results.Evaluation, data.EvaluationData],
  [results.MatchEvaluation, data.MatchEvaluationData],
  [results.Simulation, data.SimulationData],
  [results.MatchSimulation, data.MatchSimulationData],
  [results.ReviewStep, data.ReviewStepData],
  [results.PlayerReview, data.PlayerReviewData],
  [results.Review, data.ReviewData],
  [results.Fraction | bigint, string],
  [Float64Array, number[]],
];

type Find<T, Among> = Among extends [[infer Value, infer Form], ...infer Rest]
  ? T extends Value
    ? Form
    : Find<T, Rest>
  : T;

/** The type of what `toData` gives for a `T`. */
export type Data<T> = T extends readonly (infer Item)[] ? Data<Item>[] : Find<T, Forms>;

/** A value that a worker posted, an action, a fraction or a solver's table. */
function writeByFields(value: object): unknown {
  const has = (...fields: string[]): boolean => fields.every((field) => field in value);
  if (has("kind", "tiles") || has("kind", "dice")) return copyOf(actionOf(value));
  if (has("kind")) return write(Format.read(value));
  if (has("tiles", "sides")) return write(Rules.read(value));
  if (has("boxes", "rules")) return write(Position.unpack(Position.read(value)));
  if (has("open", "roll", "action", "value")) return copyOf(value);
  if (!has("numerator", "denominator")) return undefined;
  const { numerator, denominator } = value as results.Fraction;
  return `${String(numerator)}/${String(denominator)}`;
}

const copyOf = (value: object): unknown => JSON.parse(JSON.stringify(value));

function write(value: unknown): unknown {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value) || check.kindOf(value) === "Float64Array")
    return Array.from(value as Iterable<unknown>, write);
  if ([Game, Records, Position, Rules, Format].some((type) => value instanceof type))
    return JSON.parse((value as Game).toJson());
  if (value instanceof ShutTheBoxError) {
    const { code, message, reason, details } = value;
    return copyOf({ code, message, reason, details } satisfies data.RefusalData);
  }
  const written = check.isPlain(value) ? (formOf(value, write) ?? writeByFields(value)) : undefined;
  if (written !== undefined) return written;
  throw check.wrongType(
    "the argument of toData",
    "a value, result or error of this library, or an array of them",
    value,
  );
}

/**
 * A value, result or error, or an array of them, as the plain data that is the same in every language and that
 * `JSON.stringify` writes whole. That of a game is its save, with the seed; that of a position has none.
 */
export function toData<T>(value: T): Data<T> {
  return write(value) as Data<T>;
}
