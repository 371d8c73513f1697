/** The core's tables of options, in its order. */

import * as names from "./names.js";
import type { Table } from "./options.js";

// generated: tables
export const RULES_TABLE: Table = [
  { key: "tiles", kind: "tiles", mayBeNull: false, version: 1 },
  { key: "scoring", kind: "name", type: "Scoring", names: names.SCORINGS, mayBeNull: false, version: 1 },
  { key: "oneDie", kind: "name", type: "OneDie", names: names.ONE_DIE_RULES, mayBeNull: false, version: 1 },
  { key: "oneDieForced", kind: "flag", mayBeNull: false, version: 1 },
  { key: "dice", kind: "number", mayBeNull: false, version: 1 },
  { key: "sides", kind: "number", mayBeNull: false, version: 1 },
  { key: "moves", kind: "name", type: "MoveRule", names: names.MOVE_RULES, mayBeNull: false, version: 1 },
  { key: "maxTiles", kind: "number", mayBeNull: true, version: 1 },
  { key: "losingTotals", kind: "numbers", item: "a losing total", mayBeNull: true, version: 1 },
  { key: "oneDieAfter", kind: "numbers", item: "a one_die_after tile", mayBeNull: true, version: 2 },
  { key: "backRow", kind: "name", type: "BackRow", names: names.BACK_ROWS, mayBeNull: true, version: 2 },
  { key: "frontWeight", kind: "number", mayBeNull: false, version: 2 },
];
export const FORMAT_TABLE: Table = [
  { key: "count", kind: "number", mayBeNull: false, version: 1 },
  { key: "players", kind: "number", mayBeNull: false, version: 1 },
  { key: "shutWins", kind: "flag", mayBeNull: false, version: 1 },
  { key: "limit", kind: "number", mayBeNull: true, version: 2 },
  { key: "knockout", kind: "flag", mayBeNull: false, version: 2 },
];
export const ROUNDS_OPTIONS = ["players", "shutWins", "limit", "knockout"] as const;
export const DUEL_OPTIONS = ["players"] as const;
// end generated
