/** Equal actions are one object, so that `===`, `includes` and the keys of a policy's `Map` work. */

import type { Action, Tiles } from "./results.js";

// Only legal actions come from the module, and their tiles add up to at most 24, so this stays small.
const known = new Map<number, Action>();

/** @internal The action that rolls `dice` dice or, if that is 0, shuts `tiles`. */
export function actionOf(dice: number, tiles: Tiles = []): Action {
  const key = dice > 0 ? -dice : tiles.reduce((bits, tile) => bits | (1 << tile), 0);
  let action = known.get(key);
  if (!action) {
    action = dice > 0 ? { kind: "roll", dice } : { kind: "shut", tiles };
    known.set(key, Object.freeze(action));
  }
  return action;
}
