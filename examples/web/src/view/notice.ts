/** What the player must know about their stored data. It is one notice, with only what still holds. */

import { button, fill, make, part } from "../dom";

/** What was found damaged, by its topic. */
const news = new Map<"game" | "records", string>();
let storage: "works" | "fails" | "dismissed" = "works";

function dismiss(): void {
  if (storage === "fails") storage = "dismissed";
  withdrawNews();
}

function draw(): void {
  const sentences = [...news.values()];
  if (news.size > 0) sentences.push(`Records has the ${news.size > 1 ? "originals" : "original"}.`);
  if (storage === "fails") sentences.push("Not saved: the browser's storage is full or blocked.");
  fill(part("notices"), sentences, () =>
    sentences.length > 0 ? [make("p", "notice", make("span", "", sentences.join(" ")), button("OK", dismiss))] : [],
  );
}

export function notify(topic: "game" | "records", text: string): void {
  news.set(topic, text);
  draw();
}

/** For when the player has looked into Records, or has gone on to another game. */
export function withdrawNews(): void {
  news.clear();
  draw();
}

/** Warns once for each spell in which storing fails. */
export function warnOfStorage(isFailing: boolean): void {
  if (!isFailing) storage = "works";
  else if (storage === "works") storage = "fails";
  draw();
}
