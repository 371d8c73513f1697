/** What hints and reviews go by. */

import type { Game, Rules } from "shutthebox";

/** Two rows of nine: the largest box for which the advisor looks ahead in a match, and explains, at once. */
const MOST_BOXES = 3 ** 9;

/** In a larger box, each turn is judged alone, by its score. That takes one solve for the whole game. */
export const isLarge = (rules: Rules): boolean => rules.boxCount > MOST_BOXES;

export const isJudgedByShares = ({ rules, format }: Game): boolean => format.players > 1 && !isLarge(rules);
