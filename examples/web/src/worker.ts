/** Does all the solving, so that the page never freezes. */

import { type Action, Advisor, Bot, Game, review, Solver, toData } from "shutthebox";

import { isLarge } from "./judging";
import { seatsOf, skillOf } from "./seats";
import type { Answers, Message, Question } from "./worker-client";

/** A match to a far limit is played on in stretches, so that the page can show it and leave it. */
const LONGEST_STRETCH = 200;

/** What has been solved for the present rules and format. */
let solved: { game: Game; advisor?: Advisor; solver?: Solver; bots: Bot[] } | undefined;

function solvedFor(game: Game): NonNullable<typeof solved> {
  if (!solved?.game.rules.equals(game.rules) || !solved.game.format.equals(game.format)) {
    for (const held of [solved?.advisor, solved?.solver, ...(solved?.bots ?? [])]) held?.dispose();
    solved = { game, bots: [] };
  }
  return solved;
}

const advisorOf = (game: Game): Advisor => (solvedFor(game).advisor ??= new Advisor(game.rules, game.format));
const solverOf = (game: Game): Solver => (solvedFor(game).solver ??= new Solver(game.rules));

function botToMove(game: Game, seats = seatsOf(game)): Bot {
  const level = seats?.[game.player] ?? "person";
  if (level === "person") throw new Error("no bot has this seat");
  const [{ bots }, skill] = [solvedFor(game), level === "expert" ? skillOf(game.meta) : null];
  let bot = bots.find((it) => it.level === level && it.skill === skill);
  if (!bot) bots.push((bot = new Bot(level, game.rules, game.format, { skill })));
  return bot;
}

function playOn(game: Game): Action[] {
  const [actions, seats] = [[] as Action[], seatsOf(game)];
  while (!game.isOver && actions.length < LONGEST_STRETCH) actions.push(botToMove(game, seats).play(game));
  return actions;
}

const ANSWERS: { [Kind in keyof Answers]: (game: Game) => Answers[Kind] } = {
  choose: (game) => botToMove(game).choose(game),
  playOn,
  hint: (game) => (isLarge(game.rules) ? solverOf(game).hint(game) : advisorOf(game).explain(game)),
  shares: (game) => advisorOf(game).shares(game),
  review: (game) => toData(review(game, isLarge(game.rules) ? solverOf(game) : advisorOf(game))).steps,
};

function reply({ kind, save }: Question): Message {
  try {
    return { answer: ANSWERS[kind](Game.fromJson(save)) };
  } catch (error) {
    return { failure: error instanceof Error ? error.message : String(error) };
  }
}

addEventListener("message", ({ data }: MessageEvent<Question>) => {
  postMessage(reply(data));
});
