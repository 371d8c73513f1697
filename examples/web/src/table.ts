/** One game on the table: what the people at it have asked for, and the bots' turns. */

import type { ActionLike, Game } from "shutthebox";

import type { WorkerClient, Answers } from "./worker-client";
import type { RecordBook } from "./record-book";
import { OWNER, type Seat } from "./seats";
import { inPlayersWords } from "./refusals";

/** Time to see what happened, and to take a move back, before the bot goes on. */
const BOT_PAUSE = 850;
const PAUSE_ON_TAKING_THE_DICE = 1600;

/** What a table needs of the page around it. */
export interface Room {
  readonly book: RecordBook;
  /** Gives hints and reviews. */
  readonly judge: WorkerClient;
  /** Plays the bots, which must not wait for a solve that they do not need. */
  readonly bots: WorkerClient;
  /** Leaves this table if another tab has moved on, and tells whether it did. */
  catchUp(): boolean;
  store(game: Game): void;
  draw(table: Table): void;
}

export class Table {
  hint: Answers["hint"] | undefined;
  review: Answers["review"] | undefined;
  newRecord = false;
  /** Why the picked tiles cannot be shut. */
  refusal = "";
  trouble = "";
  /** Counts changes, so that an answer about an earlier position is dropped. */
  #moment = 0;

  constructor(
    readonly game: Game,
    readonly seats: readonly Seat[],
    readonly room: Room,
  ) {}

  get personToMove(): boolean {
    return !this.game.isOver && this.seats[this.game.player] === "person";
  }

  /** Whether the bot could not move, so that the game would wait for ever. */
  get isStuck(): boolean {
    return this.trouble !== "" && !this.game.isOver && !this.personToMove;
  }

  get canUndo(): boolean {
    return this.game.canUndo && this.seats[this.game.history.at(-1)?.player ?? 0] === "person";
  }

  /** Asks the library why it would refuse these tiles, if there are any. */
  explain(tiles: readonly number[] | undefined): void {
    this.refusal = "";
    try {
      if (tiles) this.game.position.shut(tiles);
    } catch (error) {
      this.refusal = inPlayersWords(error, this.game.rules);
    }
    this.room.draw(this);
  }

  apply(action: ActionLike): void {
    if (this.room.catchUp()) return;
    const { game, room } = this;
    const seat = game.player;
    game.apply(action);
    room.store(game);
    this.newRecord = seat === OWNER && game.history.at(-1)?.kind === "turn_end" && room.book.add(game, seat);
    this.resume();
  }

  undo(): void {
    if (!this.canUndo || this.room.catchUp()) return;
    this.game.undo();
    this.room.store(this.game);
    this.resume();
  }

  askForHint(): void {
    if (this.personToMove) this.#await(this.room.judge.ask("hint", this.game), (hint) => (this.hint = hint));
  }

  leave(): void {
    this.#moment++;
  }

  /** Draws the game as it now stands, and sets going what comes next. */
  resume(): void {
    const { game, room } = this;
    this.#moment++;
    this.hint = undefined;
    this.refusal = this.trouble = "";
    room.draw(this);

    const mover = this.seats[game.player] ?? "person";
    if (game.isOver) {
      this.#await(room.judge.ask("review", game), (review) => (this.review = review));
    } else if (mover !== "person") {
      const last = game.history.at(-1);
      const goesOn = last?.player === game.player && last.kind !== "turn_end";
      const pause = new Promise((resolve) => setTimeout(resolve, goesOn ? BOT_PAUSE : PAUSE_ON_TAKING_THE_DICE));
      this.#await(Promise.all([room.bots.ask("choose", game, mover), pause]), ([action]) => {
        this.apply(action);
      });
    }
  }

  #await<T>(answer: Promise<T>, use: (answer: T) => unknown): void {
    const moment = this.#moment;
    const ifStillWanted = (trouble: string, act?: () => unknown): void => {
      if (moment !== this.#moment) return;
      this.trouble = trouble;
      act?.();
      if (moment === this.#moment) this.room.draw(this);
    };
    answer.then(
      (value) => {
        ifStillWanted("", () => use(value));
      },
      (error: unknown) => {
        ifStillWanted(`Sorry: ${error instanceof Error ? error.message : "something failed"}.`);
      },
    );
  }
}
