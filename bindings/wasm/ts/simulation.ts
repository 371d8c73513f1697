/** Playing many seeded games, and adding up the results. */

import * as check from "./check.js";
import { dataOfPosted } from "./data.js";
import { engine, progressOf, type ProgressOptions } from "./engine.js";
import { Format, type FormatLike } from "./format.js";
import type { SeedLike } from "./game.js";
import type { MatchSimulationData, SimulationData } from "./generated/data.js";
import type { MatchSimulation, Simulation } from "./generated/fields.js";
import { seat, seats, startOfMatch, startOfTurn, type StartOptions, type StrategyLike } from "./players.js";
import { readResult } from "./results.js";
import type { RulesLike } from "./rules.js";

export interface SimulationOptions extends ProgressOptions, StartOptions {
  readonly games: number;
  /** Without one, a seed is drawn. */
  readonly seed?: SeedLike | null | undefined;
  /** The index of the first game; 0 by default. The results of ranges add up to that of the whole. */
  readonly start?: number | undefined;
}

function range(options: SimulationOptions): [seed: bigint, start: bigint, games: bigint] {
  const { seed, start = 0, games } = check.options(options, ["games", "seed", "start", "position", "progress"]);
  return [check.seed(seed), check.unsigned(start, "start"), check.unsigned(games, "games")];
}

/** Options come last, however many arguments are left out. Here they are put first. */
function optionsFirst(given: unknown[], before: readonly string[]): [SimulationOptions, ...unknown[]] {
  if (given.length > before.length + 1)
    throw new TypeError(`only ${before.join(" and ")} may come between the strategy and the options`);
  return [given.at(-1) as SimulationOptions, ...given.slice(0, -1)];
}

/** Plays solo games in constant memory. Game g has the dice of `new Game(rules, "solo", { seed, index: g })`. */
export function simulate(strategy: StrategyLike, options: SimulationOptions): Simulation;
export function simulate(strategy: StrategyLike, rules: RulesLike | undefined, options: SimulationOptions): Simulation;
export function simulate(strategy: StrategyLike, ...rest: unknown[]): Simulation {
  const [options, rules] = optionsFirst(rest, ["rules"]);
  const [games, start, progress] = [range(options), startOfTurn(strategy, rules, options), progressOf(options)];
  const player = seat(strategy, start.rules, Format.solo());
  return readResult("Simulation", engine().simulate(start.toJson(), ...games, progress, player));
}

/** As `simulate`, for matches with one strategy for each seat. */
export function simulateMatch(
  strategies: StrategyLike | readonly StrategyLike[],
  options: SimulationOptions,
): MatchSimulation;
export function simulateMatch(
  strategies: StrategyLike | readonly StrategyLike[],
  rules: RulesLike | undefined,
  options: SimulationOptions,
): MatchSimulation;
export function simulateMatch(
  strategies: StrategyLike | readonly StrategyLike[],
  rules: RulesLike | undefined,
  format: FormatLike | undefined,
  options: SimulationOptions,
): MatchSimulation;
export function simulateMatch(strategies: StrategyLike | readonly StrategyLike[], ...rest: unknown[]): MatchSimulation {
  const [options, rules, format] = optionsFirst(rest, ["rules", "format"]);
  const [games, start] = [range(options), startOfMatch(strategies, rules, format, options)];
  const [progress, players] = [progressOf(options), seats(strategies, start.rules, start.format)];
  return readResult("MatchSimulation", engine().simulate_match(start.toJson(), ...games, progress, players));
}

function runJson(run: unknown): string {
  if (!check.isPlain(run)) throw check.wrongType("a simulation", "a result or its data", run);
  // The error of a single game is not defined, and a sum works it out again.
  return check.json({ ...(dataOfPosted(run) as object), standard_error: null });
}

/**
 * The result of both runs together. They had the same rules and strategy, and no game in common. Either may be data, or
 * have been posted by a worker.
 */
export function addSimulations(one: Simulation | SimulationData, other: Simulation | SimulationData): Simulation {
  return readResult("Simulation", engine().add_simulations(runJson(one), runJson(other)));
}

/** As `addSimulations`, for matches, which also had the same format. */
export function addMatchSimulations(
  one: MatchSimulation | MatchSimulationData,
  other: MatchSimulation | MatchSimulationData,
): MatchSimulation {
  return readResult("MatchSimulation", engine().add_match_simulations(runJson(one), runJson(other)));
}
