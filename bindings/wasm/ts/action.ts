import * as check from "./check.js";
import { engine } from "./engine.js";
import type { Tiles } from "./results.js";
import { Reader, wire } from "./wire.js";

/** A decision. Equal actions from the library are one object, and `String` gives them in words: "shut 3+5". */
export type Action =
  { readonly kind: "roll"; readonly dice: number } | { readonly kind: "shut"; readonly tiles: Tiles };

/** @internal */
export function actionOf(action: unknown): Action {
  return new Reader(engine().actionNew(wire(check.action(action)))).action();
}

/** The library's own object for an action, as `===` and the keys of a policy need it. */
export const Action = Object.freeze({
  roll: (dice: number): Action => actionOf({ kind: "roll", dice }),
  shut: (tiles: Iterable<number>): Action => actionOf({ kind: "shut", tiles }),
  /** Reads an action from JSON, and refuses a field that is unknown or out of place. */
  fromJson: (text: string | Action): Action => new Reader(engine().actionFromJson(check.json(text))).action(),
});
