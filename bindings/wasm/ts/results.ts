/** The plain data that the library takes and returns. */

import type { Action } from "./action.js";
import type { Format } from "./format.js";
import type { FormatKind, Objective } from "./names.js";
import type { Position } from "./position.js";
import type { Rules } from "./rules.js";

/** Some tiles, rising. Each is the number painted on it, or 12 more in a back row. */
export type Tiles = readonly number[];

/** An action, a number of dice to roll, or the tiles to shut. */
export type ActionLike = Action | number | Iterable<number>;

/** A strategy's answer: one action, or a map of actions to probabilities. */
export type Answer = ActionLike | ReadonlyMap<ActionLike, number>;

/** A safe integer, or a bigint below 2^64. */
export type Seed = number | bigint;

/** A seed, or its digits as in a save. */
export type SeedLike = Seed | string;

export interface ProgressOptions {
  /** Is told the fraction done, up to 1. Returning `false` cancels the call. */
  readonly progress?: ((done: number) => unknown) | undefined;
}

/** What a turn is played for. Give at most one of these, or else an `objective` that names the other. */
export interface ObjectiveOptions {
  /** The lowest expected `score`, which is the default, or the highest chance to `shut` the box. */
  readonly objective?: Objective | undefined;
  /** The highest chance of this score or less. */
  readonly target?: number | null | undefined;
  /** The lowest expected value of this function of the final box. */
  readonly payoff?: ((open: Tiles) => number) | undefined;
}

export interface EvaluationOptions extends ObjectiveOptions, ProgressOptions {
  /** The most mistakes to list; 10 by default. */
  readonly mistakes?: number | undefined;
  /** Whether to give the chance to reach each box. */
  readonly reach?: boolean | undefined;
}

export interface SimulationOptions extends ProgressOptions {
  readonly games: number;
  /** Without one, a seed is drawn. */
  readonly seed?: SeedLike | null | undefined;
  /** The index of the first game; 0 by default. The results of ranges add up to that of the whole. */
  readonly start?: number | undefined;
}

/** A roll in a game. A blocked one has no answer, and has ended the turn. */
export interface Roll {
  readonly faces: readonly number[];
  readonly total: number;
  readonly blocked: boolean;
}

/** Rolls that the rules cannot tell apart: all with one total, or where faces matter all with the same faces. */
export interface Outcome {
  /** The first of these rolls, which stands for all of them. */
  readonly faces: readonly number[];
  readonly total: number;
  /** How many of the equally likely rolls they are. */
  readonly ways: number;
  readonly probability: number;
}

/** One entry of a game's history. `open` is that player's box afterwards. */
export type GameEvent = { readonly player: number; readonly round: number; readonly open: Tiles } & (
  | ({ readonly kind: "roll"; readonly supplied: boolean } & Roll)
  | { readonly kind: "shut"; readonly tiles: Tiles }
  | { readonly kind: "turn_end"; readonly score: number }
);

/** A legal action and what it is worth. */
export interface Choice {
  readonly action: Action;
  /** The value afterwards, with best play from there on. */
  readonly value: number;
  /** How much worse that is than the best choice: never negative, and 0 for a tie. */
  readonly loss: number;
  readonly best: boolean;
}

/** An exact value, in lowest terms. */
export interface Fraction {
  readonly numerator: bigint;
  readonly denominator: bigint;
}

/** A solver's whole strategy, with the rows and cells of the command's `table`. An empty cell is `null`. */
export interface SolverTable {
  /** The open tiles, as in "1 2 5". */
  readonly open: string[];
  /** The total or, where they matter, the faces, as in "3+5". Empty in the row for the choice of dice. */
  readonly roll: (number | string | null)[];
  /** "roll 2 dice", "shut 3+5" or "blocked". */
  readonly action: string[];
  /** The value after the action. Empty if the roll is blocked. */
  readonly value: (number | null)[];
}

/** The best finished turn under one set of rules in one kind of format. */
export interface TurnRecord {
  readonly rules: Rules;
  readonly format: FormatKind;
  readonly score: number;
  readonly open: Tiles;
}

/** A decision that a strategy gets wrong. It adds `probability * loss` to the regret. */
export interface Mistake {
  readonly position: Position;
  readonly action: Action;
  readonly best: Action;
  readonly loss: number;
  /** The chance that a turn gets here and does this. */
  readonly probability: number;
}

/** How a strategy does in one turn, without sampling. */
export interface Evaluation {
  readonly expectedScore: number;
  readonly shutProbability: number;
  /** Each score that can occur, rising, with its probability. */
  readonly distribution: ReadonlyMap<number, number>;
  /** How much worse the value is than with best play: never negative. */
  readonly regret: number;
  /** The decisions that add most to the regret, the worst first. */
  readonly mistakes: readonly Mistake[];
  /** What the value, the regret and the mistakes are measured by. */
  readonly objective: Objective;
  /** What the strategy can expect by that objective. */
  readonly value: number;
  /** The mean number of rolls in a turn. A roll that blocks counts. */
  readonly expectedRolls: number;
  /** If it was asked for: the chance that a turn gets to each box, indexed by `rules.index(open)`. */
  readonly reach: Float64Array | null;
}

/** How a match ends, without sampling. All but the shares is for seat 0. */
export interface MatchEvaluation {
  readonly win: number;
  readonly draw: number;
  readonly loss: number;
  readonly equity: number;
  /** Each seat's chance to win, a win among k counting 1/k. They add up to 1. */
  readonly shares: readonly number[];
}

/** The scores of many solo games. */
export interface Simulation {
  readonly games: number;
  readonly mean: number;
  readonly standardError: number;
  readonly shutRate: number;
  /** Each score that occurred, rising, with the number of games that had it. */
  readonly histogram: ReadonlyMap<number, number>;
  /** `null` for a sum over several seeds. */
  readonly seed: bigint | null;
  readonly rules: Rules;
}

/** The results of many matches. */
export interface MatchSimulation {
  readonly games: number;
  /** For each seat, how many it won alone. */
  readonly wins: readonly number[];
  /** For each seat, how many wins it shared. */
  readonly draws: readonly number[];
  /** The share of wins plus half the share of draws, for seat 0. */
  readonly equity: number;
  readonly standardError: number;
  /** Each seat's part of all wins, a win among k counting 1/k. They add up to 1, or are NaN without `partsDrawn`. */
  readonly shares: readonly number[];
  /** For each seat, its part of the wins that it shared, in 840ths. `null` for a sum over a result that lacked them. */
  readonly partsDrawn: readonly number[] | null;
  /** `null` for a sum over several seeds. */
  readonly seed: bigint | null;
  readonly rules: Rules;
  readonly format: Format;
}

/** One roll or move of a reviewed game. */
export interface ReviewStep {
  /** The position before it. */
  readonly position: Position;
  readonly player: number;
  readonly round: number;
  /** Whether more than one action was legal. */
  readonly hadChoice: boolean;
  readonly action: Action;
  readonly best: Action;
  readonly loss: number;
  /** What the dice showed, if it was a roll. */
  readonly faces: readonly number[] | null;
  /** How much better than the average that roll was for the player; 0 for a move. */
  readonly luck: number;
  /** Afterwards: the value of the player's turn, or in a match the share of seat 0. */
  readonly value: number;
}

/**
 * One seat's totals. In score, `result = start - luck + loss`. In equity, `result = start + luck - loss`, less the
 * other seat's luck and plus its loss.
 */
export interface PlayerReview {
  readonly start: number;
  readonly luck: number;
  readonly loss: number;
  readonly result: number;
}

/** A game split into luck, which is positive when it helps, and losses, which are never negative. */
export interface Review {
  readonly unit: "equity" | "share" | Objective;
  readonly steps: readonly ReviewStep[];
  /** The steps where the player had a choice. */
  readonly decisions: readonly ReviewStep[];
  /** The steps that rolled dice. */
  readonly rolls: readonly ReviewStep[];
  readonly players: readonly PlayerReview[];
}
