/** The records of this device's owner. Each change starts from what is stored, since another tab may have changed it. */

import { type Game, Records, toData, type TurnRecord } from "shutthebox";

import { read, RECORDS, Slot } from "./storage";

/** A record as JSON: an object that holds one other, its rules. */
const ENTRY = /\{[^{}]*\{[^{}]*\}[^{}]*\}/g;

function parse(text: string): Records | undefined {
  try {
    return Records.fromJson(text);
  } catch {
    return undefined;
  }
}

const entriesOf = (text: string): string[] => text.slice(text.indexOf("[")).match(ENTRY) ?? [];
const fromEntries = (entries: string[]): Records | undefined =>
  parse(`{"shutthebox":"records","version":${toData(new Records()).version},"records":[${entries.join()}]}`);

/** The records that are still whole in a damaged text. */
export function salvage(text: string): Records {
  return fromEntries(entriesOf(text).filter((entry) => fromEntries([entry]))) ?? new Records();
}

function without(records: Records, { rules, format }: TurnRecord): Records {
  const place = records.all.findIndex((it) => it.format === format && it.rules.equals(rules));
  return fromEntries(entriesOf(records.toJson()).filter((_, at) => at !== place)) ?? records;
}

export class RecordBook {
  readonly slot = new Slot(RECORDS);
  records = new Records();
  /** Whether damage has been found in the stored records, and not yet told. */
  foundDamage = false;
  /** The records of turns that were played here and could not be stored. */
  #unstored = new Records();
  #damaged: string | undefined;

  /** Takes in what is stored. */
  refresh(): void {
    const text = read(RECORDS);
    const whole = text === undefined ? new Records() : parse(text);
    if (whole && text !== undefined) this.slot.takeIn(text);
    this.records = whole ?? salvage(text ?? "");
    this.records.merge(this.#unstored);
    if (whole || text === this.#damaged) return;
    [this.#damaged, this.foundDamage] = [text, true];
    this.#store(this.records);
  }

  /** Takes in the owner's turns, and tells whether one has beaten a record and is stored. */
  add(game: Game, seat: number): boolean {
    this.refresh();
    const hadOne = this.records.best(game.rules, game.format) !== null;
    if (!this.records.add(game, { seat })) return false;
    this.#unstored.add(game, { seat });
    return this.#store(this.records) && hadOne;
  }

  /** Tells whether the merged records are stored. If not, nothing has changed. */
  merge(other: Records): boolean {
    this.refresh();
    const merged = this.records.copy();
    merged.merge(other);
    return this.#store(merged);
  }

  /** Tells whether the record is gone. */
  remove(record: TurnRecord): boolean {
    this.refresh();
    return this.#store(without(this.records, record));
  }

  /** Whether a reload would bring back every record. */
  get isKept(): boolean {
    return this.#unstored.size === 0;
  }

  #store(records: Records): boolean {
    if (!this.slot.store(records.toJson())) return false;
    [this.records, this.#unstored] = [records, new Records()];
    return true;
  }
}
