/** Lists that stay one object while they hold the same, as the selectors of a store need it. */

import { isPlain } from "./check.js";

function alike(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (Array.isArray(one) && Array.isArray(other))
    return one.length === other.length && one.every((item, at) => alike(item, other[at]));
  return isPlain(one) && isPlain(other) && alike(Object.entries(one), Object.entries(other));
}

/** @internal Callers may sort or change a list that they were given, so it is compared and not frozen. */
export class Kept<T> {
  #latest: T[] = [];

  /** The list that was given out last if it is like `items`, and else a copy of them. */
  get(items: readonly T[]): T[] {
    if (!alike(items, this.#latest)) this.#latest = [...items];
    return this.#latest;
  }
}
