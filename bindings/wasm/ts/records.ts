import * as check from "./check.js";
import type { RecordData, RecordsData } from "./data-types.js";
import { engine } from "./engine.js";
import { InvalidSaveError } from "./errors.js";
import { Format, type FormatLike } from "./format.js";
import { Game } from "./game.js";
import { Kept } from "./kept.js";
import { FORMATS, type FormatKind } from "./names.js";
import { ownFields } from "./own-fields.js";
import type { TurnRecord } from "./results.js";
import { Rules, type RulesLike } from "./rules.js";
import { Reader } from "./wire.js";

/** `rules` is their JSON, which is the same for equal rules. */
const keyOf = (rules: string, format: FormatKind): string => format + rules;

/** A set for the core, which reads any record in any order under any version, and writes them as they belong. */
function setOf(records: Iterable<RecordData>): string {
  return JSON.stringify({ shutthebox: "records", version: 1, records: [...records] } satisfies RecordsData);
}

/**
 * One player's best turn for each set of rules and kind of format. Merging is order-free and repeatable, so devices
 * can sync by exchanging all they have. There is nothing to free.
 */
export class Records implements Iterable<TurnRecord> {
  static readonly #expose = ownFields(Records.prototype, ["all"]);
  /** By key, so that a game is weighed against its own record alone. */
  #byKey = new Map<string, RecordData>();
  /** The whole set is written and listed when that is first asked for after a change. */
  #json: string | undefined = engine().recordsMerge();
  #listed: readonly TurnRecord[] | undefined;
  readonly #kept = new Kept<TurnRecord>();

  constructor() {
    Records.#expose(this);
  }

  static fromJson(text: string | RecordsData): Records {
    const records = new Records();
    records.#become(engine().recordsMerge(check.json(text, InvalidSaveError)));
    return records;
  }

  /** Every record. It is one array until the records change. */
  get all(): TurnRecord[] {
    return this.#kept.get([...this]);
  }

  /** How many records there are. */
  get size(): number {
    return this.#byKey.size;
  }

  /** Takes in the turns that `seat` (0 by default) has finished, and tells whether one is a first or lower score. */
  add(game: Game, options: { readonly seat?: number | undefined } = {}): boolean {
    const { seat = 0 } = check.options(options, ["seat"]);
    const { rules, format, packed, steps } = Game.read(game);
    const held = this.#byKey.get(keyOf(rules.toJson(), format.kind));
    // It takes the whole set for the core to refuse one record too many.
    const mayOverflow = !held && this.size >= engine().recordsMost();
    const before = mayOverflow ? this.toJson() : setOf(held ? [held] : []);
    const added = engine().recordsAdd(before, packed, steps, check.int(seat, "the seat"));
    const improved = added.startsWith("+");
    if (added !== before) this.#takeIn(improved ? added.slice(1) : added);
    return improved;
  }

  /** The record for these rules in this kind of format. */
  best(rules?: RulesLike, format: FormatLike = "solo"): TurnRecord | null {
    const [wanted, { kind }] = [Rules.unpack(Rules.read(rules).packed), Format.read(format)];
    const held = this.#byKey.get(keyOf(wanted.toJson(), kind));
    return held ? { rules: wanted, format: kind, score: held.score, open: Object.freeze(held.open) } : null;
  }

  /** Keeps the better of each pair of records. */
  merge(other: Records): void {
    if (!(other instanceof Records)) throw check.wrongType("the other set", "a Records", other);
    this.#become(engine().recordsMerge(this.toJson(), other.toJson()));
  }

  copy(): Records {
    const copy = new Records();
    [copy.#byKey, copy.#json] = [new Map(this.#byKey), this.#json];
    return copy;
  }

  equals(other: Records): boolean {
    return other instanceof Records && this.toJson() === other.toJson();
  }

  /** The records as versioned JSON. Equal sets give equal text. */
  toJson(): string {
    return (this.#json ??= engine().recordsMerge(setOf(this.#byKey.values())));
  }

  /** Makes `JSON.stringify` write what `fromJson` reads. */
  toJSON(): unknown {
    return JSON.parse(this.toJson());
  }

  [Symbol.iterator](): IterableIterator<TurnRecord> {
    this.#listed ??= new Reader(engine().recordsAll(this.toJson())).list((reader) => ({
      rules: Rules.unpack(reader.packed()),
      format: reader.name(FORMATS),
      score: reader.number(),
      open: reader.tiles(),
    }));
    return this.#listed.map((record) => ({ ...record })).values();
  }

  /** Takes the records of a set that the core wrote, in place of any with the same key. */
  #takeIn(json: string): void {
    const { records } = JSON.parse(json) as RecordsData;
    for (const record of records) this.#byKey.set(keyOf(JSON.stringify(record.rules), record.format), record);
    this.#json = this.#listed = undefined;
  }

  /** As `#takeIn`, for a set that has a record for every key of this one. */
  #become(json: string): void {
    this.#takeIn(json);
    this.#json = json;
  }
}
