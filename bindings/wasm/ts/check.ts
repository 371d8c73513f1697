/** Checks of a caller's arguments. A wrong type is a `TypeError`; the core judges the values. */

import { InvalidArgumentError } from "./errors.js";

/** No list in the interface is this long, so an endless iterator is cut off here and then refused for its content. */
const MOST_ITEMS = 1000;

/** A value as an error names it. An instance goes by its class, which shows arguments that were mixed up. */
function shown(value: unknown): string {
  if (typeof value === "number" || value === null) return String(value);
  if (Array.isArray(value)) return "an array";
  if (typeof value !== "object") return typeof value;
  const maker: unknown = value.constructor;
  return !isPlain(value) && typeof maker === "function" && maker.name ? maker.name : "object";
}

export function wrongType(what: string, expected: string, found: unknown): TypeError {
  return new TypeError(`${what} must be ${expected}, not ${shown(found)}`);
}

export function int(value: unknown, what: string): number {
  if (Number.isSafeInteger(value)) return value as number;
  throw wrongType(what, Number.isInteger(value) ? "a safe integer" : "an integer", value);
}

export function float(value: unknown, what: string): number {
  if (typeof value !== "number") throw wrongType(what, "a number", value);
  return value;
}

export function unsigned(value: unknown, what: string): bigint {
  if (typeof value !== "bigint" && !Number.isInteger(value)) throw wrongType(what, "an integer", value);
  const whole = BigInt(value as bigint | number);
  if (BigInt.asUintN(64, whole) !== whole || (typeof value === "number" && !Number.isSafeInteger(value))) {
    throw new InvalidArgumentError(`${what} cannot be ${whole}; give a safe integer from 0, or a bigint below 2^64`);
  }
  return whole;
}

/** The given seed, or a fresh one that is a safe integer. */
export function seed(value: unknown): bigint {
  if (typeof value === "string") {
    // 2^64 has 20 digits. `BigInt` alone would also take "", " 1" and "0x1".
    if (/^\d{1,20}$/.test(value)) return unsigned(BigInt(value), "the seed");
    throw new InvalidArgumentError("a seed that is a string must be the digits of a whole number below 2^64");
  }
  if (value !== undefined && value !== null) return unsigned(value, "the seed");
  return new DataView(crypto.getRandomValues(new Uint8Array(8)).buffer).getBigUint64(0) >> 11n;
}

export function flag(value: unknown, what: string): boolean {
  if (typeof value !== "boolean") throw wrongType(what, "true or false", value);
  return value;
}

/** JSON text, or the data that it stands for, as text. */
export function json(value: unknown, Refusal: new (message: string) => Error = InvalidArgumentError): string {
  if (!isPlain(value)) return text(value, "the JSON", Refusal);
  // JSON would leave these out or write them as `null` and `{}`, which all stand for defaults.
  return JSON.stringify(value, (key, field: unknown) => {
    if (typeof field === "number" && !Number.isFinite(field)) throw new Refusal(`field ${key} cannot be ${field}`);
    if (isIterable(field) && !Array.isArray(field)) throw new Refusal(`field ${key} cannot be a ${kindOf(field)}`);
    if (["bigint", "function", "symbol"].includes(typeof field))
      throw new Refusal(`field ${key} cannot be a ${typeof field}`);
    return field;
  });
}

export function text(
  value: unknown,
  what: string,
  Refusal: new (message: string) => Error = InvalidArgumentError,
): string {
  if (typeof value !== "string") throw wrongType(what, "a string", value);
  // A lone surrogate would change on its way into the module.
  if (/\p{Surrogate}/u.test(value)) throw new Refusal(`${what} is not valid Unicode`);
  return value;
}

export function callable<T>(value: T, what: string): T {
  if (typeof value !== "function") throw wrongType(what, "a function", value);
  return value;
}

/** Unlike `instanceof`, this holds across realms. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function isMap(value: unknown): value is Map<unknown, unknown> {
  return kindOf(value) === "Map";
}

export function isIterable(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

/** Whether `value` is an object literal or a structured clone, and so no instance of a class. */
export function isPlain(value: unknown): value is object {
  const prototype: unknown = typeof value === "object" && value !== null && Object.getPrototypeOf(value);
  // Not compared with `Object.prototype`, since each realm has its own.
  return prototype === null || (prototype !== false && Object.getPrototypeOf(prototype) === null);
}

/** Each item as `read` gives it. */
export function list<T>(value: unknown, what: string, read: (item: unknown) => T): T[] {
  if (!isIterable(value)) throw wrongType(what, "an array or another iterable", value);
  const items: T[] = [];
  for (const item of value) if (items.push(read(item)) === MOST_ITEMS) break;
  return items;
}

export function ints(value: unknown, what: string): number[] {
  return list(value, what, (item) => int(item, `each of ${what}`));
}

export function tiles(value: unknown): Float64Array {
  return new Float64Array(ints(value, "tiles"));
}

export function faces(value: unknown): Float64Array {
  return new Float64Array(ints(value, "faces"));
}

export function roll(value: unknown): [total: number | undefined, faces: Float64Array] {
  return isIterable(value) ? [undefined, faces(value)] : [int(value, "the roll"), faces([])];
}

/** Whether `value` is a choice of a hint or of an explanation. In a mistake or a review, `best` is another action. */
function isChoice(value: unknown): value is { action: unknown } {
  return isPlain(value) && "action" in value && "best" in value && typeof value.best === "boolean";
}

/** The JSON of an action. An object is data, and so the core refuses a field that is unknown or out of place. */
export function action(given: unknown): string {
  const value = isChoice(given) ? given.action : given;
  if (typeof value === "number") return JSON.stringify({ kind: "roll", dice: int(value, "the number of dice") });
  if (isIterable(value)) return JSON.stringify({ kind: "shut", tiles: ints(value, "tiles") });
  if (isPlain(value)) return json(value);
  throw wrongType("an action", "an action, a choice of a hint, a number of dice or an array of tiles", value);
}

/** The JSON of an action that shuts tiles, from the arguments of a `shut`. */
export function move(given: readonly unknown[]): string {
  const [first] = given;
  if (!isPlain(first) || given.length > 1)
    return action(ints(given.length > 1 || typeof first === "number" ? given : first, "tiles"));
  const json = action(first);
  if ((JSON.parse(json) as { kind?: unknown }).kind === "roll")
    throw new InvalidArgumentError("this action is to roll, and shut takes tiles; apply takes either");
  return json;
}

export function optional<T>(value: unknown, read: (value: unknown) => T): T | undefined {
  return value === undefined || value === null ? undefined : read(value);
}

/** Refuses an options object with a misspelt key, which would otherwise be ignored. */
export function options<T extends object>(value: T, known: readonly (keyof T & string)[]): T {
  const given: unknown = value;
  if (typeof given !== "object" || given === null || isIterable(given)) throw wrongType("options", "an object", given);
  const stray = Object.keys(value).find((key) => !(known as readonly string[]).includes(key));
  if (stray !== undefined)
    throw new TypeError(`there is no option ${JSON.stringify(stray)}; choose from ${known.join(", ")}`);
  return value;
}
