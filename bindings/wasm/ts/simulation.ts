/** Playing many seeded games, and adding up the results. */

import * as check from "./check.js";
import { dataOfPosted } from "./data.js";
import { engine, progressOf, type ProgressOptions } from "./engine.js";
import { Format, type FormatLike } from "./format.js";
import type { SeedLike } from "./game.js";
import type { MatchSimulationData, SimulationData } from "./generated/data.js";
import type { MatchSimulation, Simulation } from "./generated/fields.js";
import { seat, seats, startOfMatch, startOfTurn, type StartOptions, type StrategyLike } from "./players.js";
import { resultOf } from "./results.js";
import type { RulesLike } from "./rules.js";

export interface SimulationOptions extends ProgressOptions, StartOptions {
  readonly games: number;
  /** Without one, a seed is drawn. */
  readonly seed?: SeedLike | null | undefined;
  /** The index of the first game; 0 by default. The results of ranges add up to that of the whole. */
  readonly start?: number | undefined;
  /** Whether the result is to have the end of each game, at 9 bytes a seat, for up to 100 million games times seats. */
  readonly keep?: boolean | undefined;
}

/** What is kept of each game is no part of the data of a run. */
declare module "./generated/fields.js" {
  interface Simulation {
    /** With `keep`: the score of each game. */
    readonly scores: Float64Array | null;
  }
  interface MatchSimulation {
    /** With `keep`: the final totals. That of a seat in game g is at `g * players + seat`. */
    readonly scores: Float64Array | null;
    /** With `keep`: in the same order, 1 if the seat won or shares the win, and else 0. */
    readonly winners: Uint8Array | null;
  }
}

type Form = "Simulation" | "MatchSimulation";

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- The type is that of the form.
function runOf<T>(form: Form, json: string, scores: Float64Array | null = null, winners: Uint8Array | null = null): T {
  return resultOf(form, JSON.parse(json) as object, form === "Simulation" ? { scores } : { scores, winners });
}

function range(options: SimulationOptions): [seed: bigint, start: bigint, games: bigint, keep: boolean] {
  const known = ["games", "seed", "start", "keep", "position", "progress"] as const;
  const { seed, start = 0, games, keep = false } = check.options(options, known);
  return [check.seed(seed), check.unsigned(start, "start"), check.unsigned(games, "games"), check.flag(keep, "keep")];
}

/** A result's JSON, and the arrays that were kept. */
type Played = [json: string, scores?: Float64Array, winners?: Uint8Array];

/** Options come last, however many arguments are left out. Here they are put first. */
function optionsFirst(given: unknown[], before: readonly string[]): [SimulationOptions, ...unknown[]] {
  if (given.length > before.length + 1)
    throw new TypeError(`only ${before.join(" and ")} may come between the strategy and the options`);
  return [given.at(-1) as SimulationOptions, ...given.slice(0, -1)];
}

/** Plays solo games. Game g has the dice of `new Game(rules, "solo", { seed, index: g })`. */
export function simulate(strategy: StrategyLike, options: SimulationOptions): Simulation;
export function simulate(strategy: StrategyLike, rules: RulesLike | undefined, options: SimulationOptions): Simulation;
export function simulate(strategy: StrategyLike, ...rest: unknown[]): Simulation {
  const [options, rules] = optionsFirst(rest, ["rules"]);
  const [games, start, progress] = [range(options), startOfTurn(strategy, rules, options), progressOf(options)];
  const player = seat(strategy, start.rules, Format.solo());
  return runOf("Simulation", ...(engine().simulate(start.toJson(), false, ...games, progress, [player]) as Played));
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
  return runOf("MatchSimulation", ...(engine().simulate(start.toJson(), true, ...games, progress, players) as Played));
}

function runJson(run: unknown): string {
  if (!check.isPlain(run)) throw check.wrongType("a simulation", "a result or its data", run);
  // The errors of a single game are not defined, and a sum works them out again.
  const leftOut = { scores: undefined, winners: undefined, standard_error: null, standard_errors: undefined };
  return check.json({ ...(dataOfPosted(run) as object), ...leftOut });
}

/** The kept arrays of both runs, one after the other; null unless both have them. */
function joined<T extends Float64Array | Uint8Array>(
  runs: object[],
  name: string,
  Kept: new (length: number) => T,
): T | null {
  const [one, other] = runs.map((run): unknown => Reflect.get(run, name)) as T[];
  if (!ArrayBuffer.isView(one) || !ArrayBuffer.isView(other)) return null;
  const both = new Kept(one.length + other.length);
  both.set(one);
  both.set(other, one.length);
  return both;
}

/**
 * The result of both runs together. They had the same rules and strategy, and no game in common. Either may be data, or
 * have been posted by a worker. If both kept their games, the sum has those of `one` first; else it has none.
 */
export function addSimulations(one: Simulation | SimulationData, other: Simulation | SimulationData): Simulation {
  const sum = engine().add_simulations(runJson(one), runJson(other));
  return runOf("Simulation", sum, joined([one, other], "scores", Float64Array));
}

/** As `addSimulations`, for matches, which also had the same format. */
export function addMatchSimulations(
  one: MatchSimulation | MatchSimulationData,
  other: MatchSimulation | MatchSimulationData,
): MatchSimulation {
  const [sum, runs] = [engine().add_match_simulations(runJson(one), runJson(other)), [one, other]];
  return runOf("MatchSimulation", sum, joined(runs, "scores", Float64Array), joined(runs, "winners", Uint8Array));
}
