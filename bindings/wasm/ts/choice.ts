/** Lets the choices of a hint print as rows. */

import { engine } from "./engine.js";
import type { Choice } from "./generated/fields.js";
import { resultOf } from "./results.js";

declare module "./generated/fields.js" {
  interface Choice {
    /** A row such as "shut 3+5: 4.2500, loses 0.1250". Node's console shows it too. */
    toString(): string;
  }
  interface Advice {
    /** As for a choice. */
    toString(): string;
  }
}

function row(this: Choice): string {
  return engine().choice_describe(JSON.stringify(this.action), this.value, this.loss, this.best);
}

/** They are not enumerable, so that a choice stays plain data. The console shows all the fields of advice. */
const PRINTERS = {
  Choice: Object.defineProperties(
    {},
    { toString: { value: row }, [Symbol.for("nodejs.util.inspect.custom")]: { value: row } },
  ),
  Advice: Object.defineProperties({}, { toString: { value: row } }),
};

/** @internal The list is the caller's own, to sort or change. */
export function readChoices<T = Choice>(json: string, form: keyof typeof PRINTERS = "Choice"): T[] {
  return (JSON.parse(json) as object[]).map((data) => resultOf(form, data, PRINTERS[form]));
}
