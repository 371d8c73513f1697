/** Who sits where. It is noted in the game, so that it is saved along. */

import { BOTS, type Game, type Level, MatchSolver, type Meta } from "shutthebox";

export type Seat = "person" | Level;

/** The seat of whoever owns this device and its records. */
export const OWNER = 0;

/** `opponent` lists the other seats. A single entry stands for all of them, and a game alone keeps it for the next. */
export const opponentsOf = (meta: Meta): string[] => meta.opponent?.split(",") ?? [];

/** Undefined for a game with a seat that this page cannot fill. */
export function seatsOf({ rules, format, meta }: Game): Seat[] | undefined {
  const named = opponentsOf(meta);
  const seats: Seat[] = ["person"];
  for (let rival = 0; rival < format.players - 1; rival++) {
    const seat = (["person", ...BOTS] as const).find((it) => it === named[named.length > 1 ? rival : 0]);
    if (!seat || (seat === "perfect" && !MatchSolver.supports(rules, format))) return undefined;
    seats.push(seat);
  }
  return seats;
}
