/** What the module calls: errors, and a caller's functions by number. Nothing here may throw into the module. */

import type { RefusalData } from "./data-types.js";
import { errorOf, TooLargeError } from "./errors.js";

type Callback = (argument: Float64Array) => readonly number[];

const callbacks = new Map<number, Callback>();
let lastNumber = 0;
/** Endless recursion has to stop here: overflowing the module's own stack would leave it unusable. */
const MOST_NESTED = 16;
let nested = 0;
/** What a callback threw, until the module has unwound and fails with it. */
let thrown: { readonly error: unknown } | undefined;

export function failure(json: string): unknown {
  const caught = thrown;
  thrown = undefined;
  return caught ? caught.error : errorOf(JSON.parse(json) as RefusalData);
}

export function callBack(number: number, argument: Float64Array): Float64Array | undefined {
  try {
    if (++nested > MOST_NESTED) {
      throw new TooLargeError(`callbacks are nested more than ${MOST_NESTED} deep; does a strategy call itself?`);
    }
    // The argument is a view of the module's memory, which the callback may cause to grow.
    const answer = callbacks.get(number)?.(argument.slice());
    return answer && Float64Array.from(answer);
  } catch (error) {
    thrown = { error };
    return undefined;
  } finally {
    nested--;
  }
}

/** Lets the module call `callback`, by the number that is returned, until that is passed to `forget`. */
export function remember(callback: Callback): number {
  lastNumber = (lastNumber % 0xffffffff) + 1;
  callbacks.set(lastNumber, callback);
  return lastNumber;
}

export function forget(number: number): void {
  callbacks.delete(number);
}
