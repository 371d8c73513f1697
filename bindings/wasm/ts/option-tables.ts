/** The core's tables of options, in its order. */

import * as names from "./names.js";
import type { Table } from "./options.js";

// generated: tables
export const RULES_TABLE: Table = [
  { key: "tiles", kind: "tiles", mayBeNull: false },
  { key: "scoring", kind: "name", type: "Scoring", names: names.SCORINGS, mayBeNull: false },
  { key: "oneDie", kind: "name", type: "OneDie", names: names.ONE_DIE_RULES, mayBeNull: false },
  { key: "oneDieForced", kind: "flag", mayBeNull: false },
  { key: "dice", kind: "number", mayBeNull: false },
  { key: "sides", kind: "number", mayBeNull: false },
  { key: "moves", kind: "name", type: "MoveRule", names: names.MOVE_RULES, mayBeNull: false },
  { key: "maxTiles", kind: "number", mayBeNull: true },
  { key: "losingTotals", kind: "numbers", item: "a losing total", mayBeNull: true },
  { key: "oneDieAfter", kind: "numbers", item: "a one_die_after tile", mayBeNull: true, unlistedAt: [] },
  { key: "backRow", kind: "name", type: "BackRow", names: names.BACK_ROWS, mayBeNull: true, unlistedAt: null },
  { key: "frontWeight", kind: "number", mayBeNull: false, unlistedAt: 1 },
  { key: "oneDieLimit", kind: "number", mayBeNull: true, unlistedAt: null },
  { key: "firstTile", kind: "number", mayBeNull: true, unlistedAt: null },
];
export const FORMAT_TABLE: Table = [
  { key: "count", kind: "number", mayBeNull: false },
  { key: "players", kind: "number", mayBeNull: false },
  { key: "shutWins", kind: "flag", mayBeNull: false },
  { key: "limit", kind: "number", mayBeNull: true, unlistedAt: null },
  { key: "knockout", kind: "flag", mayBeNull: false, unlistedAt: false },
  { key: "rotate", kind: "flag", mayBeNull: false, unlistedAt: false },
];
export const ROUNDS_OPTIONS = ["players", "shutWins", "limit", "knockout", "rotate"] as const;
export const DUEL_OPTIONS = ["players"] as const;
// end generated
