/** Values and results as plain data. Each has a `toJSON` that gives its one form, as the core wrote it. */

import { isMap, isPlain, wrongType } from "./check.js";

/** The type of what `toData` gives for a `T`. */
export type Data<T> = T extends { toJSON(): infer Form }
  ? Form
  : T extends readonly (infer Item)[]
    ? Data<Item>[]
    : T extends bigint
      ? string
      : T extends Float64Array
        ? number[]
        : T extends ReadonlyMap<number, infer Figure>
          ? Record<string, Figure>
          : T;

/** @internal */
export const camelCase = (name: string): string =>
  name.includes("_") ? name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()) : name;

/** @internal */
export const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** @internal Freezes data, and all that it holds. */
export function frozen<T>(data: T): T {
  // The language cannot freeze a typed array.
  if (typeof data === "object" && data !== null && !Object.isFrozen(data) && !ArrayBuffer.isView(data)) {
    Object.values(data).forEach(frozen);
    Object.freeze(data);
  }
  return data;
}

/** @internal Lets `JSON.stringify` write `value` as its data. The method is not listed among its fields. */
export function withData<T extends object, Form>(value: T, toJSON: () => Form): T & { toJSON(): Form } {
  return Object.defineProperty(value, "toJSON", { value: toJSON }) as T & { toJSON(): Form };
}

/** @internal A number for each box. */
export function tableOfBoxes(boxCount: number): Float64Array {
  const table = new Float64Array(boxCount);
  return withData(table, () => Array.from(table));
}

const hasData = (value: unknown): value is { toJSON(): unknown } => "toJSON" in Object(value);

/** @internal The data of a value, which may have arrived from a worker as its bare fields. */
export function dataOfPosted(value: unknown): unknown {
  if (hasData(value)) return value.toJSON();
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value)) return value.map(dataOfPosted);
  if (isMap(value)) return Object.fromEntries(value as Map<number, unknown>);
  if (!isPlain(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [snakeCase(name), dataOfPosted(field)]));
}

function writable(value: unknown): unknown {
  if (value === null || ["string", "number", "boolean"].includes(typeof value) || hasData(value)) return value;
  if (typeof value === "bigint") return String(value);
  if (Array.isArray(value)) return value.map(writable);
  const expected = "a value, result or error of this library (not a copy of its fields), or an array of them";
  throw wrongType("the argument of toData", expected, value);
}

/**
 * A value, result or error, or an array of them, as the plain data that is the same in every language and that
 * `JSON.stringify` writes. That of a game is its save, with the seed; that of a position has none.
 */
export function toData<T>(value: T): Data<T> {
  return JSON.parse(JSON.stringify(writable(value))) as Data<T>;
}
