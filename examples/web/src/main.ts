/** Wires the page together. Every rule of the game comes from the package. */

import { Game } from "shutthebox";

import { WorkerClient } from "./worker-client";
import { find, part } from "./dom";
import { RecordBook } from "./record-book";
import { isUnderWay, SavedGame } from "./saved-game";
import { seatsOf } from "./seats";
import { type Room, Table } from "./table";
import { board, drawBoard, drawProgress } from "./view/board";
import { drawCards } from "./view/cards";
import { notify, warnOfStorage } from "./view/notice";
import { confirmed } from "./view/question";
import { setUpRecords } from "./view/records";
import { setUpSettings } from "./view/settings";

const [saved, book] = [new SavedGame(), new RecordBook()];
const room: Room = {
  book,
  judge: new WorkerClient(drawProgress),
  bots: new WorkerClient(drawProgress),
  catchUp,
  store(game) {
    saved.store(game);
  },
  draw(table) {
    drawBoard(table);
    drawCards(table);
    if (book.foundDamage) notify("Some records cannot be read. The others are here, and Records has the original.");
    book.foundDamage = false;
    warnOfStorage(!saved.isKept || !book.isKept);
  },
};

function tableFor(game: Game): Table {
  const seats = seatsOf(game);
  if (!seats) throw new Error("this game has a seat that the page cannot fill");
  return new Table(game, seats, room);
}

function sitDown(game: Game): void {
  table.leave();
  if (game.seed !== table.game.seed) for (const worker of [room.judge, room.bots]) worker.abandon();
  table = tableFor(game);
  table.resume();
}

function catchUp(): boolean {
  const news = saved.news();
  if (news instanceof Game) sitDown(news);
  return news instanceof Game;
}

/** Replaces the game on the table, with a question if that is under way. Tells whether it did. */
async function start(game: Game): Promise<boolean> {
  catchUp();
  if (isUnderWay(table.game) && !(await confirmed("Leave the game in progress?", "Leave it", "Keep playing")))
    return false;
  if (!saved.drop(table.game)) notify("The browser had no room to keep the game that you left.");
  saved.store(game);
  sitDown(game);
  // After a dialog has handed the focus back.
  setTimeout(() => {
    board.focus();
  });
  return true;
}

book.refresh();
const found = saved.news();
let table = tableFor(found instanceof Game ? found : new Game("classic", "solo", { meta: { opponent: "hard" } }));
if (typeof found === "string") notify(`The saved game ${found}, so this is a new one. Records has the original.`);
if (table.game !== found) saved.store(table.game);
table.resume();

const openSettings = setUpSettings((game) => void start(game));
const drawRecords = setUpRecords(book, saved, start, () => {
  room.draw(table);
});

board.on("action", (action) => {
  table.apply(action);
});
board.on("pick", ({ tiles, refused }) => {
  table.explain(refused ? tiles : undefined);
});
board.on("undo", () => {
  table.undo();
});
board.on("hint", () => {
  table.askForHint();
});
board.on("next", () => {
  const { isOver, rules, format, meta } = table.game;
  if (isOver) void start(new Game(rules, format, { meta }));
  else table.resume();
});
part("open-settings").onclick = () => {
  openSettings(table.game);
};
part("open-help").onclick = () => {
  find("#help", HTMLDialogElement).showModal();
};
addEventListener("keydown", (event) => {
  // Held down, Enter would open a dialog and go on to press its buttons.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  else if (!document.querySelector("dialog[open]")) board.handleKey(event);
});
addEventListener("storage", () => {
  book.refresh();
  drawRecords();
  if (!catchUp()) room.draw(table);
});
