/** A solver's table, as columns. */

import type { Action } from "./action.js";
import { engine } from "./engine.js";
import { TooLargeError } from "./errors.js";
import type { SolverTable } from "./results.js";
import { Reader } from "./wire.js";

/** Rows are copied out in pieces, so that the module needs no memory for the table. */
const BOXES_AT_ONCE = 256;
/** JavaScript cannot ask whether its heap has room, and ends the process if it has none. These take about 500 MB. */
const MOST_ROWS = 10_000_000;

/** @internal */
export function tableOf(solver: number, boxCount: number): SolverTable {
  const rows = engine().solverTableLength(solver);
  if (rows > MOST_ROWS) {
    throw new TooLargeError(
      `this table has ${rows} rows, and the limit is ${MOST_ROWS}; ask rankDice and rankMoves box by box`,
    );
  }
  const table: SolverTable = { open: [], roll: [], action: [], value: [] };
  const [actionText, facesText] = [once<Action>(String), once<string>(String)];
  let open = "";
  for (let first = 0; first < boxCount; first += BOXES_AT_ONCE) {
    const reader = new Reader(engine().solverTable(solver, first, first + BOXES_AT_ONCE));
    for (let left = reader.number(); left > 0; left--) {
      const [total, faces] = [reader.number(), reader.faces()];
      const roll = faces ? facesText(faces.join("+")) : total || null;
      // Only the first row of a box, which has no roll, names its tiles.
      if (roll === null) open = reader.tiles().join(" ");
      const blocked = reader.flag();
      table.open.push(open);
      table.roll.push(roll);
      table.action.push(blocked ? "blocked" : actionText(reader.action()));
      table.value.push(blocked ? null : reader.number());
    }
  }
  return table;
}

/** Makes each text once, however many rows have it. */
function once<T>(write: (value: T) => string): (value: T) => string {
  const texts = new Map<T, string>();
  return (value) => {
    let text = texts.get(value);
    if (text === undefined) texts.set(value, (text = write(value)));
    return text;
  };
}
