/** All that can stand for a player, as the module takes it. */

import type { Player } from "../generated/glue.js";
import * as check from "./check.js";
import { addToFailure, callback, engine } from "./engine.js";
import { InvalidPositionError } from "./errors.js";
import { Format } from "./format.js";
import type { PositionData } from "./generated/data.js";
import type { Level } from "./names.js";
import { Position, type PositionLike, positionJson } from "./position.js";
import { Resource } from "./resource.js";
import { Rules } from "./rules.js";
import { type Answer, Strategy } from "./strategy.js";

declare module "./errors.js" {
  interface ShutTheBoxError {
    /** Where a strategy was asked, if its answer is what was refused. */
    position?: Position;
  }
}

/** A bot or its name, a solver, an advisor, a `Strategy`, or any function of the position. A named bot lives for one call. */
export type StrategyLike = Level | Resource | Strategy | ((position: Position) => Answer);

const readPosition = (json: string): Position => Position.of(JSON.parse(json) as PositionData);

/** Each action's JSON with its probability. */
function answerJson(answer: unknown): string {
  const weighted = check.isMap(answer) ? [...answer] : [[answer, 1]];
  return JSON.stringify(weighted.map(([action, it]) => [check.action(action), check.float(it, "a probability")]));
}

/** Many functions have no name, or the name of their option, so a digest of their source tells them apart. */
function nameOf(main: { readonly name: string }, ...others: unknown[]): string {
  const source = [main, ...others].map(String).join();
  let digest = 0;
  for (let at = 0; at < source.length; at++) digest = (Math.imul(digest, 31) + source.charCodeAt(at)) >>> 0;
  return `${main.name || "function"}#${digest.toString(16)}`;
}

function asker(answer: (question: string) => unknown, name: string, seesOwnBox: boolean): Player {
  const ask = callback((question: string) => answerJson(answer(question)));
  const failedAt = (json: string): void => {
    addToFailure(() => ({ position: readPosition(json) }));
  };
  return engine().strategy_new({ ask, failedAt }, name, seesOwnBox);
}

/** @internal A player for one call to use up. */
export function seat(player: unknown, rules: Rules, format: Format): Player {
  if (player instanceof Resource) return player.lend();
  if (typeof player === "string") return engine().bot_deferred(player, rules.toJson(), format.toJson());
  if (player instanceof Strategy) return asker((it) => player.answer(it), nameOf(player.tiles, player.dice), true);
  if (typeof player !== "function") {
    throw check.wrongType("a strategy", "a bot or its name, a solver, an advisor, a Strategy or a function", player);
  }
  return asker((it) => (player as (position: Position) => unknown)(readPosition(it)), nameOf(player), false);
}

/** @internal One player for each seat, or one for all of them. A player that repeats is made once. */
export function seats(players: unknown, rules: Rules, format: Format): Player[] {
  const each: unknown[] = Array.isArray(players) ? players : Array<unknown>(format.players).fill(players);
  const seated: Player[] = [];
  try {
    for (const player of each) {
      const earlier = seated[each.indexOf(player)];
      seated.push(earlier ? engine().player_clone(earlier) : seat(player, rules, format));
    }
    return seated;
  } catch (error) {
    for (const unused of seated) unused.free();
    throw error;
  }
}

function madeFor(players: unknown): (Resource & { format?: Format })[] {
  return [players].flat().filter((player) => player instanceof Resource);
}

/** @internal The given rules; else those that one of `players` was made for; else the classic ones. */
export function rulesFor(rules: unknown, players: unknown): Rules {
  return Rules.read(rules === undefined ? madeFor(players)[0]?.rules : rules);
}

/** The given format; else the match that one of `players` was made for; else rounds. */
function formatFor(format: unknown, players: unknown): Format {
  const own = madeFor(players).find((player) => (player.format?.players ?? 1) > 1)?.format;
  return Format.read(format === undefined ? (own ?? "rounds") : format);
}

export interface StartOptions {
  /** Where play starts, in place of the start of a game. The rules and the format are then its own. */
  readonly position?: PositionLike | null | undefined;
}

/** @internal Where a single turn starts. A position of a match stands for the rest of the mover's turn. */
export function startOfTurn(player: unknown, rules: unknown, { position }: StartOptions): Position {
  if (position === undefined || position === null) return new Position(rulesFor(rules, player));
  const start = Position.fromJson(positionJson(position));
  if (rules !== undefined && !Rules.read(rules).equals(start.rules))
    throw new InvalidPositionError("the position has other rules than those given; leave the rules out");
  return start;
}

/** @internal Where a match starts. */
export function startOfMatch(players: unknown, rules: unknown, format: unknown, options: StartOptions): Position {
  if (options.position === undefined || options.position === null)
    return new Position(rulesFor(rules, players), formatFor(format, players));
  const start = startOfTurn(players, rules, options);
  if (format !== undefined && !Format.read(format).equals(start.format))
    throw new InvalidPositionError("the position has another format than that given; leave the format out");
  return start;
}
