/** Does all the solving, so that the page never freezes. */

import { Advisor, Bot, Game, type Level, review } from "shutthebox";

import { skillOf } from "./seats";
import type { Answers, Message, Question } from "./worker-client";

const send = (message: Message): void => {
  postMessage(message);
};

let shown = 0;
function progress(done: number): void {
  if (Math.abs(done - shown) >= 0.02) send({ progress: (shown = done) });
}

/** What has been solved for the present rules and format. */
let solved: { game: Game; judge?: Advisor; bots: Bot[] } | undefined;

function solvedFor(game: Game): NonNullable<typeof solved> {
  if (!solved?.game.rules.equals(game.rules) || !solved.game.format.equals(game.format)) {
    solved?.judge?.dispose();
    for (const bot of solved?.bots ?? []) bot.dispose();
    solved = { game, bots: [] };
  }
  return solved;
}

function judgeOf(game: Game): Advisor {
  return (solvedFor(game).judge ??= new Advisor(game.rules, game.format, { progress }));
}

function choose(game: Game, level: Level): Answers["choose"] {
  const [{ bots }, skill] = [solvedFor(game), level === "expert" ? skillOf(game.meta) : null];
  let bot = bots.find((it) => it.level === level && it.skill === skill);
  if (!bot) bots.push((bot = new Bot(level, game.rules, game.format, { skill, progress })));
  return bot.choose(game);
}

function answer({ kind, save, level }: Question): Answers[keyof Answers] {
  const game = Game.fromJson(save);
  if (kind === "choose") return choose(game, level ?? "hard");
  const judge = judgeOf(game);
  const inEquity = game.format.players > 1;
  if (kind === "hint") return { inEquity, choices: judge.hint(game) };
  const { exact, players, decisions } = review(game, judge);
  const slips = decisions
    .filter((step) => step.loss > 0)
    .map(({ player, round, open, action, best, loss }) => ({ player, round, open, action, best, loss }));
  return { inEquity, exact, players, slips };
}

addEventListener("message", ({ data }: MessageEvent<Question>) => {
  try {
    send({ answer: answer(data) });
  } catch (error) {
    send({ failure: error instanceof Error ? error.message : String(error) });
  }
});
