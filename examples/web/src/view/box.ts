/** The trays and the dice. Their elements stay in place, so that focus and transitions survive a redraw. */

import type { Tiles } from "shutthebox";

import { enable, make, part } from "../dom";
import type { Table } from "../table";
import { outcome, points, seatName } from "../words";

/** For each face, its pips on a grid of nine. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

let shownTable: Table | undefined;
/** The dice tumble only when this changes. */
let shownRolls: number | undefined;

export function drawBox(table: Table): void {
  const trays = table.seats.length > 1 ? [part("near"), part("far")] : [part("near")];
  part("far").hidden = trays.length === 1;
  trays.forEach((tray, seat) => {
    if (table !== shownTable) layOut(tray, table, seat);
    drawTray(tray, table, seat);
  });
  if (table !== shownTable) shownRolls = undefined;
  shownTable = table;
  drawDice(table);
}

function layOut(tray: HTMLElement, table: Table, seat: number): void {
  const { tiles } = table.game.rules;
  const buttons = tiles.map((tile) => {
    const button = make("button", "tile", make("span", "", String(tile)));
    button.value = String(tile);
    button.onclick = () => {
      if (seat === table.game.player) table.pick(tile);
    };
    return button;
  });
  // A bot's tiles are never tapped, so they can be small.
  const size = table.seats[seat] !== "person" ? "small" : tiles.length > 9 ? "many" : "";
  const row = make("div", `tiles ${size}`, ...buttons);
  row.style.setProperty("--across", String(tiles.length));
  tray.setAttribute("aria-label", `Tiles: ${seatName(table.seats, seat)}`);
  tray.replaceChildren(make("p", "owner"), row);
}

/** A seat that waits still shows how its last turn ended. */
function shownTiles({ game }: Table, seat: number): Tiles {
  const last = game.history.filter((event) => event.player === seat).at(-1);
  return (seat === game.player ? game.open : last?.open) ?? game.rules.tiles;
}

function drawTray(tray: HTMLElement, table: Table, seat: number): void {
  const { game, seats } = table;
  const [open, toMove] = [shownTiles(table, seat), seat === game.player && !game.isOver];
  const best = toMove ? table.hint?.choices[0]?.action : undefined;
  const hasEnded = !toMove && game.history.filter((event) => event.player === seat).at(-1)?.kind === "turn_end";
  const standing = `${hasEnded ? "Scored" : "Open"}: ${points(game.rules.score(open))}`;
  tray.classList.toggle("to-move", toMove && seats.length > 1);
  tray.querySelector(".owner")?.replaceChildren(make("span", "", seatName(seats, seat)), make("span", "", standing));
  for (const button of tray.querySelectorAll("button")) {
    const tile = Number(button.value);
    const usable = toMove && table.personToMove && game.phase === "shut" && open.includes(tile);
    button.classList.toggle("shut", !open.includes(tile));
    button.classList.toggle("hinted", best?.kind === "shut" && best.tiles.includes(tile));
    button.setAttribute("aria-label", open.includes(tile) ? String(tile) : `${tile}, shut`);
    button.setAttribute("aria-pressed", String(toMove && table.picked.has(tile)));
    button.tabIndex = usable ? 0 : -1;
    enable(button, usable);
  }
}

function die(face: number): HTMLElement {
  return make(
    "div",
    "die",
    ...Array.from({ length: 9 }, (_, cell) => make("i", PIPS[face - 1]?.includes(cell) ? "pip" : "")),
  );
}

function drawDice({ game, seats }: Table): void {
  const [dice, banner, last] = [part("dice"), part("banner"), game.history.at(-1)];
  const rolls = game.history.filter((event) => event.kind === "roll");
  const roll = rolls.at(-1);
  if (rolls.length !== shownRolls) dice.replaceChildren(...(roll?.faces ?? [3, 4]).map(die));
  shownRolls = rolls.length;
  part("result").textContent = game.isOver ? outcome(game, seats) : "";
  const blocked = roll?.blocked ?? false;
  dice.classList.toggle("resting", game.phase !== "shut" && !blocked);
  dice.setAttribute("aria-label", roll ? `Dice showing ${roll.faces.join(" and ")}` : "Dice, not rolled yet");
  banner.classList.toggle("blocked", blocked);
  banner.textContent = blocked
    ? "Blocked!"
    : last?.kind === "turn_end"
      ? "Shut the box!"
      : last?.kind === "roll"
        ? String(last.total)
        : "";
}
