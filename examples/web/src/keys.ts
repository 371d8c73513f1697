/** Playing by keyboard. */

import type { Table } from "./table";

const TILE_KEYS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "-", "="];

export function handleKey(event: KeyboardEvent, table: Table): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
  const key = event.key.toLowerCase();
  if (TILE_KEYS.includes(key)) table.pick(TILE_KEYS.indexOf(key) + 1);
  else if (key === "r") table.roll();
  else if (key === "o") table.roll(1);
  else if (key === "h") table.askForHint();
  else if (key === "u") table.undo();
  // Until there is a move to make, Enter presses whatever has the focus.
  else if (key === "enter" && table.canShut) table.shut();
  else return;
  event.preventDefault();
}
