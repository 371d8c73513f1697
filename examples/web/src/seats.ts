/** Who sits where. It is noted in the game, so that it is saved along. */

import { Advisor, BOTS, type Format, type Game, type Level, type Meta, type Rules } from "shutthebox";

export type Seat = "person" | Level;

/** The seat of whoever owns this device and its records. */
export const OWNER = 0;

/** The perfect bot sits only where its solve keeps nobody waiting. The expert plays at every table. */
export function botsFor(rules: Rules, format: Format): Level[] {
  const others = BOTS.filter((level) => level !== "perfect");
  return Advisor.isExactFor(rules, format) ? [...others, "perfect"] : others;
}

/** `opponent` lists the other seats. A single entry stands for all of them, and a game alone keeps it for the next. */
export const opponentsOf = (meta: Meta): string[] => meta.opponent?.split(",") ?? [];

/** That of every expert at the table. */
export const skillOf = (meta: Meta): number => Number(meta.skill ?? 1);

/** Undefined for a game with a seat that this page cannot fill. People take all seats of another program's save. */
export function seatsOf({ rules, format, meta }: Game): Seat[] | undefined {
  const [named, skill] = [opponentsOf(meta), skillOf(meta)];
  const offered: Seat[] = ["person", ...botsFor(rules, format)];
  const seats: Seat[] = ["person"];
  for (let rival = 0; rival < format.players - 1; rival++) {
    const name = named.length > 1 ? named[rival] : (named[0] ?? "person");
    const seat = offered.find((it) => it === name) ?? (name === "perfect" ? "expert" : undefined);
    if (!seat || (seat === "expert" && !(skill >= 0 && skill <= 1))) return undefined;
    seats.push(seat);
  }
  return seats;
}
