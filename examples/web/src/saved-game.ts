/** The game in progress, across reloads. All tabs show the same one. */

import { Game } from "shutthebox";

import { seatsOf } from "./seats";
import { DROPPED, GAME, read, Slot } from "./storage";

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

/** A text in the storage that is not in use. */
export interface SetAside {
  readonly key: string;
  readonly text: string;
}

export class SavedGame {
  readonly slot = new Slot(GAME);
  #unstored: Game | undefined;

  /** Whether a reload would bring back the game on the table. */
  get isKept(): boolean {
    return !this.#unstored;
  }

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
    this.#unstored = this.slot.store(game.toJson()) ? undefined : game;
  }

  /** Stores what there was no room for, if there is now. */
  retry(): void {
    if (this.#unstored) this.store(this.#unstored);
  }

  /**
   * Stores `next`, sets `left` aside if it is under way, and removes the `source` that `next` was restored from. Tells
   * whether there was room for that. If not, nothing has changed.
   */
  replace(left: Game, next: Game, source?: SetAside): boolean {
    const alongside = new Map<string, string | undefined>();
    if (source && read(source.key) === source.text) alongside.set(source.key, undefined);
    if (isUnderWay(left)) alongside.set(DROPPED, left.toJson());
    if (!this.slot.store(next.toJson(), alongside)) return false;
    this.#unstored = undefined;
    return true;
  }
}
