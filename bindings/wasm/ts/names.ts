/** The names of options, each list in the core's order, on which the conversions rely. */

export const PRESETS = Object.freeze([
  "classic",
  "full_house",
  "digits",
  "tile_count",
  "two_tiles",
  "jackpot",
  "three_down",
  "odds",
  "evens",
  "unlucky_seven",
  "twenty",
  "three_hundred",
] as const);
export const SCORINGS = Object.freeze(["sum", "count", "digits"] as const);
export const ONE_DIE_RULES = Object.freeze(["never", "high_shut", "low_total"] as const);
export const MOVE_RULES = Object.freeze(["sum", "face_or_sum"] as const);
export const FORMATS = Object.freeze(["solo", "rounds", "duel"] as const);
export const BOTS = Object.freeze(["easy", "greedy", "medium", "hard", "perfect"] as const);
export const PHASES = Object.freeze(["roll", "shut", "over"] as const);

export type Preset = (typeof PRESETS)[number];
export type Scoring = (typeof SCORINGS)[number];
export type OneDie = (typeof ONE_DIE_RULES)[number];
export type MoveRule = (typeof MOVE_RULES)[number];
export type FormatKind = (typeof FORMATS)[number];
export type Level = (typeof BOTS)[number];
export type Phase = (typeof PHASES)[number];
export type Objective = "score" | "shut" | "target" | "payoff";
