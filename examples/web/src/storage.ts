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

/** The game in progress, or else a notice if there is one that `canShow` refuses or that cannot be read. */
export function loadGame(canShow: (game: Game) => boolean): { game: Game | undefined; notice: string } {
  let problem = "";
  const game = load(GAME, (text) => {
    problem = "cannot be read";
    const saved = Game.fromJson(text);
    problem = "has rules or players that this page cannot show";
    if (!canShow(saved)) throw new Error(problem);
    return saved;
  });
  return { game, notice: game || !problem ? "" : `The saved game ${problem}, so this is a new one. Your roll.` };
}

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
