/** The score sheet, the rules and the review. */

import type { Game } from "shutthebox";

import { make, part, table as grid } from "../dom";
import type { Table } from "../table";
import { actionName, formatName, hasRounds, percent, points, rulesName, seatName, tileName } from "../words";

const SLIPS_SHOWN = 5;
const EQUITY = "Chance to win, counting a draw as a share";

export function drawCards(table: Table): void {
  drawSheet(table);
  drawRules(table);
  drawReview(table);
}

/** The seat that won at once by shutting the box, whatever the totals say. */
function whoShutAndWon({ format, history, winners }: Game): number | undefined {
  const hasShut = format.kind === "rounds" && format.shutWins && history.at(-1)?.open.length === 0;
  return hasShut ? winners[0] : undefined;
}

function drawSheet({ game, seats }: Table): void {
  const { format, sheet, winners } = game;
  const row = (title: string, scores: readonly (number | undefined)[]): string[] => [
    title,
    ...scores.map((it) => (it === undefined ? "–" : points(it))),
  ];
  // With a limit, nobody knows how many rounds there will be.
  const rows = Array.from({ length: (format.limit === null ? format.count : null) ?? game.round }, (_, round) =>
    row(
      hasRounds(format) ? String(round + 1) : "Score",
      sheet.map((turns) => turns[round]),
    ),
  );
  const totalAt = hasRounds(format) ? rows.push(row("Total", game.scores)) - 1 : undefined;
  const result = (seat: number): string =>
    winners.includes(seat) ? (winners.length > 1 ? "Tied" : "★ Won") : game.knockedOut[seat] ? "Out" : "";
  const results = seats.map((_, seat) => result(seat));
  if (results.some(Boolean)) rows.push(["Result", ...results]);
  const shutter = whoShutAndWon(game);
  const head = [hasRounds(format) ? "Round" : "Turn", ...seats.map((_, seat) => seatName(seats, seat))];
  part("sheet").replaceChildren(
    make("h2", "", formatName(format)),
    grid(head, rows, (at) => at === totalAt),
    ...(shutter === undefined ? [] : [make("p", "slip", `${seatName(seats, shutter)} won by shutting the box.`)]),
  );
}

function drawRules({ game: { rules, format }, room }: Table): void {
  const record = room.book.records.best(rules, format);
  part("rules").replaceChildren(
    make("h2", "", rulesName(rules)),
    make("p", "note lines", rules.describe()),
    make("p", "best-turn", record ? `Best turn so far: ${points(record.score)}.` : "No record yet."),
  );
}

function drawReview({ game, review, seats }: Table): void {
  part("review").hidden = !review;
  if (!review) return;
  const amount = review.inEquity ? percent : points;
  const signed = (value: number): string => (value < 0 ? "−" : "+") + amount(Math.abs(value));
  const least = review.inEquity ? 0.001 : 0.01;
  const cost = (loss: number): string => (loss < least ? `under ${amount(least)}` : amount(loss));
  const totals = review.players.map(({ luck, loss }, seat) => [seatName(seats, seat), signed(luck), amount(loss)]);
  const slips = review.slips.filter(({ player }) => seats[player] === "person").sort((a, b) => b.loss - a.loss);
  const lines = slips.slice(0, SLIPS_SHOWN).map(({ player, round, open, action, best, loss }) => {
    const when = hasRounds(game.format) ? `, round ${round}` : "";
    const tiles = open.map((tile) => tileName(game.rules, tile)).join(", ");
    const slip = `${actionName(game.rules, action)} cost ${cost(loss)}. Best: ${actionName(game.rules, best)}.`;
    return make("p", "slip", `${seatName(seats, player)}${when}, with ${tiles} open: ${slip}`);
  });
  part("review").replaceChildren(
    make("h2", "", "Review"),
    grid(["Player", "Luck", "Lost by choice"], totals),
    make(
      "p",
      "note",
      review.inEquity
        ? `${EQUITY}${review.exact ? "" : ", as the expert sees it"}.`
        : "In points, against best play for the turn.",
    ),
    ...(lines.length > 0 ? lines : [make("p", "slip", "Every choice you made was the best one.")]),
  );
}
