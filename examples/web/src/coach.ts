/** The advice at one table. It is fetched as soon as a position is there, so that nobody waits for it. */

import { Action, type Advice, type Choice, type Game, type ReviewStepData } from "shutthebox";

import { isJudgedByShares } from "./judging";
import { RunningReview } from "./running-review";
import type { Answers, WorkerClient } from "./worker-client";

/** Milliseconds after a position has come up at which the tutor stops holding a move back for its advice. */
const TUTOR_PATIENCE = 1500;

export class Coach {
  /** The mover's choices, once they are known. */
  choices: Answers["hint"] | undefined;
  /** Each seat's share, in the last position for which it is known. */
  shares: readonly number[] | undefined;
  /** Every step of the game, once it is over. */
  review: readonly ReviewStepData[] | undefined;
  /** Settles when the choices are known, or when it is no use waiting for them. */
  ready: Promise<unknown> = Promise.resolve();
  readonly #runningReview: RunningReview;

  constructor(
    private readonly game: Game,
    private readonly judge: WorkerClient,
  ) {
    this.#runningReview = new RunningReview(game, judge);
  }

  /** Looks at a new position. While it `isCurrent`, each piece of news is kept and `told`. */
  follow(isPersonToMove: boolean, isCurrent: () => boolean, tell: () => void): void {
    const { game, judge } = this;
    // Nobody has asked for this, so its failure is no news. A hint that is asked for tries again, and reports.
    const fetch = async <T>(answer: Promise<T>, keep: (answer: T) => unknown): Promise<void> => {
      const found = await answer.catch(() => undefined);
      if (found === undefined || !isCurrent()) return;
      keep(found);
      tell();
    };
    this.choices = undefined;
    if (isPersonToMove) {
      const fetched = fetch(judge.ask("hint", game), (choices) => (this.choices = choices));
      this.ready = Promise.race([fetched, new Promise((resolve) => setTimeout(resolve, TUTOR_PATIENCE))]);
    }
    if (isJudgedByShares(game)) void fetch(judge.ask("shares", game), (shares) => (this.shares = shares));
    void fetch(this.#runningReview.catchUp(isCurrent), (steps) => (this.review = game.isOver ? steps : undefined));
  }

  /** The advice on this action, if it is known to be a blunder. */
  blunder(action: Action): Advice | undefined {
    const isAdvice = (choice: Choice): choice is Advice => "severity" in choice;
    const choice = this.choices?.find((it) => Action.fromJson(it.action) === Action.fromJson(action));
    return choice && isAdvice(choice) && choice.severity === "blunder" ? choice : undefined;
  }
}
