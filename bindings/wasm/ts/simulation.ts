/** Playing many seeded games, and adding up the results. */

import * as check from "./check.js";
import { engine } from "./engine.js";
import { Format, type FormatLike } from "./format.js";
import { formatFor, type StrategyLike, rulesFor, seat, seats } from "./players.js";
import { run } from "./resource.js";
import type { MatchSimulation, Simulation, SimulationOptions } from "./results.js";
import { Rules, type RulesLike } from "./rules.js";
import { Reader, wire } from "./wire.js";

function range(options: SimulationOptions): [seed: bigint, start: bigint, games: bigint] {
  const { seed, start = 0, games } = check.options(options, ["games", "seed", "start", "progress"]);
  return [check.seed(seed), check.unsigned(start, "start"), check.unsigned(games, "games")];
}

/** Options come last, however many arguments are left out. Here they are put first. */
function optionsFirst(given: unknown[], before: readonly string[]): [SimulationOptions, ...unknown[]] {
  if (given.length > before.length + 1)
    throw new TypeError(`only ${before.join(" and ")} may come between the strategy and the options`);
  return [given.at(-1) as SimulationOptions, ...given.slice(0, -1)];
}

function readSolo(reader: Reader, seed: bigint | null, rules: Rules): Simulation {
  return {
    games: reader.number(),
    mean: reader.number(),
    standardError: reader.number(),
    shutRate: reader.number(),
    histogram: reader.counts(),
    seed: reader.flag() ? seed : null,
    rules,
  };
}

const nullIfEmpty = (numbers: number[]): number[] | null => (numbers.length > 0 ? numbers : null);

function readMatches(reader: Reader, seed: bigint | null, rules: Rules, format: Format): MatchSimulation {
  return {
    games: reader.number(),
    wins: reader.numbers(),
    draws: reader.numbers(),
    equity: reader.number(),
    standardError: reader.number(),
    shares: reader.numbers(),
    partsDrawn: nullIfEmpty(reader.numbers()),
    seed: reader.flag() ? seed : null,
    rules,
    format,
  };
}

/** Plays solo games in constant memory. Game g has the dice of `new Game(rules, "solo", { seed, index: g })`. */
export function simulate(strategy: StrategyLike, options: SimulationOptions): Simulation;
export function simulate(strategy: StrategyLike, rules: RulesLike | undefined, options: SimulationOptions): Simulation;
export function simulate(strategy: StrategyLike, ...rest: unknown[]): Simulation {
  const [options, rules] = optionsFirst(rest, ["rules"]);
  const [played, games] = [rulesFor(rules, strategy), range(options)];
  const reader = run(options, (scope, progress) =>
    engine().simulate(seat(scope, strategy, played, Format.solo()), played.packed, ...games, progress),
  );
  return readSolo(reader, games[0], played);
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
  const [played, match, games] = [rulesFor(rules, strategies), formatFor(format, strategies), range(options)];
  const reader = run(options, (scope, progress) =>
    engine().simulateMatch(seats(scope, strategies, played, match), played.packed, match.packed, ...games, progress),
  );
  return readMatches(reader, games[0], played, match);
}

const count = (games: unknown): number => Number(check.unsigned(games, "a count of games"));

/** A stored result of matches may lack the parts of its shared wins. */
type Matches = Omit<MatchSimulation, "shares" | "partsDrawn"> & Partial<MatchSimulation>;

/** A result's numbers for the module, with its own after the rules and the seed. */
function pack({ rules, seed }: Simulation | Matches, own: number[]): Float64Array {
  // Rules that are missing must not pass for the default ones.
  const given = (rules as Rules | undefined) ?? null;
  const halves = (wide: bigint): number[] => [Number(wide >> 32n), Number(BigInt.asUintN(32, wide))];
  return wire([...Rules.read(given).packed, ...check.optional(seed, (it) => halves(check.seed(it))), ...own]);
}

function packSolo(result: Simulation): Float64Array {
  if (!check.isMap(result.histogram)) throw check.wrongType("a histogram", "a Map", result.histogram);
  const pairs = [...result.histogram].flat().map(count);
  return pack(result, [pairs.length, ...pairs]);
}

function packMatches(result: Matches): Float64Array {
  const counts = [...check.list(result.wins, "wins", count), ...check.list(result.draws, "draws", count)];
  const parts = check.optional(result.partsDrawn, (parts) => check.list(parts, "partsDrawn", count));
  return pack(result, [...Format.read(result.format).packed, count(result.games), ...counts, ...parts]);
}

/** The result of both runs together, which had the same rules. Either may have been posted by a worker. */
export function addSimulations(one: Simulation, other: Simulation): Simulation {
  const reader = new Reader(engine().addSimulations(packSolo(one), packSolo(other)));
  return readSolo(reader, one.seed, Rules.read(one.rules));
}

/** As `addSimulations`, for matches, which also had the same format. */
export function addMatchSimulations(one: Matches, other: Matches): MatchSimulation {
  const reader = new Reader(engine().addMatchSimulations(packMatches(one), packMatches(other)));
  return readMatches(reader, one.seed, Rules.read(one.rules), Format.read(one.format));
}
