/** The records of this device's owner. Each change starts from what is stored, since another tab may have changed it. */

import { type Game, Records, toData, type TurnRecord } from "shutthebox";

import { lastTurnOf } from "./excerpts";
import { read, RECORDS, Slot, write } from "./storage";

/** As JSON, a record begins with its rules and ends with its open tiles. */
const BEFORE_ENTRY = /(?=\{\s*"rules")/;
const ENTRY = /^\{\s*"rules".*?"open"\s*:\s*\[[^\]]*\]\s*\}/s;

function parse(text: string): Records | undefined {
  try {
    return Records.fromJson(text);
  } catch {
    return undefined;
  }
}

const textOf = (entries: string[]): string =>
  `{"shutthebox":"records","version":${toData(new Records()).version},"records":[${entries.join()}]}`;

/** A damaged text without the entries that cannot be read. The others keep their own wording, and so their length. */
function mended(text: string): string {
  const entries = text.split(BEFORE_ENTRY).flatMap((piece) => ENTRY.exec(piece)?.[0] ?? []);
  return textOf(entries.filter((entry) => parse(textOf([entry]))));
}

/** The records that are still whole in a damaged text. */
export const salvage = (text: string): Records => parse(mended(text)) ?? new Records();

function without(records: Records, { rules, format }: TurnRecord): Records {
  const place = records.all.findIndex((it) => it.format === format && it.rules.equals(rules));
  const data = toData(records);
  return Records.fromJson({ ...data, records: data.records.filter((_, at) => at !== place) });
}

export class RecordBook {
  readonly slot = new Slot(RECORDS);
  records = new Records();
  /** Whether damage has been found in the stored records, and not yet told. */
  foundDamage = false;
  /** The records of turns that were played here and could not be stored. */
  #unstored = new Records();
  #damaged: string | undefined;

  /** Takes in what is stored, and stores what there was no room for, if there is now. */
  refresh(): void {
    const text = read(RECORDS);
    const whole = text === undefined ? new Records() : parse(text);
    if (whole && text !== undefined) this.slot.takeIn(text);
    this.records = whole ?? salvage(text ?? "");
    this.records.merge(this.#unstored);
    if (!whole && text !== this.#damaged) [this.#damaged, this.foundDamage] = [text, true];
    if (!whole || !this.isKept) this.#store(this.records);
  }

  /**
   * Takes in the turn that the owner has just ended, and tells whether it has beaten a record and is stored. Earlier
   * turns are left out, since the owner may have removed the record that one of them set.
   */
  addLastTurn(game: Game, seat: number): boolean {
    this.refresh();
    const [turn, hadOne] = [lastTurnOf(game), this.records.best(game.rules, game.format) !== null];
    if (!this.records.add(turn, { seat })) return false;
    this.#unstored.add(turn, { seat });
    return this.#store(this.records) && hadOne;
  }

  /** Tells whether the merged records are stored. If not, nothing has changed. */
  merge(other: Records): boolean {
    this.refresh();
    return this.#store(this.#with(other));
  }

  /** Whether merging these would change nothing. */
  covers(other: Records): boolean {
    return this.#with(other).equals(this.records);
  }

  /** Tells whether the record is gone. */
  remove(record: TurnRecord): boolean {
    this.refresh();
    return this.#store(without(this.records, record));
  }

  /** Drops the damage from stored records that there was no room to copy. Tells whether the whole ones had room. */
  dropDamage(text: string): boolean {
    return write(RECORDS, mended(text));
  }

  /** Whether a reload would bring back every record. */
  get isKept(): boolean {
    return this.#unstored.size === 0;
  }

  #with(other: Records): Records {
    const merged = this.records.copy();
    merged.merge(other);
    return merged;
  }

  #store(records: Records): boolean {
    if (!this.slot.store(records.toJson())) return false;
    [this.records, this.#unstored] = [records, new Records()];
    return true;
  }
}
