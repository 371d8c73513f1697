/** The hint, the score sheet and the review. */

import { make, part, table as grid } from "../dom";
import type { Table } from "../table";
import { actionName, FORMAT_NAMES, percent, points, rulesName, seatName } from "../words";

const SLIPS_SHOWN = 5;
const EQUITY = "Chance to win, counting a draw as half";

let shownHint: Table["hint"];

export function drawCards(table: Table): void {
  drawHint(table);
  drawSheet(table);
  drawReview(table);
}

function drawHint(table: Table): void {
  const { hint } = table;
  if (hint === shownHint) return;
  shownHint = hint;
  const card = part("hints");
  if (!hint && card.contains(document.activeElement)) part("go").focus();
  card.hidden = !hint;
  if (!hint) return;
  const choices = hint.choices.map(({ action, value, best }) => {
    const worth = (hint.inEquity ? percent(value) : points(value)) + (best ? " best" : "");
    const button = make("button", best ? "best" : "", make("b", "", actionName(action)), " ", make("span", "", worth));
    button.onclick = () => {
      table.prepare(action);
    };
    return button;
  });
  const unit = hint.inEquity ? EQUITY : "Expected score for the turn; low is good";
  card.replaceChildren(make("h2", "", "Hint"), make("div", "choices", ...choices), make("p", "note", `${unit}.`));
  card.scrollIntoView({ block: "nearest" });
}

function drawSheet({ game, seats, records }: Table): void {
  const { rules, format, sheet } = game;
  const row = (title: string, scores: readonly (number | undefined)[]): string[] => [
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
  const least = review.inEquity ? 0.001 : 0.01;
  const cost = (loss: number): string => (loss < least ? `under ${amount(least)}` : amount(loss));
  const totals = review.players.map(({ luck, loss }, seat) => [seatName(seats, seat), signed(luck), amount(loss)]);
  const slips = review.slips.filter(({ player }) => seats[player] === "person").sort((a, b) => b.loss - a.loss);
  const lines = slips.slice(0, SLIPS_SHOWN).map(({ player, round, open, action, best, loss }) => {
    const when = game.format.count > 1 ? `, round ${round}` : "";
    return make(
      "p",
      "slip",
      `${seatName(seats, player)}${when}, with ${open.join(" ")} open: ${actionName(action)} cost ${cost(loss)}. Best: ${actionName(best)}.`,
    );
  });
  part("review").replaceChildren(
    make("h2", "", "Review"),
    grid(["Player", "Luck", "Lost by choice"], totals),
    make("p", "note", review.inEquity ? `${EQUITY}.` : "In points, against best play for the turn."),
    ...(lines.length > 0 ? lines : [make("p", "slip", "Every choice you made was the best one.")]),
  );
}
