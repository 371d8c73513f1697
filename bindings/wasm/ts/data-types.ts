/** What `toData` gives. These are the definitions of the schema, whose names are the same in every language. */

import type { Action } from "./action.js";
import type { Details, ErrorCode } from "./errors.js";
import type { FormatKind, Phase, Reason } from "./names.js";
import type { Tiles } from "./results.js";

// generated: data
/** A legal action and what it is worth. */
export interface ChoiceData {
  readonly action: Action;
  readonly best: boolean;
  readonly loss: number;
  readonly value: number;
}

/** How a strategy does in one turn. */
export interface EvaluationData {
  readonly distribution: Readonly<Record<string, number>>;
  readonly expected_rolls: number;
  readonly expected_score: number;
  readonly mistakes: readonly MistakeData[];
  readonly objective: string;
  readonly reach: readonly number[] | null;
  readonly regret: number;
  readonly shut_probability: number;
  readonly value: number;
}

/** One entry of a game's history. The fields of the other kinds are null. */
export interface EventData {
  readonly blocked: boolean | null;
  readonly faces: readonly number[] | null;
  readonly kind: "roll" | "shut" | "turn_end";
  readonly open: Tiles;
  readonly player: number;
  readonly round: number;
  readonly score: number | null;
  readonly supplied: boolean | null;
  readonly tiles: Tiles | null;
  readonly total: number | null;
}

export interface FormatData {
  /** How many turns each player has, from 1 to 50; with a limit, at most. */
  readonly count?: number;
  readonly kind: FormatKind;
  /** Whether seats at or above the limit drop out instead, until fewer than two are left. */
  readonly knockout?: boolean;
  /** The game ends after the first round that leaves any total at or above this. */
  readonly limit?: number | null;
  /** How many seats there are, up to 8. */
  readonly players?: number;
  /** Whether each round starts one seat later than the one before. */
  readonly rotate?: boolean;
  /** Whether whoever shuts the box wins alone and at once. */
  readonly shut_wins?: boolean;
}

export interface GameData {
  readonly format: FormatData;
  readonly history: readonly StepData[];
  readonly index: number;
  readonly meta: Readonly<Record<string, string>>;
  readonly rules: RulesData;
  readonly seed: string;
  readonly shutthebox: "game";
  readonly version: number;
}

/** How a match ends. All but the shares is for seat 0. */
export interface MatchEvaluationData {
  readonly draw: number;
  readonly equity: number;
  readonly loss: number;
  readonly shares: readonly number[];
  readonly win: number;
}

/** The results of many matches. */
export interface MatchSimulationData {
  readonly draws: readonly number[];
  readonly equity: number | null;
  readonly format: FormatData;
  readonly games: number;
  readonly rules: RulesData;
  readonly seed: string | null;
  readonly shares: readonly number[] | null;
  readonly standard_error: number | null;
  readonly wins: readonly number[];
}

/** A decision that a strategy gets wrong in a solo turn. */
export interface MistakeData {
  readonly action: Action;
  readonly best: Action;
  readonly faces: readonly number[] | null;
  readonly loss: number;
  readonly open: Tiles;
  readonly probability: number;
}

/** Rolls that the rules cannot tell apart. */
export interface OutcomeData {
  readonly faces: readonly number[];
  readonly probability: number;
  readonly total: number;
  readonly ways: number;
}

/** One seat's totals in a review. */
export interface PlayerReviewData {
  readonly loss: number;
  readonly luck: number;
  readonly result: number;
  readonly start: number;
}

/** The state of play, without the seed and the history. */
export interface PositionData {
  /** Every legal action, in canonical order. */
  readonly actions: readonly Action[];
  /** Each seat's open tiles. */
  readonly boxes: readonly Tiles[];
  /** The roll that waits for an answer. */
  readonly faces: readonly number[] | null;
  readonly finished: readonly boolean[];
  readonly format: FormatData;
  readonly knocked_out: readonly boolean[];
  /** The columns of a box from left to right, each with its tiles from the front to the back. */
  readonly layout: readonly (readonly number[])[];
  /** In the same order, the numbers that are painted on them. */
  readonly numbers: readonly (readonly number[])[];
  /** The mover's open tiles. */
  readonly open: Tiles;
  readonly phase: Phase;
  /** The seat to move or, once the game is over, the one that moved last. */
  readonly player: number;
  readonly round: number;
  readonly rules: RulesData;
  readonly scores: readonly number[];
  readonly winners: readonly number[];
}

/** The best finished turn under one set of rules in one kind of format. */
export interface RecordData {
  /** The kind of game that it was part of. */
  readonly format: FormatKind;
  /** The tiles that it left open. */
  readonly open: Tiles;
  /** The rules that it was played by. */
  readonly rules: RulesData;
  /** Its score. */
  readonly score: number;
}

export interface RecordsData {
  readonly records: readonly RecordData[];
  readonly shutthebox: "records";
  readonly version: number;
}

/** Why a call was refused. */
export interface RefusalData {
  readonly code: ErrorCode;
  readonly details: Details;
  readonly message: string;
  readonly reason: Reason | null;
}

/** A game split into luck and losses. */
export interface ReviewData {
  readonly players: readonly PlayerReviewData[];
  readonly steps: readonly ReviewStepData[];
  readonly unit: string;
}

/** One roll or move of a reviewed game. */
export interface ReviewStepData {
  readonly action: Action;
  readonly best: Action;
  /** What the dice showed, if it was a roll. */
  readonly faces: readonly number[] | null;
  readonly had_choice: boolean;
  readonly loss: number;
  readonly luck: number;
  /** The mover's tiles before it. */
  readonly open: Tiles;
  readonly player: number;
  readonly round: number;
  readonly value: number;
}

/** A roll in a game. */
export interface RollData {
  readonly blocked: boolean;
  readonly faces: readonly number[];
  readonly total: number;
}

export interface RulesData {
  /** A second row behind the front row 1 to n: the `same`, or `reversed`. The back tile painted n is tile 12 + n. */
  readonly back_row?: "same" | "reversed" | null;
  /** How many dice there are, from 1 to 4. */
  readonly dice?: number;
  /** The first move of a turn must include this tile. A first roll with no such move blocks. */
  readonly first_tile?: number | null;
  /** With a back row: how many times an open front tile counts in the score, from 1 to 9. */
  readonly front_weight?: number;
  /** The totals that block whatever is open. */
  readonly losing_totals?: readonly number[] | null;
  /** The most tiles in one move, if there is a limit. */
  readonly max_tiles?: number | null;
  /**
   * Which tiles answer a roll: any that add up to the total (`sum`), one equal to a die or to the total
   * (`face_or_sum`), or the one equal to the total or else one for each die (`faces_or_total`).
   */
  readonly moves?: "sum" | "face_or_sum" | "faces_or_total";
  /**
   * When one die may be rolled: `never`, once no open tile is above the sides (`high_shut`), or once their sum is not
   * (`low_total`).
   */
  readonly one_die?: "never" | "high_shut" | "low_total";
  /** Under `high_shut`: one die is allowed once these tiles are shut, whatever else is open. */
  readonly one_die_after?: readonly number[] | null;
  /** Whether one die, where allowed, is the only choice. */
  readonly one_die_forced?: boolean;
  /** Under `low_total`: one die is allowed once the open tiles add up to this or less, in place of the sides. */
  readonly one_die_limit?: number | null;
  /** What open tiles cost: their `sum`, their `count`, or their `digits` (2, 3, 6 is 236). */
  readonly scoring?: "sum" | "count" | "digits";
  /** How many sides a die has: 2 or more, with dice times sides at most 24. */
  readonly sides?: number;
  /** The tiles that start open: a count, for tiles 1 to n, or a list. Each is from 1 to 24. */
  readonly tiles?: readonly number[] | number;
}

/** The scores of many solo games. */
export interface SimulationData {
  readonly games: number;
  readonly histogram: Readonly<Record<string, number>>;
  readonly mean: number | null;
  readonly rules: RulesData;
  readonly seed: string | null;
  readonly shut_rate: number | null;
  readonly standard_error: number | null;
}

export interface StepData {
  readonly roll?: readonly number[] | null;
  readonly shut?: Tiles | null;
  readonly supplied?: boolean;
}
// end generated
