/** The game in progress, across reloads. All tabs show the same one. */

import { Game } from "shutthebox";

import { seatsOf } from "./seats";
import { DROPPED, GAME, Slot, write } from "./storage";

/** The game in a save, or else what is wrong with it. */
export function openSave(text: string): Game | string {
  try {
    const game = Game.fromJson(text);
    return seatsOf(game) ? game : "has players that this page does not know";
  } catch {
    return "cannot be read";
  }
}

export const isUnderWay = (game: Game): boolean => !game.isOver && game.history.length > 0;

export class SavedGame {
  readonly slot = new Slot(GAME);
  /** Whether a reload would bring back the game on the table. */
  isKept = true;

  /** What an earlier visit or another tab has stored, if this tab has not seen it: a game, or what is wrong with it. */
  news(): Game | string | undefined {
    const text = this.slot.foreign;
    // A game that lives only in this tab must not give way.
    if (text === undefined || !this.isKept) return undefined;
    const game = openSave(text);
    if (game instanceof Game) this.slot.takeIn(text);
    return game;
  }

  store(game: Game): void {
    this.isKept = this.slot.store(game.toJson());
  }

  /** Keeps a game that is about to be replaced, and tells whether nothing is lost. */
  drop(game: Game): boolean {
    return !isUnderWay(game) || write(DROPPED, game.toJson());
  }
}
