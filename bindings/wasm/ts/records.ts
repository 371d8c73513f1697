import * as check from "./check.js";
import { engine } from "./engine.js";
import { InvalidSaveError } from "./errors.js";
import { Format, type FormatLike } from "./format.js";
import { Game } from "./game.js";
import { FORMATS } from "./names.js";
import { ownFields } from "./own-fields.js";
import type { TurnRecord } from "./results.js";
import { Rules, type RulesLike } from "./rules.js";
import { Reader } from "./wire.js";

/**
 * One player's best turn for each set of rules and kind of format. Merging is order-free and repeatable, so devices
 * can sync by exchanging all they have. There is nothing to free.
 */
export class Records implements Iterable<TurnRecord> {
  static readonly #expose = ownFields(Records.prototype, ["all"]);
  #json = engine().recordsMerge();

  constructor() {
    Records.#expose(this);
  }

  static fromJson(text: string): Records {
    const records = new Records();
    records.#json = engine().recordsMerge(check.text(text, "the JSON", InvalidSaveError));
    return records;
  }

  /** Every record. */
  get all(): TurnRecord[] {
    return [...this];
  }

  /** How many records there are. */
  get size(): number {
    return [...this].length;
  }

  /** Takes in the turns that `seat` (0 by default) has finished, and tells whether one is a first or lower score. */
  add(game: Game, options: { readonly seat?: number | undefined } = {}): boolean {
    const { seat = 0 } = check.options(options, ["seat"]);
    const added = engine().recordsAdd(this.#json, Game.read(game).packed, game.steps, check.int(seat, "the seat"));
    const improved = added.startsWith("+");
    this.#json = improved ? added.slice(1) : added;
    return improved;
  }

  /** The record for these rules in this kind of format. */
  best(rules?: RulesLike, format: FormatLike = "solo"): TurnRecord | null {
    const [wanted, { kind }] = [Rules.read(rules), Format.read(format)];
    return [...this].find((record) => record.format === kind && record.rules.equals(wanted)) ?? null;
  }

  /** Keeps the better of each pair of records. */
  merge(other: Records): void {
    if (!(other instanceof Records)) throw check.wrongType("the other set", "a Records", other);
    this.#json = engine().recordsMerge(this.#json, other.#json);
  }

  copy(): Records {
    const copy = new Records();
    copy.#json = this.#json;
    return copy;
  }

  equals(other: Records): boolean {
    return other instanceof Records && this.#json === other.#json;
  }

  /** The records as versioned JSON. Equal sets give equal text. */
  toJson(): string {
    return this.#json;
  }

  /** Makes `JSON.stringify` write what `fromJson` reads. */
  toJSON(): unknown {
    return JSON.parse(this.toJson());
  }

  [Symbol.iterator](): IterableIterator<TurnRecord> {
    const reader = new Reader(engine().recordsAll(this.#json));
    return reader
      .list(() => ({
        rules: Rules.unpack(reader.packed()),
        format: reader.name(FORMATS),
        score: reader.number(),
        open: reader.tiles(),
      }))
      .values();
  }
}
