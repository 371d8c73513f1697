import * as check from "./check.js";
import { engine } from "./engine.js";
import type { Position } from "./position.js";
import type { Answer, Tiles } from "./results.js";
import { Reader, wire } from "./wire.js";

/** Either function may return a map of choices to probabilities. Neither may depend on anything but its arguments. */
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

  /** @internal */
  answer(position: Position): Answer {
    const { open, faces, rules } = position;
    if (!faces) {
      const options = position.diceOptions() as [number, ...number[]];
      return this.dice ? this.dice(open, options) : Math.max(...options);
    }
    const seen = new Reader(engine().rulesSeenFaces(rules.packed, wire(check.faces(faces)))).faces();
    return this.tiles(
      open,
      seen ?? faces.reduce((total, face) => total + face),
      position.legalMoves() as [Tiles, ...Tiles[]],
    );
  }
}
