import * as check from "./check.js";
import type { PositionData } from "./data-types.js";
import { engine } from "./engine.js";
import { InvalidPositionError } from "./errors.js";
import { openOf, PositionFields, unpack, type Unpacked } from "./fields.js";
import { Format, type FormatLike } from "./format.js";
import type { Game } from "./game.js";
import type { Phase } from "./names.js";
import { FORMAT_TABLE, RULES_TABLE } from "./option-tables.js";
import { keysOf } from "./options.js";
import type { Tiles } from "./results.js";
import { Rules, type RulesLike } from "./rules.js";
import { inSnakeCase } from "./spelling.js";
import { same, wire } from "./wire.js";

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
export type PositionLike = Game | Position | PositionData;

/** The names that `JSON.stringify` of a position, or of one that was posted, may spell in camel case. */
const FIELD_NAMES = ["knockedOut", ...keysOf(RULES_TABLE), ...keysOf(FORMAT_TABLE)];

function flags(given: unknown, what: string): number[] {
  return check.optional(given, (all) => check.list(all, what, (flag) => check.flag(flag, `each of ${what}`)));
}

function setUp(rules: unknown, format: unknown, options: PositionOptions): Float64Array {
  const given = check.options(options, [
    "open",
    "boxes",
    "player",
    "round",
    "scores",
    "finished",
    "knockedOut",
    "faces",
  ]);
  const numbers = [
    check.int(given.player ?? 0, "player"),
    check.int(given.round ?? 1, "round"),
    ...check.optional(given.open, check.tiles),
    ...check.optional(given.boxes, (boxes) => check.list(boxes, "boxes", check.tiles)),
    ...check.optional(given.scores, (scores) => check.list(scores, "scores", (score) => check.int(score, "a score"))),
    ...flags(given.finished, "finished"),
    ...flags(given.knockedOut, "knockedOut"),
    ...check.optional(given.faces, check.faces),
  ];
  return engine().positionNew(Rules.read(rules).packed, Format.read(format).packed, wire(numbers));
}

/** All that matters for the rest of a game, without seed or history; immutable. */
export class Position extends PositionFields {
  readonly #now: Unpacked;
  readonly rules: Rules;
  readonly format: Format;
  readonly phase: Phase;
  readonly player: number;
  readonly round: number;
  readonly open: Tiles;
  readonly boxes: readonly Tiles[];
  readonly faces: readonly number[] | null;
  readonly scores: readonly number[];
  readonly finished: readonly boolean[];
  readonly knockedOut: readonly boolean[];
  readonly winners: readonly number[];

  /** Sets a position up directly, such as `new Position(rules, "rounds", { round: 4, scores: [36, 30] })`. */
  constructor(rules?: RulesLike, format?: FormatLike, options?: PositionOptions);
  /** @internal */
  constructor(rules: undefined, format: undefined, options: undefined, packed: Float64Array);
  constructor(
    rules?: RulesLike,
    format: FormatLike = "solo",
    options: PositionOptions = {},
    packed = setUp(rules, format, options),
  ) {
    super();
    const now = (this.#now = unpack(packed));
    this.rules = now.rules;
    this.format = now.format;
    this.phase = now.phase;
    this.player = now.player;
    this.round = now.round;
    this.open = openOf(now);
    this.boxes = now.boxes;
    this.faces = now.faces;
    this.scores = now.scores;
    this.finished = now.finished;
    this.knockedOut = now.knockedOut;
    this.winners = now.winners;
    Object.freeze(this);
  }

  /** Reads a position from JSON, as `toJson` or `JSON.stringify` writes it, and checks that its parts go together. */
  static fromJson(text: string | PositionData): Position {
    const json = inSnakeCase(check.json(text, InvalidPositionError), FIELD_NAMES);
    return Position.unpack(engine().positionFromJson(json));
  }

  /** @internal */
  static unpack(packed: Float64Array): Position {
    return new Position(undefined, undefined, undefined, packed);
  }

  /** @internal The numbers of anything that is `PositionLike`. */
  static read(at: unknown): Float64Array {
    if (at instanceof PositionFields) return at.packed;
    // With a seed, it is a save or a game that was posted.
    if (check.isPlain(at) && "rules" in at && !("seed" in at)) return Position.fromJson(at as PositionData).packed;
    throw check.wrongType("the game", "a Game or a Position, or the data of a position", at);
  }

  /** @internal */
  get packed(): Float64Array {
    return this.#now.from;
  }

  /** @internal */
  protected get now(): Unpacked {
    return this.#now;
  }

  /** The position after the mover rolls `faces`. A roll without an answer ends the turn. */
  roll(faces: Iterable<number>): Position {
    return Position.unpack(engine().positionRoll(this.packed, wire(check.faces(faces))));
  }

  /** The position after the mover shuts `tiles`. */
  shut(tiles: Iterable<number>): Position {
    return Position.unpack(engine().positionShut(this.packed, wire(check.tiles(tiles))));
  }

  equals(other: Position): boolean {
    return other instanceof Position && same(this.packed, other.packed);
  }

  /** The position as JSON, in the form that every language reads. It holds no seed, so it may be sent to players. */
  toJson(): string {
    return engine().positionToJson(this.packed);
  }
}
