/** The module itself, once an entry point has started it, and what becomes of a call that fails. */

import * as glue from "../generated/glue.js";
import { callable } from "./check.js";
import { errorOf, TooLargeError } from "./errors.js";
import type { RefusalData } from "./generated/data.js";

type Engine = typeof glue;

/** Endless recursion has to stop here, before it overflows the module's stack. */
const MOST_NESTED = 16;

let started: Engine | undefined;
let nested = 0;
/** What is known about the failure of a callback, until the module has unwound and the call fails. */
let failure: { thrown?: unknown; facts?: () => object } = {};

/** What the caller is to catch, given what came out of the module. */
function explain(caught: unknown): unknown {
  if (caught instanceof WebAssembly.RuntimeError) {
    return new Error("shutthebox ran out of memory or met a fault of its own; nothing has changed", { cause: caught });
  }
  if (typeof caught !== "string") return caught;
  const error = "thrown" in failure ? failure.thrown : errorOf(JSON.parse(caught) as RefusalData);
  // A frozen error stays as it is, and one from a nested call keeps its own facts.
  for (const [name, fact] of Object.entries(failure.facts?.() ?? {})) {
    if (error instanceof Error && !(name in error)) Reflect.set(error, name, fact);
  }
  return error;
}

function guarded(call: (...args: unknown[]) => unknown, stackPointer: WebAssembly.Global): typeof call {
  return (...args) => {
    const stackBefore: unknown = stackPointer.value;
    try {
      return call(...args);
    } catch (caught) {
      // A trap leaves its frames on the module's stack. Calls leave nothing else half done, so this makes the module whole.
      stackPointer.value = stackBefore;
      throw explain(caught);
    } finally {
      failure = {};
    }
  };
}

/** @internal */
export function start(module: WebAssembly.Module | BufferSource): void {
  const { __stack_pointer: stackPointer } = glue.initSync({ module }) as unknown as {
    __stack_pointer: WebAssembly.Global;
  };
  const calls = Object.entries(glue).map(([name, call]) => [name, guarded(call as () => unknown, stackPointer)]);
  started = Object.fromEntries(calls) as Engine;
}

/** @internal */
export function engine(): Engine {
  if (!started) throw new Error('call init from "shutthebox/core" with the .wasm first, or import "shutthebox"');
  return started;
}

/** A function for the module to call. It gives nothing in place of throwing, and the call then fails with its error. */
export function callback<A, R>(run: (argument: A) => R): (argument: A) => R | undefined {
  return (argument) => {
    try {
      if (++nested > MOST_NESTED) {
        throw new TooLargeError(`callbacks are nested more than ${MOST_NESTED} deep; does a strategy call itself?`);
      }
      return run(argument);
    } catch (thrown) {
      failure = { thrown };
      return undefined;
    } finally {
      nested--;
    }
  };
}

/** Gives more fields to the error that the present call is about to fail with, once it has unwound. */
export function addToFailure(facts: () => object): void {
  failure.facts = facts;
}

export interface ProgressOptions {
  /** Is told the fraction done, up to 1. Returning `false` cancels the call. */
  readonly progress?: ((done: number) => unknown) | undefined;
}

/** A caller's progress function, as the module takes it. */
export function progressOf({ progress }: ProgressOptions): object | undefined {
  if (progress === undefined) return undefined;
  callable(progress, "progress");
  const goesOn = (done: number): boolean => {
    const answer = progress(done);
    // The call cannot wait for a promise, and would take one of `false` for leave to go on.
    if ("then" in Object(answer)) throw new TypeError("progress must not be async; return false to cancel");
    return answer !== false;
  };
  return { report: callback(goesOn) };
}
