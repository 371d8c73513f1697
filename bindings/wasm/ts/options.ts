/** Rules and formats as lists of numbers, by the tables of option-tables.ts. src/options.rs is the other side. */

import * as check from "./check.js";
import { Reader } from "./wire.js";

export type Row = {
  readonly key: string;
  readonly mayBeNull: boolean;
  /** The default of an option that a save leaves out at its default. */
  readonly unlistedAt?: unknown;
} & (
  | { readonly kind: "flag" | "number" | "tiles" }
  | { readonly kind: "numbers"; readonly item: string }
  | { readonly kind: "name"; readonly type: string; readonly names: readonly string[] }
);

export type Table = readonly Row[];

/** The form of a value, which goes in front of it. */
const [NONE, FLAG, NUMBER, NAME, NUMBERS] = [0, 1, 2, 3, 4];

function write(row: Row, value: unknown): number[] {
  if (value === null && row.mayBeNull) return [NONE];
  switch (row.kind) {
    case "flag":
      return [FLAG, check.flag(value, row.key)];
    case "number":
      return [NUMBER, check.int(value, row.key)];
    case "name":
      return [NAME, check.name(value, row.key, row.type)];
    case "numbers":
      return [NUMBERS, ...check.list(value, row.key, (item) => check.int(item, row.item))];
    case "tiles":
      return check.isIterable(value) ? [NUMBERS, ...check.tiles(value)] : [NUMBER, check.int(value, row.key)];
  }
}

function read(row: Row, reader: Reader): unknown {
  const form = reader.number();
  if (form === NONE) return null;
  if (form === NUMBERS) return Object.freeze(reader.numbers());
  if (row.kind === "name") return reader.name(row.names);
  return form === FLAG ? reader.flag() : reader.number();
}

export function keysOf(table: Table): string[] {
  return table.map((row) => row.key);
}

/** The only list that is ever unlisted is the empty one. */
function isSame(value: unknown, unlisted: unknown): boolean {
  return Array.isArray(value) && Array.isArray(unlisted) ? value.length === 0 : value === unlisted;
}

/** Gives `owner` a field for each option. Only those that a save would have are enumerable, and so copied or posted. */
export function defineOptions(owner: object, table: Table, reader: Reader): void {
  for (const row of table) {
    const value = read(row, reader);
    const enumerable = !isSame(value, row.unlistedAt);
    Object.defineProperty(owner, row.key, { value, enumerable });
  }
}

/** These numbers with some options changed. The core has yet to judge them. */
export function changeOptions(table: Table, numbers: Float64Array, changes: object): number[] {
  const reader = new Reader(numbers);
  return table.flatMap((row) => {
    const usual = read(row, reader);
    const given: unknown = Reflect.get(changes, row.key);
    return write(row, given === undefined ? usual : given);
  });
}
