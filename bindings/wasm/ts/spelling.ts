/** Fields are in camel case, and data is in snake case. Either spelling is taken. */

import * as check from "./check.js";

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** @internal */
export const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** @internal The options in `given`, under their names in `known`. Any other is refused. */
export function inCamelCase(given: object, known: readonly string[]): Record<string, unknown> {
  const unknown = (key: string): boolean => !known.includes(key);
  if (!check.isPlain(given) || !Object.keys(given).some(unknown)) return check.options(given as never, known);
  const spelt = Object.entries(given).map(([key, value]: [string, unknown]) => {
    const name = known.find((name) => snakeCase(name) === key) ?? key;
    if (name !== key && name in given) throw new TypeError(`give ${name} or ${key}, not both`);
    return [name, value] as const;
  });
  return check.options(Object.fromEntries(spelt), known);
}

/** @internal JSON with those of its keys that are among `known` in snake case, as the core reads them. */
export function inSnakeCase(json: string, known: readonly string[]): string {
  return json.replace(/"([a-z]+[A-Z]\w*)"(?=\s*:)/g, (key, name: string) =>
    known.includes(name) ? snakeCase(key) : key,
  );
}
