import * as check from "./check.js";
import { engine } from "./engine.js";
import { Format, type FormatLike } from "./format.js";
import { type StrategyLike, rulesFor, seat } from "./players.js";
import { Position, type PositionLike } from "./position.js";
import { Resource, withProgress } from "./resource.js";
import type { Choice, ProgressOptions } from "./results.js";
import { Rules, type RulesLike } from "./rules.js";
import { Reader } from "./wire.js";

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
    const [solved, played, replier] = [
      rulesFor(rules, opponent),
      Format.read(format),
      check.int(given ?? 0, "the seat"),
    ];
    super((scope) => {
      const known = opponent === null ? undefined : seat(scope, opponent, solved, played);
      return withProgress(options, (progress) =>
        engine().matchNew(solved.packed, played.packed, known, replier, progress),
      );
    });
    this.rules = solved;
    this.format = played;
    this.opponent = opponent;
    this.seat = opponent === null ? null : replier;
  }

  /** Whether this game can be solved. It costs nothing to ask. */
  static supports(rules?: RulesLike, format: FormatLike = "rounds"): boolean {
    return engine().matchSupports(Rules.read(rules).packed, Format.read(format).packed);
  }

  /** The share of seat 0 in a game or position; at the start by default. */
  value(game: PositionLike = new Position(this.rules, this.format)): number {
    return this.use((solver) => engine().matchValue(solver, Position.read(game)));
  }

  /** Each seat's share in a game or position; at the start by default. They add up to 1. */
  shares(game: PositionLike = new Position(this.rules, this.format)): number[] {
    return [...this.use((solver) => engine().matchShares(solver, Position.read(game)))];
  }

  /** Ranks the decision that a game or position is at, by the mover's share. Empty once it is over. */
  hint(game: PositionLike): Choice[] {
    return new Reader(this.use((solver) => engine().hint(solver, Position.read(game)))).choices();
  }
}
