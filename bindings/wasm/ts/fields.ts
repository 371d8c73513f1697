import type { Action } from "./action.js";
import { actionOf } from "./known-actions.js";
import { engine } from "./engine.js";
import { Format } from "./format.js";
import { PHASES, type Phase } from "./names.js";
import type { Tiles } from "./results.js";
import { Rules } from "./rules.js";
import { Reader } from "./wire.js";

interface Unpacked {
  readonly from: Float64Array;
  readonly rules: Float64Array;
  readonly format: Float64Array;
  readonly player: number;
  readonly round: number;
  readonly boxes: readonly Tiles[];
  readonly scores: readonly number[];
  readonly finished: readonly boolean[];
  readonly faces: readonly number[] | null;
  readonly phase: Phase;
  readonly winners: readonly number[];
  readonly diceOptions: readonly number[];
  readonly legalMoves: readonly Tiles[];
}

function unpack(from: Float64Array): Unpacked {
  const reader = new Reader(from);
  reader.number();
  return {
    from,
    rules: reader.packed(),
    format: reader.packed(),
    player: reader.number(),
    round: reader.number(),
    boxes: reader.list(() => reader.tiles()),
    scores: reader.numbers(),
    finished: reader.list(() => reader.flag()),
    faces: reader.faces(),
    phase: reader.name(PHASES),
    winners: reader.numbers(),
    diceOptions: reader.numbers(),
    legalMoves: reader.list(() => reader.tiles()),
  };
}

/** @internal The fields that tell a position. */
export const POSITION_FIELDS = [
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
  "winners",
] as const;

/** The read-only fields that a `Game` shares with its `Position`. */
export abstract class PositionFields {
  #unpacked: Unpacked | undefined;
  #rules: Rules | undefined;
  #format: Format | undefined;

  /** @internal Numbers that start with a position. */
  abstract get packed(): Float64Array;

  get #now(): Unpacked {
    if (this.#unpacked?.from !== this.packed) this.#unpacked = unpack(this.packed);
    return this.#unpacked;
  }

  get rules(): Rules {
    return (this.#rules ??= Rules.unpack(this.#now.rules));
  }

  get format(): Format {
    return (this.#format ??= Format.unpack(this.#now.format));
  }

  /** What has to happen next. */
  get phase(): Phase {
    return this.#now.phase;
  }

  get isOver(): boolean {
    return this.phase === "over";
  }

  /** The seat to move, counted from 0. Once the game is over, the seat that moved last. */
  get player(): number {
    return this.#now.player;
  }

  /** The round, counted from 1. */
  get round(): number {
    return this.#now.round;
  }

  /** The open tiles of `player`. */
  get open(): Tiles {
    return this.#now.boxes[this.player] ?? [];
  }

  /** Each seat's open tiles. In rounds, a waiting seat has the full box. */
  get boxes(): Tiles[] {
    return [...this.#now.boxes];
  }

  /** The roll that waits for an answer. */
  get faces(): readonly number[] | null {
    return this.#now.faces;
  }

  /** Each seat's total over its finished turns. */
  get scores(): number[] {
    return [...this.#now.scores];
  }

  /** For each seat, whether it has played its last turn. */
  get finished(): boolean[] {
    return [...this.#now.finished];
  }

  /** The seats that won or share the win: none before the end, and none with a single player. */
  get winners(): number[] {
    return [...this.#now.winners];
  }

  /** The numbers of dice that may be rolled now, fewer first. */
  diceOptions(): number[] {
    return [...this.#now.diceOptions];
  }

  /** The ways to answer the roll, in canonical order. */
  legalMoves(): Tiles[] {
    return [...this.#now.legalMoves];
  }

  /** Every legal action, in canonical order. */
  actions(): Action[] {
    const rolls = this.#now.diceOptions.map((dice) => actionOf(dice));
    return rolls.concat(this.#now.legalMoves.map((tiles) => actionOf(0, tiles)));
  }

  /** The position in words. */
  toString(): string {
    return engine().positionDescribe(this.packed);
  }
}
