/** A solver's table, as columns. */

import { withData } from "./data.js";
import { engine } from "./engine.js";
import { TooLargeError } from "./errors.js";
import type { Resource } from "./resource.js";

/** A solver's whole strategy, with the rows and cells of the command's `table`. An empty cell is `null`. */
export interface SolverTable {
  /** The open tiles, as in "1 2 5". */
  readonly open: string[];
  /** The total or, where they matter, the faces, as in "3+5". Empty in the row for the choice of dice. */
  readonly roll: (number | string | null)[];
  /** "roll 2 dice", "shut 3+5" or "blocked". */
  readonly action: string[];
  /** The value after the action. Empty if the roll is blocked. */
  readonly value: (number | null)[];
}

type Row = [open: string, roll: number | string | null, action: string, value: number | null];

/** Rows are copied out in pieces, so that the module needs no memory for the table. */
const BOXES_AT_ONCE = 256;
/** JavaScript cannot ask whether its heap has room, and ends the process if it has none. These take about 500 MB. */
const MOST_ROWS = 10_000_000;

/** @internal */
export function tableOf(solver: Resource, boxCount: number): SolverTable {
  const rows = engine().solver_table_length(solver.lend());
  if (rows > MOST_ROWS) {
    throw new TooLargeError(
      `this table has ${rows} rows, and the limit is ${MOST_ROWS}; ask rankDice and rankMoves box by box`,
    );
  }
  const table: SolverTable = { open: [], roll: [], action: [], value: [] };
  // Each text is kept once, however many rows have it.
  const texts = new Map<string, string>();
  const shared = (text: string): string => texts.get(text) ?? (texts.set(text, text), text);
  for (let first = 0; first < boxCount; first += BOXES_AT_ONCE) {
    const piece = JSON.parse(engine().solver_table(first, first + BOXES_AT_ONCE, solver.lend())) as Row[];
    for (const [open, roll, action, value] of piece) {
      table.open.push(shared(open));
      table.roll.push(roll);
      table.action.push(shared(action));
      table.value.push(value);
    }
  }
  return withData(table, () => ({ ...table }));
}
