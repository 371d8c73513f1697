/** Hands the game to the board. */

import { type Game, toData } from "shutthebox";
import { ShutTheBoxBoard } from "shutthebox/board";

import { find, part } from "../dom";
import type { Table } from "../table";
import { hasRounds, points, seatName } from "../words";

export const board = find("shutthebox-board", ShutTheBoxBoard);

/** What the seat's tiles would score, or did, and in a game of several rounds its total. */
function caption(game: Game, seat: number): string {
  const toMove = seat === game.player && !game.isOver;
  const last = game.history.filter((event) => event.player === seat).at(-1);
  const turn = points(game.rules.score((toMove ? game.open : last?.open) ?? game.rules.tiles));
  const total = `${game.knockedOut[seat] ? "Out" : "Total"}: ${points(game.scores[seat] ?? 0)}`;
  if (hasRounds(game.format)) return toMove ? `Open: ${turn} · ${total}` : total;
  return `${!toMove && last?.kind === "turn_end" ? "Scored" : "Open"}: ${turn}`;
}

export function drawBoard(table: Table): void {
  const { game, seats, hint } = table;
  const names = seats.map((_, seat) => seatName(seats, seat));
  board.position = toData(game.position);
  board.history = toData(game.history);
  board.hint = hint ? { choices: hint.choices, unit: hint.inEquity ? "share" : "score" } : null;
  board.seats = seats.flatMap((who, seat) => (who === "person" ? [seat] : []));
  // The board has its own sentences for a lone person without a name.
  board.names = names.map((name) => (name === "You" ? "" : name));
  board.captions = seats.map((_, seat) => caption(game, seat));
  board.message = table.refusal || table.trouble;
  board.note = table.newRecord ? "A new record!" : "";
  board.canUndo = table.canUndo;
  board.canHint = table.personToMove;
  board.next = game.isOver ? "Play again" : table.isStuck ? "Try again" : "";
}

export function drawProgress(done: number | null): void {
  part("working").hidden = done === null;
  find("#working progress", HTMLProgressElement).value = done ?? 0;
}
