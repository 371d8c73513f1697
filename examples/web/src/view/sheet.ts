/** The score sheet. */

import { type Game, Position } from "shutthebox";

import { fill, make, part } from "../dom";
import type { Table } from "../table";
import { formatName, hasTotals, listed, points, seatName, shortSeatName } from "../words";
import { grid } from "./grid";

/** Of a long match, only so many rounds are listed before they are played. */
const MOST_EMPTY_ROUNDS = 5;

const cell = (score: number | null | undefined): string =>
  score === null || score === undefined ? "–" : points(score);

function scoreRows({ rules, format, start, history, round, scores, finished }: Game): string[][] {
  if (!hasTotals(format)) return [["Score", ...scores.map((score, seat) => cell(finished[seat] ? score : null))]];
  // With a limit, nobody knows how many rounds there will be.
  const last = format.limit === null ? Math.min(format.count ?? round, round + MOST_EMPTY_ROUNDS) : round;
  const rounds = Array.from({ length: last - start.round + 1 }, (_, at) => [
    String(start.round + at),
    ...scores.map(() => cell(null)),
  ]);
  for (const event of history) {
    if (event.kind === "turn_end") rounds[event.round - start.round]?.splice(event.player + 1, 1, cell(event.score));
  }
  const isHandicap = start.equals(new Position(rules, format));
  const before = start.scores.some(Boolean) ? [[isHandicap ? "Handicap" : "Before", ...start.scores.map(cell)]] : [];
  return [...before, ...rounds, ["Total", ...scores.map(cell)]];
}

function resultOf({ winners, knockedOut, isOver, format }: Game, seat: number): string {
  if (winners.includes(seat)) return winners.length > 1 ? "Tied" : "★ Won";
  return knockedOut[seat] ? "Out" : isOver && format.knockout ? "Lost" : "";
}

/** What the totals alone do not tell: who dropped out when, and why the winner won. */
function explanations(game: Game, names: string[]): string[] {
  const { format, history, winners, knockedOut, round, isOver } = game;
  const lastRoundOf = (seat: number): number | undefined => history.filter((it) => it.player === seat).at(-1)?.round;
  const lines = names
    .map((name, seat) => ({ name, left: lastRoundOf(seat) }))
    .filter((_, seat) => knockedOut[seat])
    .sort((a, b) => (a.left ?? 0) - (b.left ?? 0))
    .map(({ name, left }) => `${name} reached the limit${left ? ` in round ${left}` : ""} and dropped out.`);
  if (format.kind === "rounds" && format.shutWins && history.at(-1)?.open.length === 0 && winners.length > 0) {
    lines.push(`${listed(names.filter((_, seat) => winners.includes(seat)))} won by shutting the box.`);
  } else if (isOver && format.knockout) {
    const finalists = listed(names.filter((_, seat) => !knockedOut[seat]));
    lines.push(`${finalists} played the last round, round ${round}. Among them, the lowest total wins.`);
  }
  return lines;
}

export function drawSheet({ game, seats }: Table): void {
  const names = seats.map((_, seat) => seatName(seats, seat));
  const columns = seats.length > 2 ? seats.map((_, seat) => shortSeatName(seats, seat)) : names;
  const [title, head] = [formatName(game.format), [hasTotals(game.format) ? "Round" : "Turn", ...columns]];
  const [rows, lines] = [scoreRows(game), explanations(game, names)];
  const results = seats.map((_, seat) => resultOf(game, seat));
  if (results.some(Boolean)) rows.push(["Result", ...results]);
  fill(part("sheet"), [title, head, rows, lines], () => [
    make("h2", "", title),
    grid(head, rows, "Total"),
    ...lines.map((line) => make("p", "slip", line)),
  ]);
}
