import * as check from "./check.js";
import { engine } from "./engine.js";
import { InvalidSaveError } from "./errors.js";
import { Format, type FormatLike } from "./format.js";
import { Game } from "./game.js";
import type { RecordData, RecordsData, RulesData } from "./generated/data.js";
import type { TurnRecord } from "./generated/fields.js";
import type { FormatKind } from "./names.js";
import { inspectAsFields, listGetters } from "./own-fields.js";
import { resultOf } from "./results.js";
import { Rules, type RulesLike } from "./rules.js";

/** Equal rules have the same tiles, so the core can weigh a game against the few records of its group. */
const groupOf = (rules: Rules | RulesData, format: FormatKind): string => `${format} ${String(rules.tiles)}`;

/** A set for the core, which takes its records in any order. */
function setOf(records: readonly RecordData[]): string {
  return JSON.stringify({ ...(JSON.parse(engine().records_merge()) as RecordsData), records });
}

/**
 * One player's best turn for each set of rules and kind of format. Merging is order-free and repeatable, so devices
 * can sync by exchanging all they have. There is nothing to free.
 */
export class Records implements Iterable<TurnRecord> {
  #groups = new Map<string, readonly RecordData[]>();
  #size = 0;
  /** The whole set is written and listed when that is first asked for after a change. */
  #whole: { json?: string; all?: readonly TurnRecord[] } = {};

  constructor() {
    listGetters<Records>(this, Records.prototype, ["all"]);
  }

  static fromJson(text: string | RecordsData): Records {
    const records = new Records();
    records.#become(engine().records_merge(check.json(text, InvalidSaveError)));
    return records;
  }

  /** Every record. It is one frozen array until the records change. */
  get all(): readonly TurnRecord[] {
    return (this.#whole.all ??= Object.freeze(this.toJSON().records.map((it) => resultOf<TurnRecord>("Record", it))));
  }

  /** How many records there are. */
  get size(): number {
    return this.#size;
  }

  /** Takes in the turns that `seat` (0 by default) has finished, and tells whether one is a first or lower score. */
  add(game: Game, options: { readonly seat?: number | undefined } = {}): boolean {
    const { seat = 0 } = check.options(options, ["seat"]);
    const { rules, format } = Game.read(game);
    // It takes the whole set for the core to refuse one record too many.
    const mayOverflow = this.#size >= engine().records_most() && !this.best(rules, format);
    const before = mayOverflow ? this.toJson() : this.#groupJson(rules, format.kind);
    const added = engine().records_add(before, game.toJson(), check.int(seat, "the seat"));
    const [improved, after] = JSON.parse(added) as [boolean, RecordsData];
    if (JSON.stringify(after) !== before) this.#takeIn(after);
    return improved;
  }

  /** The record for these rules in this kind of format. */
  best(rules?: RulesLike, format: FormatLike = "solo"): TurnRecord | null {
    const [wanted, { kind }] = [Rules.read(rules), Format.read(format)];
    const json = engine().records_best(this.#groupJson(wanted, kind), wanted.toJson(), kind);
    const record = JSON.parse(json) as RecordData | null;
    return record && resultOf<TurnRecord>("Record", record);
  }

  /** Keeps the better of each pair of records. */
  merge(other: Records): void {
    if (!(other instanceof Records)) throw check.wrongType("the other set", "a Records", other);
    this.#become(engine().records_merge(this.toJson(), other.toJson()));
  }

  copy(): Records {
    const copy = new Records();
    [copy.#groups, copy.#size, copy.#whole] = [new Map(this.#groups), this.#size, this.#whole];
    return copy;
  }

  equals(other: Records): boolean {
    return other instanceof Records && this.toJson() === other.toJson();
  }

  /** The records as versioned JSON. Equal sets give equal text. */
  toJson(): string {
    return (this.#whole.json ??= engine().records_merge(setOf([...this.#groups.values()].flat())));
  }

  /** Makes `JSON.stringify` write what `fromJson` reads. */
  toJSON(): RecordsData {
    return JSON.parse(this.toJson()) as RecordsData;
  }

  [Symbol.iterator](): IterableIterator<TurnRecord> {
    return this.all.values();
  }

  #groupJson(rules: Rules, format: FormatKind): string {
    return setOf(this.#groups.get(groupOf(rules, format)) ?? []);
  }

  /** Takes the groups of a set that the core wrote, each in place of the one that was held. */
  #takeIn({ records }: RecordsData): void {
    const groups = new Map<string, RecordData[]>();
    for (const record of records) {
      const key = groupOf(record.rules, record.format);
      groups.set(key, [...(groups.get(key) ?? []), record]);
    }
    for (const [key, group] of groups) {
      this.#size += group.length - (this.#groups.get(key)?.length ?? 0);
      this.#groups.set(key, group);
    }
    this.#whole = {};
  }

  /** As `#takeIn`, for a set that has every group of this one. */
  #become(json: string): void {
    this.#takeIn(JSON.parse(json) as RecordsData);
    this.#whole = { json };
  }
}

inspectAsFields(Records.prototype);
