/** How the page words things. */

import {
  type Action,
  type FormatKind,
  type Game,
  type OneDie,
  PRESETS,
  type Preset,
  Rules,
  type Scoring,
} from "shutthebox";

import { hasKnownOptions, type Seat } from "./seats";

export const FORMAT_NAMES: Record<FormatKind, string> = { solo: "Solo", rounds: "Five rounds", duel: "Duel" };
export const SCORING_NAMES: Record<Scoring, string> = {
  sum: "Add the open tiles",
  count: "Count the open tiles",
  digits: "Read them as one number",
};
export const ONE_DIE_NAMES: Record<OneDie, string> = {
  high_shut: "Once 7+ are shut",
  low_total: "At 6 or less left",
  never: "Never",
};

export const title = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
export const points = (score: number): string =>
  score.toLocaleString("en", { maximumFractionDigits: score < 1e4 ? 2 : 0 });

export function actionName(action: Action): string {
  return action.kind === "shut" ? action.tiles.join(" + ") : action.dice === 1 ? "One die" : "Two dice";
}

export function seatName(seats: readonly Seat[], seat: number): string {
  const who = seats[seat] ?? "person";
  if (who !== "person") return `${title(who)} bot`;
  return seats.filter((it) => it === "person").length > 1 ? `Player ${seat + 1}` : "You";
}

/** The nearest preset, and how the rules differ from it. */
export function rulesName(rules: Rules): string {
  const differences = (preset: Preset): string[] | undefined => {
    const usual = Rules.preset(preset);
    if (usual.equals(rules)) return [];
    if (usual.dice !== rules.dice || !hasKnownOptions(usual)) return undefined;
    const { tiles, scoring, oneDie } = usual;
    if (!rules.equals(usual.replace({ tiles: rules.tiles, oneDie: rules.oneDie, scoring: rules.scoring })))
      return undefined;
    return [
      String(tiles) === String(rules.tiles) ? "" : `${rules.tiles.length} tiles`,
      scoring === rules.scoring ? "" : `scored by ${rules.scoring}`,
      oneDie === rules.oneDie ? "" : `one die ${ONE_DIE_NAMES[rules.oneDie].toLowerCase()}`,
    ].filter(Boolean);
  };
  const names = PRESETS.map((preset) => [title(preset), differences(preset)] as const).flatMap(([name, changes]) =>
    changes ? [[name, ...changes]] : [],
  );
  return names.sort((a, b) => a.length - b.length)[0]?.join(", ") ?? "House rules";
}

export function outcome(game: Game, seats: readonly Seat[]): string {
  const [winner, other] = game.winners;
  if (winner === undefined) return `You scored ${points(game.scores[0] ?? 0)}.`;
  if (other !== undefined) return "A draw.";
  const name = seatName(seats, winner);
  return name === "You" ? "You win!" : `${name} wins.`;
}

/** What has just happened, and what is next. */
export function news(game: Game, seats: readonly Seat[]): string {
  const [before, last] = [game.history.at(-2), game.history.at(-1)];
  const [who, mover] = [seatName(seats, last?.player ?? 0), seatName(seats, game.player)];
  const next = game.isOver ? outcome(game, seats) : mover === "You" ? "Your roll." : `${mover} to roll.`;
  switch (last?.kind) {
    case undefined:
      return next;
    case "roll":
      return `${who} rolled ${last.total}.${seats[last.player] === "person" ? " Pick tiles to shut." : ""}`;
    case "shut":
      return `${who} shut ${last.tiles.join(" + ")}. ${next}`;
    case "turn_end": {
      if (before?.kind !== "roll") return `${who} shut the box! ${next}`;
      return `${who} rolled ${before.total}. Blocked! ${seats.length > 1 ? `That scores ${points(last.score)}. ` : ""}${next}`;
    }
  }
}
