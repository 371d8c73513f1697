/** Who sits where. It is noted in the game, so that it is saved along. */

import { BOTS, type Game, type Level, MatchSolver, type Rules } from "shutthebox";

export type Seat = "person" | Level;

/** The page has keys and room for tiles up to 12, and draws two ordinary dice. */
export function fitsThePage(rules: Rules): boolean {
  return Math.max(...rules.tiles) <= 12 && rules.dice === 2 && rules.sides === 6;
}

/** Undefined for a game that this page did not start and cannot show. */
export function seatsOf(game: Game): Seat[] | undefined {
  const { rules, format } = game;
  const opponent = (["person", ...BOTS] as const).find((it) => it === game.meta.opponent);
  if (!opponent || !fitsThePage(rules) || format.players > 2 || format.count > 5) return undefined;
  if (format.players === 1) return ["person"];
  return opponent === "perfect" && !MatchSolver.supports(rules, format) ? undefined : ["person", opponent];
}
