/** The library's refusals in a player's words. Its own messages are for programmers, and are never shown. */

import { type Rules, ShutTheBoxError } from "shutthebox";

import { counted, listed, tileName } from "./words";

const reasonOf = (error: unknown): ShutTheBoxError["reason"] =>
  error instanceof ShutTheBoxError ? error.reason : null;

function detail(error: unknown, name: string): unknown {
  const details: Readonly<Record<string, unknown>> = error instanceof ShutTheBoxError ? error.details : {};
  return details[name];
}

const figure = (error: unknown, name: string): number => Number(detail(error, name));

/** Why no move has all the picked tiles. */
export function aboutPick(error: unknown, rules: Rules): string {
  const tile = (): string => tileName(rules, figure(error, "tile"));
  switch (reasonOf(error)) {
    case "wrong_sum": {
      const [sum, roll] = [figure(error, "sum"), figure(error, "roll")];
      if (sum > roll) return `That makes ${sum}, and the roll is ${roll}.`;
      // Open tiles may well make up the rest, in a move that the rules forbid.
      const move = rules.maxTiles === null ? "allowed move" : `move of up to ${counted(rules.maxTiles, "tile")}`;
      return `That makes ${sum}, and no ${move} brings it to ${roll}.`;
    }
    case "hidden_tile":
      return `The tile in front of ${tile()} must be shut too, or first.`;
    case "too_many_tiles":
      return `These rules allow at most ${counted(figure(error, "most"), "tile")} in a move.`;
    case "first_tile_missing":
      return `The first move of a turn must include ${tile()}.`;
    case "not_face_or_sum":
      return "These rules take one tile only: that of a die, or of the total.";
    case "not_faces_or_total":
      return "These rules take the tile of the total, or one tile for each die.";
    case "not_an_answer": {
      const numbers = (name: string): string => listed((detail(error, name) as readonly number[]).map(String));
      return `No move for a roll of ${numbers("faces")} has ${numbers("tiles")} in it.`;
    }
    default:
      return "No move has those tiles.";
  }
}

/** Why New game cannot start what is chosen. */
export function aboutSettings(error: ShutTheBoxError): string {
  const option = detail(error, "option");
  if (error.reason === "option_out_of_range") {
    return `${option === "limit" ? "The limit" : "The number of rounds"} must be ${figure(error, "least")} or more.`;
  }
  if (option === "back_row") return "Two rows of tiles cannot be read as one number. Choose another scoring.";
  return "These settings do not go together.";
}

/** Why a file cannot be imported. */
export function aboutFile(error: unknown): string {
  switch (reasonOf(error)) {
    case "not_json":
    case "wrong_document":
      return "This file holds neither records nor a game.";
    case "cut_short":
      return "This file is incomplete. Export it again.";
    case "newer_version":
      return "This file comes from a newer version of the game.";
    case "too_long":
      return "This file is too large to hold records or a game.";
    case "too_many_records":
      return `There is room for ${figure(error, "most")} records only.`;
    case "damaged_record":
      return `Record ${figure(error, "record") + 1} of this file is damaged.`;
    default:
      return error instanceof ShutTheBoxError ? "This file is damaged." : "This file cannot be read.";
  }
}
