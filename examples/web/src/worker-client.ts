/** The page's side of the worker. */

import type { Action, Advice, Choice, Game, ReviewStepData } from "shutthebox";

export interface Answers {
  /** The action of the bot whose turn it is. */
  choose: Action;
  /** The next actions of a game in which only bots are left. */
  playOn: Action[];
  /** In a large box, the choices come without reasons. */
  hint: readonly Advice[] | readonly Choice[];
  shares: number[];
  review: readonly ReviewStepData[];
}

export interface Question {
  kind: keyof Answers;
  save: string;
}

export type Message = { answer: Answers[keyof Answers] } | { failure: string };

export class WorkerClient {
  #worker: Worker | undefined;
  /** The worker answers in order. */
  #waiting: { resolve: (answer: never) => void; reject: (error: Error) => void }[] = [];

  ask<K extends keyof Answers>(kind: K, game: Game): Promise<Answers[K]> {
    (this.#worker ??= this.#start()).postMessage({ kind, save: game.toJson() } satisfies Question);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Gives up on work for a game that is gone. */
  abandon(): void {
    if (this.#waiting.length > 0) this.#stop("the game was abandoned");
  }

  #stop(why: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(new Error(why));
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => {
      this.#stop("the solver could not run");
    };
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if ("answer" in data) this.#waiting.shift()?.resolve(data.answer as never);
      else this.#waiting.shift()?.reject(new Error(data.failure));
    };
    return worker;
  }
}
