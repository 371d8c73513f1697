/** What a turn is played for, as a solver and an evaluation are told it. */

import * as check from "./check.js";
import { engine } from "./engine.js";
import type { Tiles } from "./generated/data.js";
import type { Objective } from "./names.js";
import type { Rules } from "./rules.js";

/** What a turn is played for. Give at most one of these, or else an `objective` that names the other. */
export interface ObjectiveOptions {
  /** The lowest expected `score`, or the highest chance to `shut` the box. */
  readonly objective?: Objective | undefined;
  /** The highest chance of this score or less. */
  readonly target?: number | null | undefined;
  /** The lowest expected value of this function of the final box. */
  readonly payoff?: ((open: Tiles) => number) | undefined;
}

/** @internal */
export const OBJECTIVE_OPTIONS = ["objective", "target", "payoff"] as const;

/** @internal The name, the target and the payoffs, as the module takes them. */
export function readObjective(
  rules: Rules,
  { objective, target, payoff }: ObjectiveOptions,
): [string | undefined, bigint | undefined, Float64Array | undefined] {
  const name = objective === undefined ? undefined : check.text(objective, "objective");
  const limit = target === undefined || target === null ? undefined : check.unsigned(target, "the target");
  if (payoff === undefined) return [name, limit, undefined];
  // Options that disagree, and a lack of memory, are refused before the payoff is asked about every box.
  engine().check_payoff_solver(rules.toJson(), name, limit);
  const pay = (open: Tiles): number => check.float(check.callable(payoff, "payoff")(open), "a payoff");
  return [name, limit, Float64Array.from(rules.boxes(), pay)];
}
