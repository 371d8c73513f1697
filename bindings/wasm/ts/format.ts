import * as check from "./check.js";
import type { FormatData } from "./data-types.js";
import { engine } from "./engine.js";
import { InvalidFormatError } from "./errors.js";
import { Interned } from "./interned.js";
import { FORMATS } from "./names.js";
// generated: imports
import type { FormatKind } from "./names.js";
// end generated
import { DUEL_OPTIONS, FORMAT_TABLE, ROUNDS_OPTIONS } from "./option-tables.js";
import { changeOptions, defineOptions, keysOf } from "./options.js";
import { inCamelCase, inSnakeCase } from "./spelling.js";
import { Reader, same, wire } from "./wire.js";

/** The fields of a format, which is how it arrives from a worker. What is left out has the default of its kind. */
export interface FormatOptions {
  readonly kind: FormatKind;
  // generated: options
  /** How many turns each player has, from 1 to 50; with a limit, at most. */
  readonly count?: number | undefined;
  /** How many seats there are, up to 8. */
  readonly players?: number | undefined;
  /** Whether whoever shuts the box wins alone and at once. */
  readonly shutWins?: boolean | undefined;
  /** The game ends after the first round that leaves any total at or above this. */
  readonly limit?: number | null | undefined;
  /** Whether seats at or above the limit drop out instead, until fewer than two are left. */
  readonly knockout?: boolean | undefined;
  /** Whether each round starts one seat later than the one before. */
  readonly rotate?: boolean | undefined;
  // end generated
}

export interface RoundsOptions {
  // generated: options of rounds
  /** How many seats there are, up to 8. */
  readonly players?: number | undefined;
  /** Whether whoever shuts the box wins alone and at once. */
  readonly shutWins?: boolean | undefined;
  /** The game ends after the first round that leaves any total at or above this. */
  readonly limit?: number | null | undefined;
  /** Whether seats at or above the limit drop out instead, until fewer than two are left. */
  readonly knockout?: boolean | undefined;
  /** Whether each round starts one seat later than the one before. */
  readonly rotate?: boolean | undefined;
  // end generated
}

export interface DuelOptions {
  // generated: options of a duel
  /** How many seats there are, up to 8. */
  readonly players?: number | undefined;
  // end generated
}

/** A format, its fields, its data, or the name of one for its defaults. */
export type FormatLike = Format | FormatKind | FormatOptions | FormatData;

const known = new Interned<Format>();

/** How turns make up a game; immutable, and equal formats are one object. */
export class Format {
  readonly #packed: Float64Array;
  readonly kind: FormatKind;
  // generated: fields
  /** How many turns each player has, from 1 to 50; with a limit, at most. */
  declare readonly count: number;
  /** How many seats there are, up to 8. */
  declare readonly players: number;
  /** Whether whoever shuts the box wins alone and at once. */
  declare readonly shutWins: boolean;
  /** The game ends after the first round that leaves any total at or above this. */
  declare readonly limit: number | null;
  /** Whether seats at or above the limit drop out instead, until fewer than two are left. */
  declare readonly knockout: boolean;
  /** Whether each round starts one seat later than the one before. */
  declare readonly rotate: boolean;
  // end generated

  private constructor(packed: Float64Array) {
    const reader = new Reader((this.#packed = packed));
    this.kind = reader.name(FORMATS);
    defineOptions(this, FORMAT_TABLE, reader);
    Object.freeze(this);
  }

  /** One turn, for a score. */
  static solo(): Format {
    return Format.read("solo");
  }

  /**
   * Whole turns in seat order, each from a full box; the lowest total wins. Up to 50 rounds (5 by default) and 8
   * players (2). With `shutWins`, the default, whoever shuts the box wins alone and at once.
   */
  static rounds(count?: number, options: RoundsOptions = {}): Format {
    return Format.read({ ...check.options(options, ROUNDS_OPTIONS), kind: "rounds", count });
  }

  /** Two to eight players (2 by default) with a box each; the dice pass after every roll, and the lowest score wins. */
  static duel(options: DuelOptions = {}): Format {
    return Format.read({ ...check.options(options, DUEL_OPTIONS), kind: "duel" });
  }

  /** Reads a format from JSON, as `toJson` or `JSON.stringify` writes it. */
  static fromJson(text: string | FormatData): Format {
    const json = inSnakeCase(check.json(text, InvalidFormatError), keysOf(FORMAT_TABLE));
    return Format.unpack(engine().formatFromJson(json));
  }

  /** @internal */
  static read(format: unknown): Format {
    if (format instanceof Format) return format;
    if (typeof format === "string") return Format.unpack(engine().formatNamed(format));
    if (!check.isPlain(format)) throw check.wrongType("format", "a Format, its fields or the name of one", format);
    const given = inCamelCase(format, ["kind", ...keysOf(FORMAT_TABLE)]);
    const usual = Format.read(check.text(given.kind, "the kind of format"));
    const options = changeOptions(FORMAT_TABLE, usual.#packed.subarray(1), given);
    return Format.unpack(engine().formatNew(wire([FORMATS.indexOf(usual.kind), ...options])));
  }

  /** @internal */
  static unpack(packed: Float64Array): Format {
    return known.get(packed, (own) => new Format(own));
  }

  /** @internal */
  get packed(): Float64Array {
    return this.#packed;
  }

  equals(other: Format): boolean {
    return other instanceof Format && same(this.#packed, other.#packed);
  }

  /** The format as JSON, in the form that every language reads. */
  toJson(): string {
    return engine().formatToJson(this.#packed);
  }

  /** The format in words. */
  toString(): string {
    return engine().formatDescribe(this.#packed);
  }
}
