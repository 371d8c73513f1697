/** Who sits where. It is noted in the game, so that it is saved along. */

import { BOTS, Format, type Game, type Level, MatchSolver, Rules } from "shutthebox";

export type Seat = "person" | Level;

/** Whether these rules have only options that the page can draw and put in words. */
export function hasKnownOptions(rules: Rules): boolean {
  const { tiles, scoring, oneDie, oneDieForced, dice, sides, moves, maxTiles, losingTotals } = rules;
  const known = new Rules({ tiles, scoring, oneDie, oneDieForced, dice, sides, moves, maxTiles, losingTotals });
  return rules.equals(known) && (moves === "sum" || moves === "face_or_sum");
}

/** The page has keys and room for one row of tiles up to 12, and draws two ordinary dice. */
export function fitsThePage(rules: Rules): boolean {
  return hasKnownOptions(rules) && Math.max(...rules.tiles) <= 12 && rules.dice === 2 && rules.sides === 6;
}

/** It has two trays, and a sheet of five rounds that knows no limit. */
function fitsTheSheet(format: Format): boolean {
  const { kind, count, players, shutWins } = format;
  return (
    players <= 2 && count <= 5 && (kind !== "rounds" || format.equals(Format.rounds(count, { players, shutWins })))
  );
}

/** Undefined for a game that this page did not start and cannot show. */
export function seatsOf(game: Game): Seat[] | undefined {
  const { rules, format } = game;
  const opponent = (["person", ...BOTS] as const).find((it) => it === game.meta.opponent);
  if (!opponent || !fitsThePage(rules) || !fitsTheSheet(format)) return undefined;
  if (format.players === 1) return ["person"];
  return opponent === "perfect" && !MatchSolver.supports(rules, format) ? undefined : ["person", opponent];
}
