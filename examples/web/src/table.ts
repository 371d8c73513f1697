/** One game on the table: what the people at it have asked for, and the bots' turns. */

import type { Action, Advice, Game } from "shutthebox";

import { Coach } from "./coach";
import { isTutorOn } from "./preferences";
import { aboutPick } from "./refusals";
import { OWNER, type Seat } from "./seats";
import type { Answers, WorkerClient } from "./worker-client";

/** Time to see what happened, and to take a move back, before the bot goes on. */
const BOT_PAUSE = 850;
const PAUSE_ON_TAKING_THE_DICE = 1600;
/** An answer that is this late is announced, which happens in a large box. */
const LATE = 600;

/** What a table needs of the page around it. */
export interface Room {
  /** Gives hints, shares and reviews. */
  readonly judge: WorkerClient;
  /** Plays the bots, which must not wait for a solve that they do not need. */
  readonly bots: WorkerClient;
  /** Leaves this table if another tab has moved on, and tells whether it did. */
  catchUp(): boolean;
  store(game: Game): void;
  /** Takes in the turn that the owner has just ended, and tells whether it is a new record. */
  noteTurn(game: Game): boolean;
  /** Tells whether the player wants to make this blunder all the same. */
  insistsOn(blunder: Advice, game: Game): Promise<boolean>;
  draw(): void;
}

export class Table {
  readonly coach: Coach;
  hint: Answers["hint"] | undefined;
  newRecord = false;
  /** Why the picked tiles cannot be shut. */
  refusal = "";
  trouble = "";
  /** Whether a hint or a bot's move is overdue. */
  isWaiting = false;
  #isSkipping = false;
  /** Counts changes, so that an answer about an earlier position is dropped. */
  #moment = 0;
  /** Whether the tutor is holding a choice back. */
  #isChoosing = false;

  constructor(
    readonly game: Game,
    readonly seats: readonly Seat[],
    private readonly room: Room,
  ) {
    this.coach = new Coach(game, room.judge);
  }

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

  /** Whether only bots are left to play. */
  get canSkip(): boolean {
    const { isOver, finished } = this.game;
    return !isOver && !this.#isSkipping && this.seats.every((who, seat) => who !== "person" || finished[seat]);
  }

  /** Asks the library why it would refuse these tiles, if there are any. */
  explain(tiles: readonly number[] | undefined): void {
    this.refusal = "";
    try {
      if (tiles) this.game.position.shut(tiles);
    } catch (error) {
      this.refusal = aboutPick(error, this.game.rules);
    }
    this.room.draw();
  }

  /** Plays a person's action, unless the tutor talks them out of it. */
  async choose(action: Action): Promise<void> {
    if (this.#isChoosing) return;
    const { coach, game, room } = this;
    const isCurrent = this.#watchMoment();
    if (isTutorOn() && game.actions().length > 1) {
      this.#isChoosing = true;
      if (!coach.choices) await coach.ready;
      const blunder = isCurrent() && coach.blunder(action);
      const goesOn = !blunder || (await room.insistsOn(blunder, game));
      this.#isChoosing = false;
      if (!goesOn) return;
    }
    if (isCurrent()) this.#apply([action]);
  }

  undo(): void {
    if (!this.canUndo || this.room.catchUp()) return;
    this.game.undo();
    this.room.store(this.game);
    this.resume();
  }

  askForHint(): void {
    if (!this.personToMove) return;
    const choices = this.coach.choices ?? this.room.judge.ask("hint", this.game);
    this.#await(Promise.resolve(choices), LATE, (hint) => (this.hint = hint));
  }

  skipToTheEnd(): void {
    this.#isSkipping ||= this.canSkip;
    this.resume();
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
    this.isWaiting = false;
    room.draw();
    this.coach.follow(this.personToMove, this.#watchMoment(), () => {
      room.draw();
    });
    if (!game.isOver && !this.personToMove) this.#letBotsPlay();
  }

  #apply(actions: readonly Action[]): void {
    const { game, room } = this;
    if (room.catchUp()) return;
    for (const action of actions) game.apply(action);
    room.store(game);
    const last = game.history.at(-1);
    this.newRecord = last?.kind === "turn_end" && last.player === OWNER && room.noteTurn(game);
    this.resume();
  }

  #letBotsPlay(): void {
    const { game, room } = this;
    if (this.#isSkipping) {
      this.#await(room.bots.ask("playOn", game), LATE, (actions) => {
        this.#apply(actions);
      });
      return;
    }
    const last = game.history.at(-1);
    const pause = last?.player === game.player && last.kind !== "turn_end" ? BOT_PAUSE : PAUSE_ON_TAKING_THE_DICE;
    const paused = new Promise((resolve) => setTimeout(resolve, pause));
    this.#await(Promise.all([room.bots.ask("choose", game), paused]), pause + LATE, ([action]) => {
      this.#apply([action]);
    });
  }

  /** Returns the test of whether the game still stands as it does now. */
  #watchMoment(): () => boolean {
    const moment = this.#moment;
    return () => moment === this.#moment;
  }

  /** Uses an answer if it is still wanted, and tells the players if it fails or takes over `patience` milliseconds. */
  #await<T>(answer: Promise<T>, patience: number, use: (answer: T) => unknown): void {
    const isCurrent = this.#watchMoment();
    const show = (isWaiting: boolean, trouble = "", act?: () => unknown): void => {
      if (!isCurrent()) return;
      [this.isWaiting, this.trouble] = [isWaiting, trouble];
      act?.();
      if (isCurrent()) this.room.draw();
    };
    const timer = setTimeout(show, patience, true);
    answer.then(
      (value) => {
        clearTimeout(timer);
        show(false, "", () => use(value));
      },
      (error: unknown) => {
        clearTimeout(timer);
        show(false, `Sorry: ${error instanceof Error ? error.message : "something failed"}.`);
      },
    );
  }
}
