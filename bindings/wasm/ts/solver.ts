import * as check from "./check.js";
import { engine } from "./engine.js";
import type { Game } from "./game.js";
import type { Objective } from "./names.js";
import { Position } from "./position.js";
import { Resource, withProgress } from "./resource.js";
import type { Choice, Fraction, ProgressOptions, Tiles } from "./results.js";
import { Rules, type RulesLike } from "./rules.js";
import { Reader, wire } from "./wire.js";

/** Values are copied out in pieces, so that the module needs no memory for a second table. */
const VALUES_AT_ONCE = 1024;

/** Give at most one of `objective`, `target` and `payoff`, or else an `objective` that names the other. */
export interface SolverOptions extends ProgressOptions {
  /** The lowest expected `score`, which is the default, or the highest chance to `shut` the box. */
  readonly objective?: Objective | undefined;
  /** Plays for the highest chance of this score or less. */
  readonly target?: number | null | undefined;
  /** Plays for the lowest expected value of this function of the final box. */
  readonly payoff?: ((open: Tiles) => number) | undefined;
}

/** Exact best play for one turn, from every box. */
export class Solver extends Resource {
  readonly rules: Rules;
  readonly objective: Objective;
  readonly target: number | null;

  constructor(rules?: RulesLike, options: SolverOptions = {}) {
    const solved = Rules.read(rules);
    const { objective, target, payoff } = check.options(options, ["objective", "target", "payoff", "progress"]);
    const name = objective === undefined ? undefined : check.text(objective, "objective");
    const limit = target === undefined || target === null ? undefined : check.unsigned(target, "the target");
    const pay = (open: Tiles): number => check.float(check.callable(payoff, "payoff")?.(open), "a payoff");
    // Options that disagree, and a lack of memory, are refused before the payoff is asked about every box.
    if (payoff !== undefined) engine().checkPayoffSolver(solved.packed, name, limit);
    const payoffs = payoff === undefined ? undefined : Float64Array.from(solved.boxes(), pay);
    super(() => withProgress(options, (progress) => engine().solverNew(solved.packed, name, limit, payoffs, progress)));
    this.rules = solved;
    this.objective = this.use(engine().solverObjective) as Objective;
    this.target = target ?? null;
  }

  /** The value of a box before the roll; of the full box by default. */
  value(open: Iterable<number> = this.rules.tiles): number {
    return this.use((solver) => engine().solverValue(solver, wire(check.tiles(open))));
  }

  /** That value as a fraction, worked out anew in whole numbers, for up to 16 open tiles. */
  exactValue(open: Iterable<number> = this.rules.tiles): Fraction {
    const fraction = this.use((solver) => engine().solverExactValue(solver, wire(check.tiles(open))));
    const [numerator = 0n, denominator = 1n] = fraction.split("/").map(BigInt);
    return { numerator, denominator };
  }

  /** A copy of every box's value, indexed by `rules.index(open)`. */
  values(): Float64Array {
    const values = new Float64Array(this.rules.boxCount);
    for (let first = 0; first < values.length; first += VALUES_AT_ONCE) {
      values.set(
        this.use((solver) => engine().solverValues(solver, first, VALUES_AT_ONCE)),
        first,
      );
    }
    return values;
  }

  /** Every answer to `roll`, a total or the faces, best first. Empty if the roll is blocked. */
  rankMoves(open: Iterable<number>, roll: number | Iterable<number>): Choice[] {
    return new Reader(
      this.use((solver) => engine().solverRankMoves(solver, wire(check.tiles(open)), wire(check.roll(roll)))),
    ).choices();
  }

  /** Every allowed number of dice, best first. */
  rankDice(open: Iterable<number>): Choice[] {
    return new Reader(this.use((solver) => engine().solverRankDice(solver, wire(check.tiles(open))))).choices();
  }

  /** Ranks the decision that a game or position is at, for the mover's turn alone. Empty once it is over. */
  hint(game: Game | Position): Choice[] {
    return new Reader(this.use((solver) => engine().hint(solver, Position.read(game)))).choices();
  }
}
