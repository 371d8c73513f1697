/** Who sits where. It is noted in the game, so that it is saved along. */

import { BOTS, type Game, type Level, type Meta } from "shutthebox";

export type Seat = "person" | Level;

/** The seat of whoever owns this device and its records. */
export const OWNER = 0;

/** The expert is the top bot at every table. */
export const OFFERED_BOTS = BOTS.filter((level) => level !== "perfect");

/** `opponent` lists the other seats. A single entry stands for all of them, and a game alone keeps it for the next. */
export function opponentsOf(meta: Meta): string[] {
  // A stored game may have the perfect bot, whose seat the expert takes.
  return meta.opponent?.split(",").map((name) => (name === "perfect" ? "expert" : name)) ?? [];
}

/** That of every expert at the table. */
export const skillOf = (meta: Meta): number => Number(meta.skill ?? 1);

/** Undefined for a game with a seat that this page cannot fill. */
export function seatsOf({ format, meta }: Game): Seat[] | undefined {
  const [named, skill] = [opponentsOf(meta), skillOf(meta)];
  const seats: Seat[] = ["person"];
  for (let rival = 0; rival < format.players - 1; rival++) {
    const seat = (["person", ...OFFERED_BOTS] as const).find((it) => it === named[named.length > 1 ? rival : 0]);
    if (!seat || (seat === "expert" && !(skill >= 0 && skill <= 1))) return undefined;
    seats.push(seat);
  }
  return seats;
}
