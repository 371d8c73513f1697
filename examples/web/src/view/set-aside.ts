/** The list of what was set aside: a game that was left, and texts that could not be read. */

import { Game } from "shutthebox";

import { button, fill, make, part } from "../dom";
import { salvage } from "../record-book";
import { openSave, type SetAside } from "../saved-game";
import { copiesOf, DROPPED, GAME, read, RECORDS, remove } from "../storage";
import { counted, gameName } from "../words";
import { confirmed } from "./dialogs";
import { download } from "./files";
import { type Desk, entry, mergeRecords, report, resumeGame } from "./records-desk";

const holdsGame = ({ key }: SetAside): boolean => key.startsWith(GAME);
const isTwin = (one: SetAside, other: SetAside): boolean =>
  one.text === other.text && holdsGame(one) === holdsGame(other);

/** The copies, and after them what is still under its own key, for lack of room. */
function allSetAside({ book, saved }: Desk): SetAside[] {
  const keys = [book.slot, saved.slot].flatMap(({ key, foreign }) => [...copiesOf(key), ...(foreign ? [key] : [])]);
  return keys.map((key) => ({ key, text: read(key) ?? "" }));
}

/** What a text holds, and how to bring that back if it can be. */
function contents(desk: Desk, item: SetAside): { name: string; about: string; restore?: () => unknown } {
  if (!holdsGame(item)) {
    const whole = salvage(item.text);
    const restore = (): void => {
      mergeRecords(desk, whole, `Merged ${counted(whole.size, "record")}.`);
    };
    return { name: "Damaged records", about: `${whole.size} can be read`, ...(whole.size > 0 && { restore }) };
  }
  const game = openSave(item.text);
  if (!(game instanceof Game)) return { name: "A saved game", about: `It ${game}` };
  const name = item.key === DROPPED ? "The game you left" : "A saved game";
  return { name, about: gameName(game), restore: () => resumeGame(desk, game, item) };
}

function whatDeletingLoses({ book }: Desk, item: SetAside): string {
  if (holdsGame(item)) return "";
  if (book.covers(salvage(item.text))) return "The records in your list stay.";
  return "It holds records that your list lacks. Restore adds them.";
}

async function discard(desk: Desk, item: SetAside): Promise<void> {
  if (!(await confirmed("Delete this for good?", "Delete", "Cancel", whatDeletingLoses(desk, item)))) return;
  let isGone = true;
  for (const { key, text } of allSetAside(desk).filter((it) => isTwin(it, item))) {
    // Under their own key, the damaged records are the only place where the whole ones are stored.
    if (key === RECORDS) isGone = desk.book.dropDamage(text);
    else remove(key);
  }
  report(desk, isGone ? "It is deleted." : "It stays, since the browser has no room to store the whole records anew.");
}

function row(desk: Desk, item: SetAside): HTMLElement {
  const { name, about, restore } = contents(desk, item);
  const actions = make(
    "div",
    "actions",
    ...(restore ? [button("Restore", restore)] : []),
    button("Download", () => {
      download(`${item.key}.json`, item.text);
    }),
    button("Delete", () => discard(desk, item)),
  );
  return make("li", "", entry(name, about), actions);
}

export function drawSetAside(desk: Desk): void {
  const items = allSetAside(desk).filter((item, at, all) => all.findIndex((it) => isTwin(it, item)) === at);
  part("aside").hidden = items.length === 0;
  fill(part("aside-list"), items, () => items.map((item) => row(desk, item)));
}
