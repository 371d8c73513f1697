/** What the parts of the Records dialog share. */

import type { Game, Records } from "shutthebox";

import { find, make, part } from "../dom";
import type { RecordBook } from "../record-book";
import { aboutFile } from "../refusals";
import type { SavedGame, SetAside } from "../saved-game";

export const NO_STORAGE = "The browser's storage is full or blocked.";

/** What the dialog needs of the page around it. */
export interface Desk {
  readonly book: RecordBook;
  readonly saved: SavedGame;
  gameOnTable(): Game;
  /** Puts a game on the table, if the player agrees to leave the one that is there. Tells whether it did. */
  start(game: Game, source?: SetAside): Promise<boolean>;
  /** Brings the page and the dialog up to date with the storage. */
  sync(): void;
}

export const entry = (name: string, about: string): HTMLElement =>
  make("div", "entry", make("span", "name", name), make("span", "note", about));

/** Shows what the player's last press has led to. */
export function report(desk: Desk, status: string): void {
  part("record-status").textContent = status;
  desk.sync();
}

export function mergeRecords(desk: Desk, records: Records, done: string): void {
  try {
    report(desk, desk.book.merge(records) ? done : `Nothing was imported. ${NO_STORAGE}`);
  } catch (error) {
    report(desk, `Nothing was imported. ${aboutFile(error)}`);
  }
}

export async function resumeGame(desk: Desk, game: Game, source?: SetAside): Promise<void> {
  if (await desk.start(game, source)) find("#records", HTMLDialogElement).close();
  else report(desk, "The game on the table stays.");
}
