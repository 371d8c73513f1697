/** Hands the game to the board. */

import { type Game, type Outcome, toData } from "shutthebox";
import { ShutTheBoxBoard } from "shutthebox/board";

import { find } from "../dom";
import { isJudgedByShares } from "../judging";
import type { Table } from "../table";
import { hasTotals, points, seatName } from "../words";

export const board = find("shutthebox-board", ShutTheBoxBoard);

/** What the seat's tiles would score, or did, and in a game of several rounds its total. */
function caption({ game, seats }: Table, seat: number): string {
  const [open, score] = [points(game.rules.score(game.boxes[seat] ?? [])), points(game.scores[seat] ?? 0)];
  if (!hasTotals(game.format)) return game.finished[seat] ? `Scored: ${score}` : `Open: ${open}`;
  const total = `${game.knockedOut[seat] ? "Out" : "Total"}: ${score}`;
  // In one of several small trays, a longer caption would wrap, and move the board.
  const hasRoom = seats[seat] === "person" || seats.length < 3;
  return seat === game.player && !game.isOver && hasRoom ? `Open: ${open} · ${total}` : total;
}

/** The numbers of dice that are not sure to block. */
function answerable(game: Game): number[] {
  const { rules, open } = game;
  const hasAnswer = ({ faces }: Outcome): boolean => rules.legalMoves(open, faces).length > 0;
  return game.diceOptions().filter((dice) => rules.rolls({ dice }).some(hasAnswer));
}

function nextLabel(table: Table, isPractice: boolean): string {
  if (table.game.isOver) return isPractice ? "To the review" : "Play again";
  return table.isStuck ? "Try again" : table.canSkip ? "Skip to the end" : "";
}

export function drawBoard(table: Table, isPractice: boolean): void {
  const { game, seats, hint } = table;
  const names = seats.map((_, seat) => seatName(seats, seat));
  board.position = toData(game.position);
  board.history = toData(game.history);
  board.answerable = answerable(game);
  board.hint = hint ? { choices: hint, unit: isJudgedByShares(game) ? "share" : "score" } : null;
  board.seats = seats.flatMap((who, seat) => (who === "person" ? [seat] : []));
  // The board has its own sentences for a lone person without a name.
  board.names = names.map((name) => (name === "You" ? "" : name));
  board.captions = seats.map((_, seat) => caption(table, seat));
  board.message = table.refusal || table.trouble;
  board.note = table.isWaiting ? "Working out best play…" : table.newRecord ? "A new record!" : "";
  board.canUndo = table.canUndo;
  board.canHint = table.personToMove;
  board.next = nextLabel(table, isPractice);
}
