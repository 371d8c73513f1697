/// <reference lib="esnext.disposable" preserve="true" />

import type { Player } from "../generated/glue.js";
import { engine } from "./engine.js";
import { InvalidArgumentError } from "./errors.js";
import type { Rules } from "./rules.js";

// Older hosts lack the symbol; compilers fall back on this one.
(Symbol as { dispose?: symbol }).dispose ??= Symbol.for("Symbol.dispose");

/**
 * A solver, advisor or bot, which holds tables in the module's memory. Declare it with `using`, or call `dispose`. One that is
 * forgotten is freed when it is collected, which cannot happen inside a synchronous loop.
 */
export abstract class Resource {
  abstract readonly rules: Rules;
  #player: Player | undefined;

  /** @internal */
  constructor(player: Player) {
    this.#player = player;
  }

  /** @internal A share in the tables, for one call to use up. Take it last, once no argument can be refused. */
  lend(): Player {
    if (!this.#player) throw new InvalidArgumentError("this solver, advisor or bot was disposed of; make a new one");
    return engine().player_clone(this.#player);
  }

  /** Frees the tables, once no call uses them. Doing so twice is fine. */
  dispose(): void {
    this.#player?.free();
    this.#player = undefined;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** Its tables cannot be written, and its fields alone would pass for it. */
  toJSON(): never {
    throw new TypeError("a solver, advisor or bot has no form as data; keep its arguments, or a solver's table()");
  }
}
