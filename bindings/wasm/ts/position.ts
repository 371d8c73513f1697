import type { ActionLike, Move } from "./action.js";
import * as check from "./check.js";
import { dataOfPosted } from "./data.js";
import { engine } from "./engine.js";
import { InvalidPositionError } from "./errors.js";
import { Format, type FormatLike } from "./format.js";
import type { PositionData } from "./generated/data.js";
import { ONLY_IN_DATA, PositionFields } from "./position-fields.js";
import { fieldsOf, reviveWith } from "./results.js";
import { Rules, type RulesLike } from "./rules.js";

/** What is left out is as at the start of a game. */
export interface PositionOptions {
  /** The mover's tiles. */
  readonly open?: Iterable<number> | undefined;
  /** Every seat's tiles. */
  readonly boxes?: Iterable<Iterable<number>> | undefined;
  readonly player?: number | undefined;
  readonly round?: number | undefined;
  readonly scores?: Iterable<number> | undefined;
  /** For each seat, whether it has played its last turn, as a blocked player in a duel has. */
  readonly finished?: Iterable<boolean> | undefined;
  /** For each seat, whether it dropped out of a knockout before this round. By default, the scores tell. */
  readonly knockedOut?: Iterable<boolean> | undefined;
  readonly faces?: Iterable<number> | null | undefined;
}

/** A position, its data, or a game that is at it. */
export type PositionLike = PositionFields | PositionData;

function flags(given: unknown, what: string): boolean[] | undefined {
  return check.optional(given, (all) => check.list(all, what, (flag) => check.flag(flag, `each of ${what}`)));
}

function ints(given: unknown, what: string): number[] | undefined {
  return check.optional(given, (all) => check.ints(all, what));
}

function setUp(rules: unknown, format: unknown, given: PositionOptions): PositionData {
  check.options(given, ["open", "boxes", "player", "round", "scores", "finished", "knockedOut", "faces"]);
  const parts = JSON.stringify({
    player: check.int(given.player ?? 0, "player"),
    round: check.int(given.round ?? 1, "round"),
    open: ints(given.open, "open"),
    boxes: check.optional(given.boxes, (boxes) => check.list(boxes, "boxes", (open) => check.ints(open, "a box"))),
    scores: ints(given.scores, "scores"),
    finished: flags(given.finished, "finished"),
    knocked_out: flags(given.knockedOut, "knockedOut"),
    faces: ints(given.faces, "faces"),
  });
  const json = engine().position_new(Rules.read(rules).toJson(), Format.read(format).toJson(), parts);
  return JSON.parse(json) as PositionData;
}

/** @internal The JSON of anything that is `PositionLike`, or of a position that a worker posted. */
export function positionJson(at: unknown): string {
  if (at instanceof PositionFields) return at.positionJson;
  // With a history, it is a save or a game that was posted.
  const isPosition = check.isPlain(at) && "rules" in at && !("history" in at);
  if (!isPosition) throw check.wrongType("the game", "a Game or a Position, or the data of a position", at);
  return check.json(dataOfPosted(at), InvalidPositionError);
}

/** All that matters for the rest of a game, without seed or history; immutable. */
export class Position extends PositionFields {
  readonly #data: PositionData;
  #json: string | undefined;

  /** Sets a position up directly, such as `new Position(rules, "rounds", { round: 4, scores: [36, 30] })`. */
  constructor(rules?: RulesLike, format?: FormatLike, options?: PositionOptions);
  /** @internal */
  constructor(rules: undefined, format: undefined, options: undefined, data: PositionData);
  constructor(
    rules?: RulesLike,
    format: FormatLike = "solo",
    options: PositionOptions = {},
    data = setUp(rules, format, options),
  ) {
    super();
    this.#data = data;
    Object.freeze(Object.assign(this, fieldsOf("Position", data, ONLY_IN_DATA)));
  }

  /** Reads a position from its JSON or its data, and checks that its parts go together. */
  static fromJson(text: string | PositionData): Position {
    return Position.#read(engine().position_from_json(check.json(text, InvalidPositionError)));
  }

  /** @internal The position that the core wrote. */
  static of(data: PositionData): Position {
    return new Position(undefined, undefined, undefined, data);
  }

  static #read(json: string): Position {
    return Position.of(JSON.parse(json) as PositionData);
  }

  /** @internal */
  get positionData(): PositionData {
    return this.#data;
  }

  /** @internal */
  get positionJson(): string {
    return (this.#json ??= JSON.stringify(this.#data));
  }

  /** The position after the mover rolls `faces`. A roll without an answer ends the turn. */
  roll(faces: Iterable<number>): Position {
    return Position.#read(engine().position_roll(this.toJson(), check.faces(faces)));
  }

  /** The position after the mover shuts `tiles`, given as to `Game.shut`. */
  shut(...tiles: Move): Position {
    return Position.#read(engine().position_apply(this.toJson(), check.move(tiles)));
  }

  /** The position after `action`. A roll needs the `faces` that its dice show, and a move takes none. */
  apply(action: ActionLike, faces?: Iterable<number> | null): Position {
    const [json, shown] = [check.action(action), check.optional(faces, check.faces)];
    return Position.#read(engine().position_apply(this.toJson(), json, shown));
  }

  /** Whether both play on alike. So rolls that the rules cannot tell apart, such as 2+6 and 6+2, count as the same. */
  equals(other: Position): boolean {
    return other instanceof Position && engine().position_equal(this.toJson(), other.toJson());
  }

  /** The position as JSON, in the form that every language reads. It holds no seed, so it may be sent to players. */
  toJson(): string {
    return this.positionJson;
  }

  /** Makes `JSON.stringify` write what `fromJson` reads. */
  toJSON(): PositionData {
    return JSON.parse(this.toJson()) as PositionData;
  }
}

reviveWith("Position", (data: PositionData) => Position.of(data));
