import * as check from "./check.js";
import { readChoices } from "./choice.js";
import { engine, progressOf, type ProgressOptions } from "./engine.js";
import { Format, type FormatLike } from "./format.js";
import type { Choice } from "./generated/fields.js";
import { rulesFor, seat, type StrategyLike } from "./players.js";
import { Position, type PositionLike, positionJson } from "./position.js";
import { Resource } from "./resource.js";
import { Rules, type RulesLike } from "./rules.js";

export interface MatchSolverOptions extends ProgressOptions {
  /** A known strategy to find the best reply to, in place of perfect play by all. */
  readonly opponent?: StrategyLike | null | undefined;
  /** The seat that replies; 0 by default. */
  readonly seat?: number | null | undefined;
}

/**
 * Exact shares and ranked choices at any point of a match. A seat's share is its chance to win, a win among k counting
 * 1/k; for two players that is the equity, P(win) + P(draw) / 2.
 */
export class MatchSolver extends Resource {
  readonly rules: Rules;
  readonly format: Format;
  /** What a best reply answers, as it was given, or null if all play perfectly. */
  readonly opponent: StrategyLike | null;
  /** The seat that replies to the opponent, or null if all play perfectly. */
  readonly seat: number | null;

  /** A game beyond the limits is refused at once; `supports` tells beforehand. */
  constructor(rules?: RulesLike, format: FormatLike = "rounds", options: MatchSolverOptions = {}) {
    const { opponent = null, seat: given = null } = check.options(options, ["opponent", "seat", "progress"]);
    if (opponent === null && given !== null)
      throw new TypeError("seat goes with opponent: it is the seat that replies");
    const [solved, played] = [rulesFor(rules, opponent), Format.read(format)];
    const [replier, progress] = [check.int(given ?? 0, "the seat"), progressOf(options)];
    const known = opponent === null ? undefined : seat(opponent, solved, played);
    super(engine().match_new(solved.toJson(), played.toJson(), replier, progress, known));
    this.rules = solved;
    this.format = played;
    this.opponent = opponent;
    this.seat = opponent === null ? null : replier;
  }

  /** Whether this game can be solved. It costs nothing to ask. */
  static supports(rules?: RulesLike, format: FormatLike = "rounds"): boolean {
    return engine().match_supports(Rules.read(rules).toJson(), Format.read(format).toJson());
  }

  /** The share of the seat that replies, or else of seat 0, in a game or position; at the start by default. */
  value(game: PositionLike = new Position(this.rules, this.format)): number {
    return engine().match_value(positionJson(game), this.lend());
  }

  /** Each seat's share in a game or position; at the start by default. They add up to 1. */
  shares(game: PositionLike = new Position(this.rules, this.format)): number[] {
    return JSON.parse(engine().match_shares(positionJson(game), this.lend())) as number[];
  }

  /** Ranks the decision that a game or position is at, by the mover's share. Empty once it is over. */
  hint(game: PositionLike): Choice[] {
    return readChoices(engine().match_hint(positionJson(game), this.lend()));
  }
}
