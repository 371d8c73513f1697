/// <reference lib="esnext.disposable" preserve="true" />

/** What holds memory in the module, and so has to be let go. */

import { callable } from "./check.js";
import { engine } from "./engine.js";
import { InvalidArgumentError } from "./errors.js";
import { forget, remember } from "./host.js";
import type { ProgressOptions } from "./results.js";
import { Reader } from "./wire.js";

// Older hosts lack the symbol; compilers fall back on this one.
(Symbol as { dispose?: symbol }).dispose ??= Symbol.for("Symbol.dispose");

/** @internal Things to let go of together, each once nobody else holds it. */
export class Scope {
  #holders = 1;
  readonly #cleanups: (() => void)[] = [];

  /** Runs `job` with a scope that ends with it, unless it is held on to. */
  static run<T>(job: (scope: Scope) => T): T {
    const scope = new Scope();
    try {
      return job(scope);
    } finally {
      scope.release();
    }
  }

  hold(): this {
    this.#holders++;
    return this;
  }

  release(): void {
    if (--this.#holders === 0) for (const cleanup of this.#cleanups) cleanup();
  }

  /** Keeps `other` alive as long as this. */
  include(other: Scope): void {
    other.hold();
    this.#cleanups.push(() => {
      other.release();
    });
  }

  handle(handle: number): number {
    this.#cleanups.push(() => {
      engine().release(handle);
    });
    return handle;
  }

  callback(callback: Parameters<typeof remember>[0]): number {
    const number = remember(callback);
    this.#cleanups.push(() => {
      forget(number);
    });
    return number;
  }
}

/** @internal Runs a long call, giving it the number of its progress callback, or 0. */
export function withProgress<T>({ progress }: ProgressOptions, job: (progress: number) => T): T {
  if (progress === undefined) return job(0);
  callable(progress, "progress");
  return Scope.run((scope) => job(scope.callback(([done = 0]) => [Number(progress(done) !== false)])));
}

/** @internal Runs a long call with a scope for its players, and reads its result. */
export function run(options: ProgressOptions, job: (scope: Scope, progress: number) => Float64Array): Reader {
  return new Reader(Scope.run((scope) => withProgress(options, (progress) => job(scope, progress))));
}

const collected = new FinalizationRegistry<Scope>((scope) => {
  scope.release();
});

/**
 * A solver or bot, which holds tables in the module's memory. Declare it with `using`, or call `dispose`. One that is
 * forgotten is freed when it is collected, which cannot happen inside a synchronous loop.
 */
export abstract class Resource {
  #scope: Scope | undefined;
  readonly #handle: number;

  /** @internal */
  constructor(make: (scope: Scope) => number) {
    [this.#handle, this.#scope] = Scope.run((scope) => [scope.handle(make(scope)), scope.hold()] as const);
    collected.register(this, this.#scope, this);
  }

  /** @internal The handle, which stays valid as long as `scope`, even if this is disposed of meanwhile. */
  lend(scope: Scope): number {
    if (!this.#scope) throw new InvalidArgumentError("this solver or bot was disposed of; make a new one");
    scope.include(this.#scope);
    return this.#handle;
  }

  /** @internal */
  protected use<T>(job: (handle: number) => T): T {
    return Scope.run((scope) => job(this.lend(scope)));
  }

  /** Frees the tables now. Doing so twice is fine. */
  dispose(): void {
    collected.unregister(this);
    this.#scope?.release();
    this.#scope = undefined;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
