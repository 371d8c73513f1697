/** The names that the core knows, each list in its order. */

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
  "any_faces",
  "arithmetic",
] as const);
export type Preset = (typeof PRESETS)[number];
export const FORMATS = Object.freeze(["solo", "rounds", "duel"] as const);
export type FormatKind = (typeof FORMATS)[number];
export const BOTS = Object.freeze(["easy", "greedy", "medium", "hard", "perfect", "expert"] as const);
export type Level = (typeof BOTS)[number];
export const REASONS = Object.freeze([
  "wrong_sum",
  "already_shut",
  "hidden_tile",
  "no_tiles",
  "too_many_tiles",
  "first_tile_missing",
  "not_face_or_sum",
  "not_faces_or_total",
  "no_such_tile",
  "repeated_tile",
  "one_die_not_allowed",
  "one_die_forced",
  "wrong_number_of_dice",
  "no_such_face",
  "no_such_total",
  "faces_needed",
  "roll_first",
  "answer_first",
  "game_over",
  "nothing_to_undo",
  "option_out_of_range",
  "option_conflict",
  "unknown_name",
  "not_solved",
  "not_json",
  "cut_short",
  "unreadable",
  "wrong_document",
  "newer_version",
  "too_long",
  "too_deep",
  "damaged_field",
  "contradictory",
  "damaged_step",
  "damaged_record",
  "too_many_records",
  "unsteady",
  "not_an_answer",
] as const);
export type Reason = (typeof REASONS)[number];
export const SEVERITIES = Object.freeze(["best", "slight", "mistake", "blunder"] as const);
export type Severity = (typeof SEVERITIES)[number];
export const SCORINGS = Object.freeze(["sum", "count", "digits"] as const);
export type Scoring = (typeof SCORINGS)[number];
export const ONE_DIE_RULES = Object.freeze(["never", "high_shut", "low_total"] as const);
export type OneDie = (typeof ONE_DIE_RULES)[number];
export const MOVE_RULES = Object.freeze(["sum", "face_or_sum", "faces_or_total"] as const);
export type MoveRule = (typeof MOVE_RULES)[number];
export const BACK_ROWS = Object.freeze(["same", "reversed"] as const);
export type BackRow = (typeof BACK_ROWS)[number];
// end generated

export type Objective = "score" | "shut" | "target" | "payoff";
