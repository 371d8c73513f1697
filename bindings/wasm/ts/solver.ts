import * as check from "./check.js";
import { engine } from "./engine.js";
import type { Objective } from "./names.js";
import { OBJECTIVE_OPTIONS, readObjective } from "./objective.js";
import { Position, type PositionLike } from "./position.js";
import { Resource, withProgress } from "./resource.js";
import type { Choice, Fraction, ObjectiveOptions, ProgressOptions, SolverTable } from "./results.js";
import { Rules, type RulesLike } from "./rules.js";
import { tableOf } from "./table.js";
import { Reader, wire } from "./wire.js";

/** Values are copied out in pieces, so that the module needs no memory for a second table. */
const VALUES_AT_ONCE = 1024;

/** Give at most one of `objective`, `target` and `payoff`, or else an `objective` that names the other. */
export interface SolverOptions extends ObjectiveOptions, ProgressOptions {}

/** Exact best play for one turn, from every box. */
export class Solver extends Resource {
  readonly rules: Rules;
  readonly objective: Objective;
  readonly target: number | null;

  constructor(rules?: RulesLike, options: SolverOptions = {}) {
    const solved = Rules.read(rules);
    const objective = readObjective(solved, check.options(options, [...OBJECTIVE_OPTIONS, "progress"]));
    super(() => withProgress(options, (progress) => engine().solverNew(solved.packed, ...objective, progress)));
    this.rules = solved;
    this.objective = this.use(engine().solverObjective) as Objective;
    this.target = options.target ?? null;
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

  /** The whole strategy as columns: for every box, the choice of dice and then the answer to each roll. */
  table(): SolverTable {
    return this.use((solver) => tableOf(solver, this.rules.boxCount));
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
  hint(game: PositionLike): Choice[] {
    return new Reader(this.use((solver) => engine().hint(solver, Position.read(game)))).choices();
  }
}
