/** How the page words things. */

import {
  type Action,
  type Format,
  type FormatKind,
  type Game,
  type OneDie,
  PRESETS,
  type Preset,
  Rules,
  type Scoring,
} from "shutthebox";

import type { Seat } from "./seats";

/** A record holds for any number of rounds. */
export const KIND_NAMES: Record<FormatKind, string> = { solo: "Solo", rounds: "Rounds", duel: "Duel" };
export const SCORING_NAMES: Record<Scoring, string> = {
  sum: "Add the open tiles",
  count: "Count the open tiles",
  digits: "Read as one number",
};
export const ONE_DIE_NAMES: Record<OneDie, string> = {
  high_shut: "Once 7+ are shut",
  low_total: "At 6 or less left",
  never: "Never",
};
export const HOUSE_RULES = "House rules";

export const title = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
export const points = (score: number): string =>
  score.toLocaleString("en", { maximumFractionDigits: score < 1e4 ? 2 : 0 });
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function tileName(rules: Rules, tile: number): string {
  return rules.number(tile) === tile ? String(tile) : `back ${rules.number(tile)}`;
}

export function actionName(rules: Rules, action: Action): string {
  if (action.kind === "shut") return action.tiles.map((tile) => tileName(rules, tile)).join(" + ");
  return action.dice === 1 ? "One die" : `${action.dice} dice`;
}

export function seatName(seats: readonly Seat[], seat: number): string {
  const who = seats[seat] ?? "person";
  const isOnlyOne = seats.filter((it) => it === who).length === 1;
  if (who === "person") return isOnlyOne ? "You" : `Player ${seat + 1}`;
  return isOnlyOne ? `${title(who)} bot` : `${title(who)} bot ${seat + 1}`;
}

/** For where room is short. */
export const shortSeatName = (seats: readonly Seat[], seat: number): string =>
  seatName(seats, seat).replace(" bot", "");

export const listed = (items: readonly string[]): string => new Intl.ListFormat("en-GB").format(items);

/** Whether a player may have more than one turn. */
export const hasRounds = ({ count }: Format): boolean => count !== 1;

/** Whether a player's total can be more than the score of one turn. */
export const hasTotals = (format: Format): boolean => hasRounds(format) || format.handicap !== null;

export function formatName({ kind, count, limit, knockout }: Format): string {
  if (kind !== "rounds") return KIND_NAMES[kind];
  if (limit !== null) return `${knockout ? "Knockout at" : "Playing to"} ${points(limit)}`;
  return counted(count ?? 0, "round");
}

export const gameName = ({ format, rules }: Game): string => `${formatName(format)}, ${rulesName(rules)}`;

const frontRow = (rules: Rules): number[] => rules.layout().flatMap((column) => column.slice(0, 1));

export function tilesName(rules: Rules): string {
  const tiles = frontRow(rules);
  const [first = 0, last = 0] = [tiles[0], tiles.at(-1)];
  return tiles.length > 2 && last - first + 1 === tiles.length ? `${first} to ${last}` : tiles.join(", ");
}

/** How these rules differ from a preset, if it is only in what New game can change. */
function differences(rules: Rules, preset: Preset): string[] | undefined {
  const [usual, { scoring, oneDie }] = [Rules.preset(preset), rules];
  try {
    if (!rules.equals(usual.replace({ tiles: frontRow(rules), oneDie, scoring }))) return undefined;
  } catch {
    // The preset does not go with these tiles or this scoring.
    return undefined;
  }
  return [
    tilesName(usual) === tilesName(rules) ? "" : `tiles ${tilesName(rules)}`,
    usual.scoring === scoring ? "" : `scored by ${scoring}`,
    usual.oneDie === oneDie ? "" : `one die ${ONE_DIE_NAMES[oneDie].toLowerCase()}`,
  ].filter(Boolean);
}

/** The nearest preset, and how the rules differ from it. */
export function rulesName(rules: Rules): string {
  const same = PRESETS.find((preset) => Rules.preset(preset).equals(rules));
  if (same) return title(same);
  const names = PRESETS.flatMap((preset) => {
    const changes = differences(rules, preset);
    return changes ? [[title(preset), ...changes]] : [];
  });
  return names.sort((a, b) => a.length - b.length)[0]?.join(", ") ?? HOUSE_RULES;
}
