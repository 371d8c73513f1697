/** The status line and the buttons under the box. */

import { enable, part, say } from "../dom";
import type { Table } from "../table";
import { actionName, news } from "../words";

const sum = (numbers: Iterable<number>): number => [...numbers].reduce((total, number) => total + number, 0);

export function drawControls(table: Table): void {
  const { game, personToMove, canShut, isStuck } = table;
  const best = table.hint?.choices[0];
  const extra = best ? ` Best: ${actionName(best.action)}.` : table.newRecord ? " A new record!" : "";
  say(part("status"), table.trouble || news(game, table.seats) + extra);

  const [go, faces] = [part("go"), personToMove ? game.faces : null];
  const tally = faces && !canShut ? [sum(table.picked), sum(faces)] : undefined;
  say(go, game.isOver ? "Play again" : isStuck ? "Try again" : canShut ? "Shut" : (tally?.join("/") ?? "Roll"));
  go.ariaLabel = tally ? `${tally.join("/")} picked` : null;
  enable(go, game.isOver || isStuck || canShut || (personToMove && !faces));
  enable(part("undo"), table.canUndo);
  enable(part("hint"), personToMove);

  const choice = part("dice-choice");
  choice.hidden = !personToMove || game.diceOptions().length < 2;
  for (const option of choice.querySelectorAll("input")) option.checked = Number(option.value) === table.dice;
}

export function drawProgress(done: number | null): void {
  part("working").hidden = done === null;
  part("working")
    .querySelector("progress")
    ?.setAttribute("value", String(done ?? 0));
}
