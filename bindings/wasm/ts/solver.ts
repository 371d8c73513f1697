import * as check from "./check.js";
import { readChoices } from "./choice.js";
import { tableOfBoxes, withData } from "./data.js";
import { engine, progressOf, type ProgressOptions } from "./engine.js";
import type { Choice } from "./generated/fields.js";
import type { Objective } from "./names.js";
import { OBJECTIVE_OPTIONS, type ObjectiveOptions, readObjective } from "./objective.js";
import { type PositionLike, positionJson } from "./position.js";
import { Resource } from "./resource.js";
import { Rules, type RulesLike } from "./rules.js";
import { type SolverTable, tableOf } from "./table.js";

/** An exact value, in lowest terms. */
export interface Fraction {
  readonly numerator: bigint;
  readonly denominator: bigint;
  toJSON(): string;
}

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
    super(engine().solver_new(solved.toJson(), ...objective, progressOf(options)));
    this.rules = solved;
    this.objective = engine().solver_objective(this.lend()) as Objective;
    this.target = options.target ?? null;
  }

  /** The value of a box before the roll; of the full box by default. */
  value(open: Iterable<number> = this.rules.tiles): number {
    return engine().solver_value(check.tiles(open), this.lend());
  }

  /** That value as a fraction, worked out anew in whole numbers, for up to 16 open tiles. */
  exactValue(open: Iterable<number> = this.rules.tiles): Fraction {
    const fraction = engine().solver_exact_value(check.tiles(open), this.lend());
    const [numerator = 0n, denominator = 1n] = fraction.split("/").map(BigInt);
    return Object.freeze(withData({ numerator, denominator }, () => fraction));
  }

  /** A copy of every box's value, indexed by `rules.index(open)`. */
  values(): Float64Array {
    const values = tableOfBoxes(this.rules.boxCount);
    engine().solver_values(values, this.lend());
    return values;
  }

  /** The whole strategy as columns: for every box, the choice of dice and then the answer to each roll. */
  table(): SolverTable {
    return tableOf(this, this.rules.boxCount);
  }

  /** Every answer to `roll`, a total or the faces, best first. Empty if the roll is blocked. */
  rankMoves(open: Iterable<number>, roll: number | Iterable<number>): Choice[] {
    return readChoices(engine().solver_rank_moves(check.tiles(open), ...check.roll(roll), this.lend()));
  }

  /** Every allowed number of dice, best first. */
  rankDice(open: Iterable<number>): Choice[] {
    return readChoices(engine().solver_rank_dice(check.tiles(open), this.lend()));
  }

  /** Ranks the decision that a game or position is at, for the mover's turn alone. Empty once it is over. */
  hint(game: PositionLike): Choice[] {
    return readChoices(engine().solver_hint(positionJson(game), this.lend()));
  }
}
