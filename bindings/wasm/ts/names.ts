/** The names of options, each list in the core's order, on which the conversions rely. */

// generated: names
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
  "ten",
  "two_to_go",
  "three_to_go",
  "double_shutter",
] as const);
export type Preset = (typeof PRESETS)[number];
export const FORMATS = Object.freeze(["solo", "rounds", "duel"] as const);
export type FormatKind = (typeof FORMATS)[number];
export const BOTS = Object.freeze(["easy", "greedy", "medium", "hard", "perfect"] as const);
export type Level = (typeof BOTS)[number];
export const SCORINGS = Object.freeze(["sum", "count", "digits"] as const);
export type Scoring = (typeof SCORINGS)[number];
export const ONE_DIE_RULES = Object.freeze(["never", "high_shut", "low_total"] as const);
export type OneDie = (typeof ONE_DIE_RULES)[number];
export const MOVE_RULES = Object.freeze(["sum", "face_or_sum", "faces_or_total"] as const);
export type MoveRule = (typeof MOVE_RULES)[number];
export const BACK_ROWS = Object.freeze(["same", "reversed"] as const);
export type BackRow = (typeof BACK_ROWS)[number];
// end generated

export const PHASES = Object.freeze(["roll", "shut", "over"] as const);
export type Phase = (typeof PHASES)[number];
export type Objective = "score" | "shut" | "target" | "payoff";
