/** The page's side of the worker. */

import type { Action, Choice, Game, Level, PlayerReview, ReviewStep } from "shutthebox";

type Slip = Pick<ReviewStep, "player" | "round" | "open" | "action" | "best" | "loss">;

export interface Answers {
  choose: Action;
  hint: { inEquity: boolean; choices: Choice[] };
  review: { inEquity: boolean; exact: boolean; players: readonly PlayerReview[]; slips: Slip[] };
}

export interface Question {
  kind: keyof Answers;
  save: string;
  level: Level | undefined;
}

export type Message = { progress: number } | { answer: Answers[keyof Answers] } | { failure: string };

export class WorkerClient {
  #worker: Worker | undefined;
  /** The worker answers in order. */
  #waiting: { resolve: (answer: never) => void; reject: (error: Error) => void }[] = [];

  /** `showProgress` is told the fraction done, and null when there is no solve to wait for. */
  constructor(private readonly showProgress: (done: number | null) => void) {}

  ask<K extends keyof Answers>(kind: K, game: Game, level?: Level): Promise<Answers[K]> {
    (this.#worker ??= this.#start()).postMessage({ kind, save: game.toJson(), level } satisfies Question);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Gives up on work for a game that is gone. */
  abandon(): void {
    if (this.#waiting.length > 0) this.#stop("the game was abandoned");
  }

  #stop(why: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.showProgress(null);
    for (const { reject } of this.#waiting.splice(0)) reject(new Error(why));
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => {
      this.#stop("the solver could not run");
    };
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      this.showProgress("progress" in data ? data.progress : null);
      if ("answer" in data) this.#waiting.shift()?.resolve(data.answer as never);
      if ("failure" in data) this.#waiting.shift()?.reject(new Error(data.failure));
    };
    return worker;
  }
}
