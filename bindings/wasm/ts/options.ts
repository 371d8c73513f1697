/** The options of rules and formats, as a caller gives them: in camel case or, as data has them, in snake case. */

import * as check from "./check.js";
import { camelCase, snakeCase } from "./data.js";
import { InvalidRulesError } from "./errors.js";
import { FORMS } from "./generated/forms.js";

/** What answers a roll. A number stands for any open tiles that add up to it, and a list for exactly those tiles. */
export type RollAnswers = Iterable<number | Iterable<number>>;

/**
 * The answers of some rolls: by keys such as `"3+5"`, in a `Map` by their faces, or as a function, which is asked once
 * about the rising faces of each roll. A roll that is left out, or has null, keeps the answers of `moves`.
 */
export type Answers =
  | Readonly<Record<string, RollAnswers | null | undefined>>
  | Iterable<readonly [Iterable<number> | string, RollAnswers | null | undefined]>
  | ((faces: [number, ...number[]]) => RollAnswers | null | undefined);

/** What some tiles cost in place of their numbers. */
export type Points = Readonly<Record<number, number>> | Iterable<readonly [number, number]>;

/** The options that take nothing but a list of numbers. */
const LISTS = ["handicap", "losing_totals", "one_die_after"];

/** A table as data, from an object, a `Map` or pairs. An entry for which `read` gives nothing is left out. */
function tableAsData(table: unknown, name: string, read: (value: unknown, key: string) => unknown): object {
  const pairs = check.isPlain(table) && !check.isIterable(table) ? Object.entries(table) : table;
  if (!check.isIterable(pairs)) throw check.wrongType(name, "an object or a Map", table);
  const entries = new Map<string, unknown>();
  check.list(pairs, name, (pair) => {
    if (!Array.isArray(pair) || pair.length !== 2) throw check.wrongType(`each of ${name}`, "a key and a value", pair);
    const [given, value] = pair as unknown[];
    const key =
      typeof given === "string"
        ? given
        : check.ints(check.isIterable(given) ? given : [given], `the keys of ${name}`).join("+");
    if (entries.has(key)) throw new InvalidRulesError(`${name}: ${key} is listed twice`);
    entries.set(key, read(value, key));
  });
  return Object.fromEntries(entries);
}

function answersAsData(answers: unknown, roll: string): unknown {
  // A function that expects two faces fails first on a single die, and its author may not have thought of one.
  const what = `the answers of ${/^\d+$/.test(roll) ? `the single die ${roll}` : roll}`;
  const read = (it: unknown): unknown =>
    check.isIterable(it) ? check.ints(it, what) : check.int(it, `each of ${what}`);
  return check.optional(answers, (all) => check.list(all, what, read));
}

function optionAsData(value: unknown, name: string): unknown {
  if (value === null || value === undefined) return value;
  if (LISTS.includes(snakeCase(name))) return check.ints(value, name);
  if (name === "answers") return tableAsData(value, name, answersAsData);
  if (name === "points") return tableAsData(value, name, (it, tile) => check.int(it, `the points of ${tile}`));
  if (typeof value === "boolean") return value;
  if (typeof value === "string") return check.text(value, name);
  return check.isIterable(value) ? check.ints(value, name) : check.int(value, name);
}

/** @internal The options as JSON with the core's names. The core has yet to judge their types and values. */
export function optionsJson(form: "Rules" | "Format", given: object): string {
  const isData = (name: string): boolean => name.includes("_") && Object.hasOwn(FORMS[form], name);
  const spelt = check.isPlain(given) ? Object.keys(given).filter(isData) : [];
  const twice = spelt.find((name) => camelCase(name) in given);
  if (twice) throw new TypeError(`give ${camelCase(twice)} or ${twice}, not both`);
  check.options(given as Record<string, unknown>, [...Object.keys(FORMS[form]).map(camelCase), ...spelt]);
  const entries = Object.entries(given).map(([name, value]) => [snakeCase(name), optionAsData(value, name)]);
  return JSON.stringify(Object.fromEntries(entries));
}
