/** The library's refusals in a player's words. */

import { type Rules, ShutTheBoxError } from "shutthebox";

import { tileName } from "./words";

const DAMAGED = "This file is damaged.";

export function inPlayersWords(error: unknown, rules?: Rules): string {
  if (!(error instanceof ShutTheBoxError)) return "This file cannot be read.";
  const details: Readonly<Record<string, unknown>> = error.details;
  const figure = (name: string): number => Number(details[name]);
  const tile = (): string => (rules ? tileName(rules, figure("tile")) : "");
  switch (error.reason) {
    case "wrong_sum":
      return `That makes ${figure("sum")}, and ${figure("sum") < figure("roll") ? "no open tiles bring it to" : "the roll is"} ${figure("roll")}.`;
    case "hidden_tile":
      return `The tile in front of ${tile()} must be shut too, or first.`;
    case "too_many_tiles":
      return `These rules allow at most ${figure("most")} ${figure("most") === 1 ? "tile" : "tiles"} in a move.`;
    case "first_tile_missing":
      return `The first move of a turn must include ${tile()}.`;
    case "not_face_or_sum":
      return "These rules take one tile only: that of a die, or of the total.";
    case "not_faces_or_total":
      return "These rules take the tile of the total, or one tile for each die.";
    case "not_json":
      return "This is not a file of records. Choose one that Export made.";
    case "wrong_document":
      return "This file holds something other than records. Choose one that Export made.";
    case "cut_short":
      return "This file is incomplete. Export it again.";
    case "newer_version":
      return "This file comes from a newer version of the game.";
    case "too_long":
      return "This file is too large to be one of records.";
    case "too_many_records":
      return `There is room for ${figure("most")} records only.`;
    case "damaged_record":
      return `Record ${figure("record") + 1} of this file is damaged.`;
    default:
      if (error.code === "invalid_save" || error.code === "too_large") return DAMAGED;
      return `${error.message.charAt(0).toUpperCase()}${error.message.slice(1)}.`;
  }
}
