/** Equal actions are one object, so that `===`, `includes` and the keys of a policy's `Map` work. */

import type { Action } from "./action.js";
import * as check from "./check.js";
import { engine } from "./engine.js";
import { Interned } from "./interned.js";
import type { Tiles } from "./results.js";

// Play needs a few thousand at most, but untrusted input can name millions. The rest are kept only while in use.
const MOST_KNOWN = 8192;
const known = new Map<number, Action>();
const others = new Interned<Action>();

function describe(this: Action): string {
  return engine().actionDescribe(Float64Array.from(check.action(this)));
}

function make(dice: number, tiles: Tiles): Action {
  const action: Action = dice > 0 ? { kind: "roll", dice } : { kind: "shut", tiles };
  // Not enumerable, so that the action stays plain data.
  return Object.freeze(Object.defineProperty(action, "toString", { value: describe }));
}

/** @internal The action that rolls `dice` dice or, if that is 0, shuts `tiles`. */
export function actionOf(dice: number, tiles: Tiles = []): Action {
  const key = dice > 0 ? -dice : tiles.reduce((bits, tile) => bits | (1 << tile), 0);
  let action = known.get(key);
  if (action) return action;
  if (known.size === MOST_KNOWN) return others.get(Float64Array.of(key), () => make(dice, tiles));
  known.set(key, (action = make(dice, tiles)));
  return action;
}
