import { openOf, PositionFields, unpack, type Unpacked } from "./fields.js";
import type { Format } from "./format.js";
import type { Phase } from "./names.js";
import type { Tiles } from "./results.js";
import type { Rules } from "./rules.js";

/** @internal */
export const LIVE_FIELDS = [
  "rules",
  "format",
  "phase",
  "player",
  "round",
  "open",
  "boxes",
  "faces",
  "scores",
  "finished",
  "knockedOut",
  "winners",
] as const;

/** The fields of a position that moves on. */
export abstract class LiveFields extends PositionFields {
  #now: Unpacked | undefined;

  /** @internal */
  protected get now(): Unpacked {
    if (this.#now?.from !== this.packed) this.#now = unpack(this.packed);
    return this.#now;
  }

  get rules(): Rules {
    return this.now.rules;
  }

  get format(): Format {
    return this.now.format;
  }

  get phase(): Phase {
    return this.now.phase;
  }

  get player(): number {
    return this.now.player;
  }

  get round(): number {
    return this.now.round;
  }

  get open(): Tiles {
    return openOf(this.now);
  }

  get boxes(): readonly Tiles[] {
    return this.now.boxes;
  }

  get faces(): readonly number[] | null {
    return this.now.faces;
  }

  get scores(): readonly number[] {
    return this.now.scores;
  }

  get finished(): readonly boolean[] {
    return this.now.finished;
  }

  get knockedOut(): readonly boolean[] {
    return this.now.knockedOut;
  }

  get winners(): readonly number[] {
    return this.now.winners;
  }
}
