/** Makes results from their data, by the core's schema. Each call says which form it expects. */

import { camelCase, frozen, withData } from "./data.js";
import { FORMS } from "./generated/forms.js";

type Form = keyof typeof FORMS;

/** How the data of a field becomes its value, for each kind of field that is more than data in camel case. */
const revivers = new Map<string, (data: never) => unknown>([
  ["seed", BigInt],
  ["byScore", mapOfScores],
]);

function mapOfScores(data: Record<string, number>): Map<number, number> {
  const scores = new Map(Object.entries(data).map(([score, figure]) => [Number(score), figure]));
  return withData(scores, () => frozen(data));
}

/** @internal Lets results hold objects of a class, which is defined in a module that depends on this one. */
export function reviveWith(kind: string, revive: (data: never) => unknown): void {
  revivers.set(kind, revive);
}

function revive(kind: string, data: unknown): unknown {
  if (data === null) return kind === "figure" ? NaN : null;
  if (Array.isArray(data)) return Object.freeze(data.map((item) => revive(kind, item)));
  const reviver = revivers.get(kind);
  if (reviver) return reviver(data as never);
  return kind in FORMS ? resultOf(kind as Form, data as object) : frozen(data);
}

/** @internal The values of the fields that `data` has, under their names in camel case. */
export function fieldsOf(form: Form, data: object, leftOut: readonly string[] = []): Record<string, unknown> {
  const [kinds, fields]: [Record<string, string>, Record<string, unknown>] = [FORMS[form], {}];
  for (const name of Object.keys(data)) {
    if (!leftOut.includes(name)) fields[camelCase(name)] = revive(kinds[name] ?? "plain", Reflect.get(data, name));
  }
  return fields;
}

/** @internal A frozen result. It has the fields of `more` too, in place of any with the same name. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- The type is that of the form.
export function resultOf<T>(form: Form, data: object, more?: object): T {
  const result = fieldsOf(form, data, more && Object.keys(more));
  if (more) Object.defineProperties(result, Object.getOwnPropertyDescriptors(more));
  return Object.freeze(withData(result, () => frozen(data))) as T;
}

/** @internal */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- The type is that of the form.
export function readResult<T>(form: Form, json: string): T {
  return resultOf(form, JSON.parse(json) as object);
}
