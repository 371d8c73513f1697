/** Does all the solving, so that the page never freezes. */

import { Bot, Game, type Level, MatchSolver, review, Solver } from "shutthebox";

import type { Answers, Message, Question } from "./advisor";

const send = (message: Message): void => {
  postMessage(message);
};

let shown = 0;
function progress(done: number): void {
  if (Math.abs(done - shown) >= 0.02) send({ progress: (shown = done) });
}

/** What has been solved for the present rules and format. */
let solved: { game: Game; judge?: Solver | MatchSolver; bot?: Bot } | undefined;

function solvedFor(game: Game): NonNullable<typeof solved> {
  if (!solved?.game.rules.equals(game.rules) || !solved.game.format.equals(game.format)) {
    solved?.judge?.dispose();
    solved?.bot?.dispose();
    solved = { game };
  }
  return solved;
}

function judgeOf(game: Game): Solver | MatchSolver {
  const { rules, format } = game;
  return (solvedFor(game).judge ??= MatchSolver.supports(rules, format)
    ? new MatchSolver(rules, format, { progress })
    : new Solver(rules, { progress }));
}

function choose(game: Game, level: Level): Answers["choose"] {
  // The perfect bot plays the first hint, so one set of tables serves both.
  const [best] = level === "perfect" ? judgeOf(game).hint(game) : [];
  if (best) return best.action;
  const tools = solvedFor(game);
  if (tools.bot?.level !== level) {
    tools.bot?.dispose();
    tools.bot = new Bot(level, game.rules, game.format, { progress });
  }
  return tools.bot.choose(game);
}

function answer({ kind, save, level }: Question): Answers[keyof Answers] {
  const game = Game.fromJson(save);
  if (kind === "choose") return choose(game, level ?? "hard");
  const judge = judgeOf(game);
  const inEquity = judge instanceof MatchSolver;
  if (kind === "hint") return { inEquity, choices: judge.hint(game) };
  const { players, decisions } = review(game, judge);
  const slips = decisions
    .filter((step) => step.loss > 0)
    .map(({ position, player, round, action, best, loss }) => ({
      open: position.open,
      player,
      round,
      action,
      best,
      loss,
    }));
  return { inEquity, players, slips };
}

addEventListener("message", ({ data }: MessageEvent<Question>) => {
  try {
    send({ answer: answer(data) });
  } catch (error) {
    send({ failure: error instanceof Error ? error.message : String(error) });
  }
});
