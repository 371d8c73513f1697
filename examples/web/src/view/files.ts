/** Files that the player downloads or picks. */

import type { Game } from "shutthebox";

import { make } from "../dom";

/** One byte past what the library reads, so that it refuses a longer file without all of it being loaded. */
const MOST_BYTES = 8 * 2 ** 20 + 1;

export async function readText(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(bytes);
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(make("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function downloadGame(game: Game): void {
  download("shutthebox-game.json", game.toJson());
}
