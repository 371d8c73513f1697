/** One game on the table: what the people at it have picked and asked for, and the bot's turns. */

import type { Action, ActionLike, Game, Records } from "shutthebox";

import type { Advisor, Answers } from "./advisor";
import type { Seat } from "./seats";
import { storeGame, syncRecords } from "./storage";

/** Time to see what happened, and to take a move back, before the bot goes on. */
const BOT_PAUSE = 850;
const PAUSE_ON_TAKING_THE_DICE = 1600;

export class Table {
  picked = new Set<number>();
  /** How many dice the Roll button rolls. */
  dice = 0;
  hint: Answers["hint"] | undefined;
  review: Answers["review"] | undefined;
  newRecord = false;
  trouble = "";
  /** Counts changes, so that an answer about an earlier position is dropped. */
  #moment = 0;

  constructor(
    readonly game: Game,
    readonly seats: readonly Seat[],
    readonly records: Records,
    private readonly advisor: Advisor,
    private readonly draw: (table: Table) => void,
  ) {
    this.#changed();
  }

  get personToMove(): boolean {
    return !this.game.isOver && this.seats[this.game.player] === "person";
  }

  /** Whether the bot could not move, so that the game would wait for ever. */
  get isStuck(): boolean {
    return this.trouble !== "" && !this.game.isOver && !this.personToMove;
  }

  get canShut(): boolean {
    return (
      this.personToMove &&
      this.game
        .legalMoves()
        .some((move) => move.length === this.picked.size && move.every((tile) => this.picked.has(tile)))
    );
  }

  get canUndo(): boolean {
    return this.game.canUndo && this.seats[this.game.history.at(-1)?.player ?? 0] === "person";
  }

  pick(tile: number): void {
    if (!this.personToMove || this.game.phase !== "shut" || !this.game.open.includes(tile)) return;
    if (!this.picked.delete(tile)) this.picked.add(tile);
    this.draw(this);
  }

  /** Picks the tiles or the dice of `action`, and leaves the rest to the person. */
  prepare(action: Action): void {
    if (action.kind === "shut") this.picked = new Set(action.tiles);
    else this.dice = action.dice;
    this.draw(this);
  }

  roll(dice = this.dice): void {
    if (this.personToMove && this.game.diceOptions().includes(dice)) this.#apply(dice);
  }

  shut(): void {
    if (this.canShut) this.#apply(this.picked);
  }

  undo(): void {
    if (!this.canUndo) return;
    this.game.undo();
    this.#changed();
  }

  tryAgain(): void {
    this.#changed();
  }

  askForHint(): void {
    if (this.personToMove) this.#await(this.advisor.ask("hint", this.game), (hint) => (this.hint = hint));
  }

  leave(): void {
    this.#moment++;
    this.advisor.abandon();
  }

  #apply(action: ActionLike): void {
    const { game } = this;
    const [seat, isPerson] = [game.player, this.personToMove];
    game.apply(action);
    this.newRecord = false;
    if (isPerson && game.history.at(-1)?.kind === "turn_end") {
      syncRecords(this.records);
      const hadOne = this.records.best(game.rules, game.format) !== null;
      this.newRecord = this.records.add(game, { seat }) && hadOne;
      syncRecords(this.records);
    }
    this.#changed();
  }

  #changed(): void {
    const { game, advisor } = this;
    this.#moment++;
    this.picked = new Set();
    this.hint = undefined;
    this.trouble = "";
    this.dice = game.diceOptions().at(game.rules.oneDie === "low_total" ? 0 : -1) ?? 0;
    storeGame(game);
    this.draw(this);

    const mover = this.seats[game.player] ?? "person";
    if (game.isOver) {
      this.#await(advisor.ask("review", game), (review) => (this.review = review));
    } else if (mover !== "person") {
      const last = game.history.at(-1);
      const goesOn = last?.player === game.player && last.kind !== "turn_end";
      const pause = new Promise((resolve) => setTimeout(resolve, goesOn ? BOT_PAUSE : PAUSE_ON_TAKING_THE_DICE));
      this.#await(Promise.all([advisor.ask("choose", game, mover), pause]), ([action]) => {
        this.#apply(action);
      });
    }
  }

  #await<T>(answer: Promise<T>, use: (answer: T) => unknown): void {
    const moment = this.#moment;
    const ifStillWanted = (act: () => unknown): void => {
      if (moment !== this.#moment) return;
      act();
      this.draw(this);
    };
    answer.then(
      (value) => {
        ifStillWanted(() => use(value));
      },
      (error: unknown) => {
        ifStillWanted(() => (this.trouble = `Sorry: ${error instanceof Error ? error.message : "something failed"}.`));
      },
    );
  }
}
