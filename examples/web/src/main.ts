/** Wires the page together. Every rule of the game comes from the package. */

import { Game, Records } from "shutthebox";

import { Advisor } from "./advisor";
import { find, part } from "./dom";
import { handleKey } from "./keys";
import { setUpRecords } from "./records";
import { seatsOf } from "./seats";
import { setUpSettings } from "./settings";
import { loadGame, syncRecords } from "./storage";
import { Table } from "./table";
import { drawBox } from "./view/box";
import { drawCards } from "./view/cards";
import { drawControls, drawProgress } from "./view/controls";

const [records, advisor] = [new Records(), new Advisor(drawProgress)];
syncRecords(records);

function draw(table: Table): void {
  drawBox(table);
  drawControls(table);
  drawCards(table);
}

function sitDown(game: Game | undefined): Table {
  const seats = game && seatsOf(game);
  return seats
    ? new Table(game, seats, records, advisor, draw)
    : sitDown(new Game("classic", "solo", { meta: { opponent: "hard" } }));
}

const saved = loadGame((game) => seatsOf(game) !== undefined);
let table = sitDown(saved.game);
table.trouble = saved.notice;
draw(table);

function start(game: Game): void {
  table.leave();
  table = sitDown(game);
  // After a dialog has handed the focus back.
  setTimeout(() => {
    part("go").focus();
  });
}

const openSettings = setUpSettings(start);
setUpRecords(records, () => {
  draw(table);
});

part("go").onclick = () => {
  const { phase, rules, format, meta } = table.game;
  if (phase === "over") start(new Game(rules, format, { meta }));
  else if (table.isStuck) table.tryAgain();
  else if (phase === "shut") table.shut();
  else table.roll();
};
part("undo").onclick = () => {
  table.undo();
};
part("hint").onclick = () => {
  table.askForHint();
};
part("dice-choice").onchange = () => (table.dice = Number(find("[name=dice]:checked", HTMLInputElement).value));
part("open-settings").onclick = () => {
  openSettings(table.game);
};
part("open-help").onclick = () => {
  find("#help", HTMLDialogElement).showModal();
};
addEventListener("keydown", (event) => {
  handleKey(event, table);
});
