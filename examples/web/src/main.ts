/** Wires the page together. Every rule of the game comes from the package. */

import { Game, type PositionData } from "shutthebox";

import { find, part } from "./dom";
import { RecordBook } from "./record-book";
import { isUnderWay, SavedGame, type SetAside } from "./saved-game";
import { OWNER, seatsOf } from "./seats";
import { type Room, Table } from "./table";
import { board, drawBoard } from "./view/board";
import { drawChances } from "./view/chances";
import { mayLeave, mayLoseForGood, showDialog } from "./view/dialogs";
import { notify, warnOfStorage, withdrawNews } from "./view/notice";
import { setUpRecords } from "./view/records";
import { drawReview } from "./view/review";
import { drawRules } from "./view/rules";
import { setUpSettings } from "./view/settings";
import { drawSheet } from "./view/sheet";
import { drawTutor, insistsOn } from "./view/tutor";
import { WorkerClient } from "./worker-client";

/** Milliseconds between tries to store what had no room. A browser does not tell when there is room again. */
const RETRY_PAUSE = 2000;

const [saved, book] = [new SavedGame(), new RecordBook()];
const room: Room = {
  judge: new WorkerClient(),
  bots: new WorkerClient(),
  catchUp,
  store(game) {
    saved.store(game);
  },
  noteTurn: (game) => book.addLastTurn(game, OWNER),
  insistsOn,
  draw,
};
/** A replay is practice: the finished game stays the saved one, and no record is set. */
const practiceRoom: Room = { ...room, store: () => undefined, noteTurn: () => false };

/** The table of the saved game, and that of a replay while one stands in its place. */
let table: Table;
let practice: Table | undefined;
const shown = (): Table => practice ?? table;

function draw(): void {
  drawBoard(shown(), practice !== undefined);
  drawChances(shown());
  drawSheet(shown());
  drawReview(practice ? undefined : table, replay);
  drawRules(shown().game, book.records);
  drawTutor(shown().game);
  part("practice").hidden = !practice;
  if (book.foundDamage) notify("records", "Some records cannot be read. The others are here.");
  book.foundDamage = false;
  warnOfStorage(!saved.isKept || !book.isKept);
}

function tableFor(game: Game, where = room): Table {
  const seats = seatsOf(game);
  if (!seats) throw new Error("this game has a seat that the page cannot fill");
  return new Table(game, seats, where);
}

function sitDown(game: Game): void {
  shown().leave();
  const isSameKind = game.rules.equals(table.game.rules) && game.format.equals(table.game.format);
  if (!isSameKind) for (const worker of [room.judge, room.bots]) worker.abandon();
  [table, practice] = [tableFor(game), undefined];
  table.resume();
}

function catchUp(): boolean {
  const news = saved.news();
  if (news instanceof Game) sitDown(news);
  return news instanceof Game;
}

/** Replaces the game on the table, with a question if that is under way. Tells whether it did. */
async function start(game: Game, source?: SetAside): Promise<boolean> {
  catchUp();
  const seemsToHaveRoom = saved.isKept;
  if (isUnderWay(table.game) && !(await (seemsToHaveRoom ? mayLeave() : mayLoseForGood(table.game)))) return false;
  if (!saved.replace(table.game, game, source)) {
    if (isUnderWay(table.game) && seemsToHaveRoom && !(await mayLoseForGood(table.game))) return false;
    saved.store(game);
  }
  withdrawNews();
  sitDown(game);
  return true;
}

/** Plays on from a position of the finished game, with new dice. Without one, goes back to that game. */
function replay(position?: PositionData): void {
  shown().leave();
  practice = position && tableFor(Game.fromPosition(position, { meta: table.game.meta }), practiceRoom);
  shown().resume();
  if (practice) scrollTo(0, 0);
  else part("review").scrollIntoView({ block: "nearest" });
  board.focus({ preventScroll: true });
}

/** Takes in what is stored, stores what had no room, and shows the result. */
function sync(): void {
  saved.retry();
  book.refresh();
  if (!catchUp()) draw();
  drawRecords();
}

book.refresh();
const found = saved.news();
table = tableFor(found instanceof Game ? found : new Game("classic", "solo", { meta: { opponent: "hard" } }));
if (typeof found === "string") notify("game", `The saved game ${found}, so this is a new one.`);
if (table.game !== found) saved.store(table.game);
table.resume();

const openSettings = setUpSettings((game) => void start(game));
const drawRecords = setUpRecords({ book, saved, start, sync, gameOnTable: () => table.game });

board.on("action", (action) => void shown().choose(action));
board.on("pick", ({ tiles, refused }) => {
  shown().explain(refused ? tiles : undefined);
});
board.on("undo", () => {
  shown().undo();
});
board.on("hint", () => {
  shown().askForHint();
});
board.on("next", () => {
  const { isOver, rules, format, meta } = shown().game;
  if (shown().isStuck) shown().resume();
  else if (!isOver) shown().skipToTheEnd();
  else if (practice) replay();
  else void start(new Game(rules, format, { meta }));
});
part("end-practice").onclick = () => {
  replay();
};
part("open-settings").onclick = () => {
  openSettings(table.game);
};
part("open-help").onclick = () => {
  showDialog(find("#help", HTMLDialogElement));
};
addEventListener("keydown", (event) => {
  // Held down, Enter would open a dialog and go on to press its buttons.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  else if (!document.querySelector("dialog[open]")) board.handleKey(event);
});
addEventListener("storage", sync);
setInterval(() => {
  if (!saved.isKept || !book.isKept) sync();
}, RETRY_PAUSE);
