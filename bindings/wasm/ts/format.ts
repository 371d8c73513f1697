import * as check from "./check.js";
import { engine } from "./engine.js";
import { FORMATS, type FormatKind } from "./names.js";
import { Reader, same, wire } from "./wire.js";

/** The fields of a format, which is how it arrives from a worker. What is left out has the default of its kind. */
export interface FormatOptions {
  readonly kind: FormatKind;
  readonly count?: number | undefined;
  readonly players?: number | undefined;
  readonly shutWins?: boolean | undefined;
}

/** A format, its fields, or the name of one for its defaults. */
export type FormatLike = Format | FormatKind | FormatOptions;

/** There are some hundreds of formats in all. */
const known = new Map<number, Format>();

/** How turns make up a game; immutable, and equal formats are one object. */
export class Format {
  readonly #packed: Float64Array;
  readonly kind: FormatKind;
  /** How many turns each player has. */
  readonly count: number;
  readonly players: number;
  /** Whether shutting the box wins at once. */
  readonly shutWins: boolean;

  private constructor(packed: Float64Array) {
    const reader = new Reader((this.#packed = packed));
    this.kind = reader.name(FORMATS);
    this.count = reader.number();
    this.players = reader.number();
    this.shutWins = reader.flag();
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
  static rounds(
    count?: number,
    options: { readonly players?: number | undefined; readonly shutWins?: boolean | undefined } = {},
  ): Format {
    return Format.read({ ...check.options(options, ["players", "shutWins"]), kind: "rounds", count });
  }

  /** Two players with a box each; the dice pass after every roll, and the lower score wins. */
  static duel(): Format {
    return Format.read("duel");
  }

  /** @internal */
  static read(format: unknown): Format {
    if (format instanceof Format) return format;
    if (typeof format === "string") return Format.unpack(engine().formatNamed(format));
    if (!check.isPlain(format)) throw check.wrongType("format", "a Format, its fields or the name of one", format);
    const given = check.options(format as FormatOptions, ["kind", "count", "players", "shutWins"]);
    const usual = Format.read(check.text(given.kind, "the kind of format"));
    const { count = usual.count, players = usual.players, shutWins = usual.shutWins } = given;
    const numbers = [check.int(count, "count"), check.int(players, "players"), check.flag(shutWins, "shutWins")];
    return Format.unpack(engine().formatNew(wire([FORMATS.indexOf(usual.kind), ...numbers])));
  }

  /** @internal */
  static unpack(packed: Float64Array): Format {
    const key = packed.reduce((digits, number) => digits * 256 + number, 0);
    const format = known.get(key) ?? new Format(packed.slice());
    known.set(key, format);
    return format;
  }

  /** @internal */
  get packed(): Float64Array {
    return this.#packed;
  }

  equals(other: Format): boolean {
    return other instanceof Format && same(this.#packed, other.#packed);
  }

  /** The format in words. */
  toString(): string {
    return engine().formatDescribe(this.#packed);
  }
}
