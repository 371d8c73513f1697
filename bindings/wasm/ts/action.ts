import * as check from "./check.js";
import { frozen, withData } from "./data.js";
import { engine } from "./engine.js";
import type * as data from "./generated/data.js";
import { Interned } from "./interned.js";
import { reviveWith } from "./results.js";

/** A decision. Equal actions from the library are one object, and `String` gives them in words: "shut 3+5". */
export type Action = data.Action;

/** An action, a choice of a hint, a number of dice to roll, or the tiles to shut. */
export type ActionLike = Action | Pick<data.ChoiceData, "action" | "best"> | number | Iterable<number>;

/** The arguments of a `shut`: tiles, one by one or together, or an action or a choice that shuts them. */
export type Move = [tiles: Exclude<ActionLike, number>] | [tile: number, ...more: number[]];

const known = new Interned<Action>();

/** @internal The library's own object for an action that the core wrote. */
export function actionOf(written: Action): Action {
  const json = JSON.stringify(written);
  return known.get(json, () => {
    const action = withData({ ...written }, () => frozen(written));
    // Not enumerable, so that the action stays plain data.
    return frozen(Object.defineProperty(action, "toString", { value: () => engine().action_describe(json) }));
  });
}

reviveWith("Action", actionOf);

const read = (json: string): Action => actionOf(JSON.parse(engine().action_from_json(json)) as Action);

/** The library's own object for an action, as `===` and the keys of a policy need it. */
export const Action = Object.freeze({
  roll: (dice: number): Action => read(check.action(check.int(dice, "the number of dice"))),
  shut: (...tiles: Move): Action => read(check.move(tiles)),
  /** Reads an action from JSON, and refuses a field that is unknown or out of place. */
  fromJson: (text: string | Action): Action => read(check.json(text)),
});
