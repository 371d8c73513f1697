import type { ActionLike } from "./action.js";
import * as check from "./check.js";
import type { Tiles } from "./generated/data.js";

/** A strategy's answer: one action, or a map of actions to probabilities. */
export type Answer = ActionLike | ReadonlyMap<ActionLike, number>;

/** Either function may return a map of choices to probabilities. */
export interface StrategyFunctions {
  /** Returns one of `moves`. `roll` is the total, or where `rules.facesMatter` the sorted faces. */
  readonly tiles: (open: Tiles, roll: number | readonly number[], moves: [Tiles, ...Tiles[]]) => Answer;
  /** Returns one of `options`. Without it, the most dice allowed are rolled. */
  readonly dice?: ((open: Tiles, options: [number, ...number[]]) => Answer) | undefined;
}

/** A strategy that sees its own box only, which makes exact analysis cheap and lets a simulation run from a table. */
export class Strategy {
  /** Keeps an object of the same shape from passing for one. */
  declare private readonly brand: never;
  readonly tiles: StrategyFunctions["tiles"];
  readonly dice: StrategyFunctions["dice"];

  constructor(functions: StrategyFunctions) {
    const { tiles, dice } = check.options(functions, ["tiles", "dice"]);
    this.tiles = check.callable(tiles, "tiles");
    this.dice = dice === undefined ? undefined : check.callable(dice, "dice");
    Object.freeze(this);
  }

  /** @internal Answers a question as src/players.rs puts it. Before the roll, the choices are numbers of dice. */
  answer(question: string): Answer {
    const [open, roll, choices] = JSON.parse(question) as [Tiles, number | number[] | null, never];
    if (roll !== null) return this.tiles(open, roll, choices);
    return this.dice ? this.dice(open, choices) : Math.max(...(choices as number[]));
  }
}
