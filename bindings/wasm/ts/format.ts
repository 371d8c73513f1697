import * as check from "./check.js";
import { engine } from "./engine.js";
import { FORMATS, type FormatKind } from "./names.js";
import { Reader, same, wire } from "./wire.js";

/** A format, or the name of one for its defaults. */
export type FormatLike = Format | FormatKind;

/** How turns make up a game; immutable. */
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
    const usual = Format.read("rounds");
    const { players = usual.players, shutWins = usual.shutWins } = check.options(options, ["players", "shutWins"]);
    const numbers = [
      check.int(count ?? usual.count, "count"),
      check.int(players, "players"),
      check.flag(shutWins, "shutWins"),
    ];
    return new Format(engine().formatNew(wire([FORMATS.indexOf(usual.kind), ...numbers])));
  }

  /** Two players with a box each; the dice pass after every roll, and the lower score wins. */
  static duel(): Format {
    return Format.read("duel");
  }

  /** @internal */
  static read(format: unknown): Format {
    if (format instanceof Format) return format;
    if (typeof format !== "string") throw check.wrongType("format", "a Format or the name of one", format);
    return new Format(engine().formatNamed(format));
  }

  /** @internal */
  static unpack(packed: Float64Array): Format {
    return new Format(packed);
  }

  /** @internal */
  get packed(): Float64Array {
    return this.#packed;
  }

  equals(other: Format): boolean {
    return other instanceof Format && same(this.#packed, other.#packed);
  }
}
