import type { Action } from "./action.js";
import { actionOf } from "./known-actions.js";
import { engine } from "./engine.js";
import { Format } from "./format.js";
import { PHASES, type Phase } from "./names.js";
import type { Tiles } from "./results.js";
import { Rules } from "./rules.js";
import { Reader } from "./wire.js";

/** @internal */
export interface Unpacked {
  readonly from: Float64Array;
  readonly rules: Rules;
  readonly format: Format;
  readonly player: number;
  readonly round: number;
  readonly boxes: readonly Tiles[];
  readonly scores: readonly number[];
  readonly finished: readonly boolean[];
  readonly knockedOut: readonly boolean[];
  readonly faces: readonly number[] | null;
  readonly phase: Phase;
  readonly winners: readonly number[];
  readonly diceOptions: readonly number[];
  readonly legalMoves: readonly Tiles[];
}

/** @internal */
export function unpack(from: Float64Array): Unpacked {
  const reader = new Reader(from);
  reader.number();
  return {
    from,
    rules: Rules.unpack(reader.packed()),
    format: Format.unpack(reader.packed()),
    player: reader.number(),
    round: reader.number(),
    boxes: Object.freeze(reader.list(() => reader.tiles())),
    scores: Object.freeze(reader.numbers()),
    finished: reader.flags(),
    knockedOut: reader.flags(),
    faces: reader.faces(),
    phase: reader.name(PHASES),
    winners: Object.freeze(reader.numbers()),
    diceOptions: reader.numbers(),
    legalMoves: reader.list(() => reader.tiles()),
  };
}

/** @internal */
export function openOf({ boxes, player }: Unpacked): Tiles {
  return boxes[player] ?? [];
}

/** The read-only fields that a `Game` shares with its `Position`. */
export abstract class PositionFields {
  abstract readonly rules: Rules;
  abstract readonly format: Format;
  /** What has to happen next. */
  abstract readonly phase: Phase;
  /** The seat to move, counted from 0. Once the game is over, the seat that moved last. */
  abstract readonly player: number;
  /** The round, counted from 1. */
  abstract readonly round: number;
  /** The open tiles of `player`. */
  abstract readonly open: Tiles;
  /** Each seat's open tiles. In rounds, a waiting seat has the full box. */
  abstract readonly boxes: readonly Tiles[];
  /** The roll that waits for an answer. */
  abstract readonly faces: readonly number[] | null;
  /** Each seat's total over its finished turns. */
  abstract readonly scores: readonly number[];
  /** For each seat, whether it has played its last turn. A limit counts only once the round has ended. */
  abstract readonly finished: readonly boolean[];
  /** For each seat, whether it has dropped out of a knockout. */
  abstract readonly knockedOut: readonly boolean[];
  /** The seats that won or share the win: none before the end, and none with a single player. */
  abstract readonly winners: readonly number[];

  /** @internal Numbers that start with a position. */
  abstract get packed(): Float64Array;

  /** @internal */
  protected abstract get now(): Unpacked;

  get isOver(): boolean {
    return this.phase === "over";
  }

  /** The numbers of dice that may be rolled now, fewer first. */
  diceOptions(): number[] {
    return [...this.now.diceOptions];
  }

  /** The ways to answer the roll, in canonical order. */
  legalMoves(): Tiles[] {
    return [...this.now.legalMoves];
  }

  /** Every legal action, in canonical order. */
  actions(): Action[] {
    const rolls = this.now.diceOptions.map((dice) => actionOf(dice));
    return rolls.concat(this.now.legalMoves.map((tiles) => actionOf(0, tiles)));
  }

  /** The position in words. */
  toString(): string {
    return engine().positionDescribe(this.packed);
  }
}
