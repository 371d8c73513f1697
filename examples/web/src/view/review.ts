/** The review of a finished game: luck and loss, a grade for each choice of a person, and replays. */

import { Advisor, type Game, type PositionData, type ReviewStepData, SEVERITIES, type Severity } from "shutthebox";

import { button, make, part } from "../dom";
import { isJudgedByShares } from "../judging";
import type { Table } from "../table";
import { actionName, hasRounds, listed, percent, points, seatName, tileName, title } from "../words";
import { grid } from "./grid";

const WORST_SHOWN = 3;
const PLURALS: Record<Severity, string> = { best: "best", slight: "slight", mistake: "mistakes", blunder: "blunders" };

type Replay = (position: PositionData) => void;

const amount = (game: Game, value: number): string => (isJudgedByShares(game) ? percent(value) : points(value));

function cost(game: Game, loss: number): string {
  const least = isJudgedByShares(game) ? 0.001 : 0.01;
  return loss < least ? `under ${amount(game, least)}` : amount(game, loss);
}

function measure(game: Game): string {
  if (!isJudgedByShares(game)) return "In points, against best play for the turn.";
  const isExact = Advisor.isExactFor(game.rules, game.format);
  return `Chance to win, counting a draw as a share${isExact ? "" : ", as the expert sees it"}.`;
}

function totals({ game, seats }: Table, steps: readonly ReviewStepData[]): HTMLElement {
  const rows = seats.map((_, seat) => {
    const total = (of: "luck" | "loss"): number =>
      steps.reduce((sum, step) => sum + (step.player === seat ? step[of] : 0), 0);
    const luck = (total("luck") < 0 ? "−" : "+") + amount(game, Math.abs(total("luck")));
    return [seatName(seats, seat), luck, amount(game, total("loss"))];
  });
  return grid(["Player", "Luck", "Lost by choice"], rows);
}

function tally(choices: readonly ReviewStepData[]): string {
  if (choices.length === 0) return "You had no choice to make.";
  if (choices.every(({ severity }) => severity === "best")) return "Every choice you made was the best one.";
  const counts = SEVERITIES.flatMap((grade) => {
    const count = choices.filter(({ severity }) => severity === grade).length;
    return count > 0 ? `${count} ${count === 1 ? grade : PLURALS[grade]}` : [];
  });
  return `Your choices: ${listed(counts)}.`;
}

function choiceRow({ game, seats }: Table, step: ReviewStepData, replay: Replay): HTMLElement {
  const { player, round, open, action, best, loss, severity, position } = step;
  const when = hasRounds(game.format) ? `, round ${round}` : "";
  const tiles = open.map((tile) => tileName(game.rules, tile)).join(", ");
  const [chosen, grade] = [actionName(game.rules, action), make("b", `grade ${severity}`, title(severity))];
  const isBest = severity === "best";
  const account = make(
    "div",
    "entry",
    make("span", "", grade, isBest ? `: ${chosen}` : `: ${chosen} cost ${cost(game, loss)}`),
    ...(isBest ? [] : [make("span", "", `Best: ${actionName(game.rules, best)}`)]),
    make("span", "note", `${seatName(seats, player)}${when}, with ${tiles} open`),
  );
  const again = button("Replay", () => {
    replay(position);
  });
  return make("li", "", account, ...(isBest ? [] : [again]));
}

let drawn: readonly ReviewStepData[] | undefined;

/** Without a table, as during a replay, the review is hidden and stays as the player left it. */
export function drawReview(table: Table | undefined, replay: Replay): void {
  const steps = table?.coach.review;
  part("review").hidden = !steps;
  if (!steps || steps === drawn) return;
  drawn = steps;
  const choices = steps.filter((step) => step.had_choice && table.seats[step.player] === "person");
  const errors = choices.filter(({ severity }) => severity !== "best").sort((a, b) => b.loss - a.loss);
  const list = (className: string, some: readonly ReviewStepData[]): HTMLElement =>
    make("ul", className, ...some.map((step) => choiceRow(table, step, replay)));
  const every = make("details", "", make("summary", "", "Every choice, in order"), list("every", choices));
  part("review").replaceChildren(
    make("h2", "", "Review"),
    totals(table, steps),
    make("p", "note", measure(table.game)),
    make("p", "tally", tally(choices)),
    list("worst", errors.slice(0, WORST_SHOWN)),
    ...(choices.length > 0 ? [every] : []),
  );
}
