/** A game's review, made turn by turn while it is played, so that it is there when the game ends. */

import type { Game, Position, ReviewStepData } from "shutthebox";

import { excerpt } from "./excerpts";
import type { WorkerClient } from "./worker-client";

export class RunningReview {
  readonly #steps: ReviewStepData[] = [];
  /** How many events of the history are reviewed, and where they lead. An ended turn is never taken back. */
  #reviewed = 0;
  #position: Position;
  #work: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly game: Game,
    private readonly judge: WorkerClient,
  ) {
    this.#position = game.start;
  }

  /** Reviews the turns that have ended, for as long as that `isWanted`, and gives all steps so far. */
  catchUp(isWanted: () => boolean): Promise<readonly ReviewStepData[]> {
    const done = this.#work.then(async () => {
      // One turn at a time, so that a hint waits behind one at most.
      while (isWanted() && this.#nextTurnEnd() >= 0) await this.#reviewUpTo(this.#nextTurnEnd() + 1);
      return this.#steps;
    });
    // After a failure, the next call goes on from the same turn.
    this.#work = done.catch(() => undefined);
    return done;
  }

  #nextTurnEnd(): number {
    return this.game.history.findIndex(({ kind }, at) => at >= this.#reviewed && kind === "turn_end");
  }

  async #reviewUpTo(end: number): Promise<void> {
    const part = excerpt(this.#position, this.game.history.slice(this.#reviewed, end));
    this.#steps.push(...(await this.judge.ask("review", part)));
    [this.#reviewed, this.#position] = [end, part.position];
  }
}
