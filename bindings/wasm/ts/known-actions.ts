/** Equal actions are one object, so that `===`, `includes` and the keys of a policy's `Map` work. */

import type { Action } from "./action.js";
import * as check from "./check.js";
import { engine } from "./engine.js";
import type { Tiles } from "./results.js";

// Play adds a few hundred at most, since the tiles of a legal action add up to 24 or less.
const known = new Map<number, Action>();

function describe(this: Action): string {
  return engine().actionDescribe(Float64Array.from(check.action(this)));
}

/** @internal The action that rolls `dice` dice or, if that is 0, shuts `tiles`. */
export function actionOf(dice: number, tiles: Tiles = []): Action {
  const key = dice > 0 ? -dice : tiles.reduce((bits, tile) => bits | (1 << tile), 0);
  let action = known.get(key);
  if (!action) {
    action = dice > 0 ? { kind: "roll", dice } : { kind: "shut", tiles };
    // Not enumerable, so that the action stays plain data.
    known.set(key, Object.freeze(Object.defineProperty(action, "toString", { value: describe })));
  }
  return action;
}
