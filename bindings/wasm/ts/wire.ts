/** Reads the lists of numbers that src/wire.rs writes. */

import type { Action } from "./action.js";
import { actionOf } from "./known-actions.js";
import type { Choice, GameEvent, Tiles } from "./results.js";

/** Numbers on their way into the module, whose glue copies any array of them. */
export function wire(numbers: readonly number[]): Float64Array {
  return numbers as unknown as Float64Array;
}

export function tilesOf(bits: number): number[] {
  const tiles = [];
  for (let left = bits; left !== 0; left &= left - 1) tiles.push(31 - Math.clz32(left & -left));
  return tiles;
}

export class Reader {
  readonly #numbers: Float64Array;
  #at = 0;

  constructor(numbers: Float64Array) {
    this.#numbers = numbers;
  }

  number(): number {
    return this.#numbers[this.#at++] ?? NaN;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  name<T>(names: readonly T[]): T {
    return names[this.number()] as T;
  }

  list<T>(read: (reader: this) => T): T[] {
    const items = [];
    for (let left = this.number(); left > 0; left--) items.push(read(this));
    return items;
  }

  numbers(): number[] {
    return this.list(() => this.number());
  }

  /** A list that is to go back into the module as it is. */
  packed(): Float64Array {
    const count = this.number();
    return this.#numbers.subarray(this.#at, (this.#at += count));
  }

  /** As `packed`, with its length in front. */
  sized(): Float64Array {
    const start = this.#at;
    return this.#numbers.subarray(start, (this.#at += (this.#numbers[start] ?? 0) + 1));
  }

  rest(): Float64Array {
    return this.#numbers.subarray(this.#at);
  }

  tiles(): Tiles {
    return Object.freeze(tilesOf(this.number()));
  }

  flags(): readonly boolean[] {
    return Object.freeze(this.list(() => this.flag()));
  }

  /** A word in ASCII. */
  word(): string {
    return String.fromCharCode(...this.numbers());
  }

  faces(): readonly number[] | null {
    const faces = this.numbers();
    return faces.length > 0 ? Object.freeze(faces) : null;
  }

  action(): Action {
    return actionOf(this.number(), this.tiles());
  }

  choices(): Choice[] {
    return this.list(() => ({ action: this.action(), value: this.number(), loss: this.number(), best: this.flag() }));
  }

  counts(): Map<number, number> {
    return new Map(this.list(() => [this.number(), this.number()]));
  }

  event(): GameEvent {
    const player = this.number();
    const round = this.number();
    const open = this.tiles();
    const kind = this.name(["roll", "shut", "turn_end"] as const);
    if (kind === "shut") return { kind, player, round, open, tiles: this.tiles() };
    if (kind === "turn_end") return { kind, player, round, open, score: this.number() };
    const faces = this.faces() ?? [];
    return { kind, player, round, open, faces, total: this.number(), blocked: this.flag(), supplied: this.flag() };
  }
}

export function same(first: Float64Array, second: Float64Array): boolean {
  return first.length === second.length && first.every((number, at) => number === second[at]);
}
