/** All that can stand for a player, as handles in the module. */

import type { Bot } from "./bot.js";
import * as check from "./check.js";
import { engine } from "./engine.js";
import { ShutTheBoxError } from "./errors.js";
import { Format } from "./format.js";
import type { MatchSolver } from "./match-solver.js";
import type { Level } from "./names.js";
import { Position } from "./position.js";
import { Resource, Scope } from "./resource.js";
import type { Answer } from "./results.js";
import { Rules } from "./rules.js";
import type { Solver } from "./solver.js";
import { Strategy } from "./strategy.js";
import { wire } from "./wire.js";

/** A bot or its name, a solver, a `Strategy`, or any function of the position. A named bot lives for one call. */
export type StrategyLike = Level | Bot | Solver | MatchSolver | Strategy | ((position: Position) => Answer);

/** Asks a caller's function. Whatever goes wrong carries the position. */
function ask(answer: (position: Position) => unknown, position: Position): number[] {
  try {
    const given = answer(position);
    const weighted: [unknown, unknown][] = check.isMap(given) ? [...given] : [[given, 1]];
    const numbers = check.list(weighted, "probabilities", (entry) => {
      const [action, probability] = entry as [unknown, unknown];
      return [...check.action(action), check.float(probability, "a probability")];
    });
    engine().checkPolicy(position.packed, wire(numbers));
    return numbers;
  } catch (error) {
    if (error instanceof Error && !("position" in error) && Reflect.set(error, "position", position)) {
      if (error instanceof ShutTheBoxError)
        error.message = `the strategy failed at [${String(position)}]: ${error.message}`;
    }
    throw error;
  }
}

/** The handle of a caller's function. Given `rules`, it is asked up front if its answers fit in a table. */
function asker(scope: Scope, answer: (position: Position) => unknown, ownBox: boolean, rules?: Rules): number {
  const callback = scope.callback((position) => ask(answer, Position.unpack(position)));
  return scope.handle(engine().strategyNew(callback, ownBox, rules?.packed));
}

/** A `Strategy` has no `dispose`, so only this many tables are kept. */
const MOST_TABLES = 4;
/** The one that was used last comes first. */
const tables: { strategy: Strategy; rules: Rules; handle: number; scope: Scope }[] = [];

function seatStrategy(scope: Scope, strategy: Strategy, rules: Rules, tabulate: boolean): number {
  const answer = strategy.answer.bind(strategy);
  const place = tables.findIndex((table) => table.strategy === strategy && table.rules.equals(rules));
  if (place < 0 && !tabulate) return asker(scope, answer, true);
  const [kept] = place < 0 ? [] : tables.splice(place, 1);
  const table =
    kept ?? Scope.run((own) => ({ strategy, rules, handle: asker(own, answer, true, rules), scope: own.hold() }));
  scope.include(table.scope);
  tables.unshift(table);
  for (const dropped of tables.splice(MOST_TABLES)) dropped.scope.release();
  return table.handle;
}

/** @internal The handle of `player`, which lives as long as `scope`. Without `tabulate`, no new table is made. */
export function seat(scope: Scope, player: unknown, rules: Rules, format: Format, tabulate = true): number {
  if (player instanceof Resource) return player.lend(scope);
  if (player instanceof Strategy) return seatStrategy(scope, player, rules, tabulate);
  if (typeof player === "function") return asker(scope, player as (position: Position) => unknown, false);
  if (typeof player !== "string") {
    throw check.wrongType("a strategy", "a bot or its name, a solver, a Strategy or a function", player);
  }
  return scope.handle(engine().botDeferred(player, rules.packed, format.packed));
}

/** @internal One player for each seat, or one for all of them. A player that repeats is made once. */
export function seats(scope: Scope, players: unknown, rules: Rules, format: Format, tabulate = true): Uint32Array {
  const each: unknown[] = Array.isArray(players) ? players : Array<unknown>(format.players).fill(players);
  const handles = new Map([...new Set(each)].map((player) => [player, seat(scope, player, rules, format, tabulate)]));
  return Uint32Array.from(each, (player) => handles.get(player) ?? 0);
}

function madeFor(players: unknown): { rules?: Rules; format?: Format }[] {
  return [players].flat().filter((player) => player instanceof Resource) as { rules?: Rules; format?: Format }[];
}

/** @internal The given rules; else those that one of `players` was made for; else the classic ones. */
export function rulesFor(rules: unknown, players: unknown): Rules {
  return Rules.read(rules === undefined ? madeFor(players)[0]?.rules : rules);
}

/** @internal The given format; else the match that one of `players` was made for; else rounds. */
export function formatFor(format: unknown, players: unknown): Format {
  const own = madeFor(players).find((player) => (player.format?.players ?? 1) > 1)?.format;
  return Format.read(format === undefined ? (own ?? "rounds") : format);
}
