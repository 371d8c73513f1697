import { type Action, actionOf } from "./action.js";
import { readChoices } from "./choice.js";
import { frozen } from "./data.js";
import { engine } from "./engine.js";
import type { PositionData, Tiles } from "./generated/data.js";
import type { Choice, PositionForm } from "./generated/fields.js";

/** What the data of a position has for clients without the library. Here, methods of it and of its rules tell that. */
export const ONLY_IN_DATA = ["actions", "layout", "numbers"] as const;

export interface PositionFields extends Omit<PositionForm, (typeof ONLY_IN_DATA)[number]> {}

/** The read-only fields and the questions that a `Game` shares with its `Position`. */
export abstract class PositionFields {
  /** @internal */
  abstract get positionData(): PositionData;

  /** @internal */
  abstract get positionJson(): string;

  get isOver(): boolean {
    return this.positionData.phase === "over";
  }

  /** The numbers of dice that may be rolled now, fewer first. */
  diceOptions(): number[] {
    return this.positionData.actions.flatMap((action) => (action.kind === "roll" ? [action.dice] : []));
  }

  /** The ways to answer the roll, in canonical order. */
  legalMoves(): Tiles[] {
    return this.positionData.actions.flatMap((action) => (action.kind === "shut" ? [frozen(action.tiles)] : []));
  }

  /** Every legal action, in canonical order. */
  actions(): Action[] {
    return this.positionData.actions.map(actionOf);
  }

  /** The hint of an `Advisor` for this game. The last one that was needed is kept, so there is nothing to free. */
  hint(): Choice[] {
    return readChoices(engine().position_hint(this.positionJson));
  }

  /** The round and the totals, the boxes in play, and what comes next, as text for people. Its layout may change. */
  render(): string {
    return engine().position_render(this.positionJson);
  }

  toString(): string {
    return this.render();
  }
}
