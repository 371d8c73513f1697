/** What hints and reviews go by. */

import type { Game, Rules } from "shutthebox";

/** Two rows of nine: the largest box for which the advisor looks ahead in a match, and explains, at once. */
const MOST_BOXES = 3 ** 9;

/** A larger box comes only from a save. Each turn is judged by its score, which takes one solve for the whole game. */
export const isLarge = (rules: Rules): boolean => rules.boxCount > MOST_BOXES;

export const isJudgedByShares = ({ rules, format }: Game): boolean => format.players > 1 && !isLarge(rules);
