/** The hint, the score sheet and the review. */

import { make, part, table as grid } from "../dom";
import type { Table } from "../table";
import { actionName, FORMAT_NAMES, percent, points, rulesName, seatName } from "../words";

const SLIPS_SHOWN = 5;

let shownHint: Table["hint"];

export function drawCards(table: Table): void {
  drawHint(table);
  drawSheet(table);
  drawReview(table);
}

function drawHint({ hint }: Table): void {
  if (hint === shownHint) return;
  shownHint = hint;
  part("hints").hidden = !hint;
  if (!hint) return;
  const { choices, inEquity } = hint;
  const rows = choices.map(({ action, value, best }) => [
    actionName(action) + (best ? " (best)" : ""),
    inEquity ? percent(value) : points(value),
  ]);
  const head = ["Choice", inEquity ? "Chance to win" : "Expected score"];
  part("hints").replaceChildren(
    make("h2", "", "Hint"),
    grid(head, rows, (row) => choices[row]?.best ?? false),
  );
}

function drawSheet({ game, seats, records }: Table): void {
  const { rules, format, sheet } = game;
  const row = (title: string, scores: (number | undefined)[]): string[] => [
    title,
    ...scores.map((it) => (it === undefined ? "–" : points(it))),
  ];
  const rows = Array.from({ length: format.count }, (_, round) =>
    row(
      format.count > 1 ? `Round ${round + 1}` : "Score",
      sheet.map((turns) => turns[round]),
    ),
  );
  if (format.count > 1) rows.push(row("Total", game.scores));
  const record = records.best(rules, format);
  part("sheet").replaceChildren(
    make("h2", "", FORMAT_NAMES[format.kind]),
    grid(["Turn", ...seats.map((_, seat) => seatName(seats, seat))], rows, (at) => at === format.count),
    make(
      "p",
      "note",
      `${rulesName(rules)}. ${record ? `Best turn so far: ${points(record.score)}.` : "No record yet."}`,
    ),
  );
}

function drawReview({ game, review, seats }: Table): void {
  part("review").hidden = !review;
  if (!review) return;
  const amount = review.inEquity ? percent : points;
  const signed = (value: number): string => (value < 0 ? "−" : "+") + amount(Math.abs(value));
  const totals = review.players.map(({ luck, loss }, seat) => [seatName(seats, seat), signed(luck), amount(loss)]);
  const slips = review.slips.filter(({ player }) => seats[player] === "person").sort((a, b) => b.loss - a.loss);
  const lines = slips.slice(0, SLIPS_SHOWN).map(({ player, round, open, action, best, loss }) => {
    const when = game.format.count > 1 ? `, round ${round}` : "";
    return make(
      "p",
      "note",
      `${seatName(seats, player)}${when}, with ${open.join(" ")} open: ${actionName(action)} cost ${amount(loss)}. Best: ${actionName(best)}.`,
    );
  });
  part("review").replaceChildren(
    make("h2", "", "Review"),
    grid([review.inEquity ? "In chance to win" : "In points", "Luck", "Lost"], totals),
    ...(lines.length > 0 ? lines : [make("p", "note", "Every choice was the best one.")]),
  );
}
