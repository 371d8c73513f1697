/** The options of rules and formats, as a caller gives them: in camel case or, as data has them, in snake case. */

import * as check from "./check.js";
import { camelCase, snakeCase } from "./data.js";
import { FORMS } from "./generated/forms.js";

function optionAsData(value: unknown, name: string): unknown {
  if (value === null || value === undefined || typeof value === "boolean") return value;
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
