/** The game in progress and the records, across reloads. Play goes on if storage is missing, full or damaged. */

import { Game, Records } from "shutthebox";

const GAME = "shutthebox.game";
const RECORDS = "shutthebox.records";

function store(key: string, text: string): void {
  try {
    localStorage.setItem(key, text);
  } catch {
    // Nothing is kept, then.
  }
}

function load<T>(key: string, parse: (text: string) => T): T | undefined {
  let text: string | null = null;
  try {
    text = localStorage.getItem(key);
    return text === null ? undefined : parse(text);
  } catch {
    // Set aside before it is written over: it may be from a newer release, or worth mending.
    if (text !== null) store(`${key}.unreadable`, text);
    return undefined;
  }
}

export const loadGame = (): Game | undefined => load(GAME, (text) => Game.fromJson(text));

export function storeGame(game: Game): void {
  store(GAME, game.toJson());
}

/** Merges both ways, since another tab may have set a record. */
export function syncRecords(records: Records): void {
  load(RECORDS, (text) => {
    records.merge(Records.fromJson(text));
  });
  store(RECORDS, records.toJson());
}
