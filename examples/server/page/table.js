// One match on the board. It holds no rule: it draws what the server sends, and sends back the action that is chosen.

/** @import { ShutTheBoxBoard, BoardAction, BoardPosition, BoardStep } from "shutthebox/board" */

import { ask, complain, find, Refusal } from "./connection.js";

/** @typedef {{ step: number, position: BoardPosition }} Moment */

/**
 * @typedef {object} View
 * @property {string} id
 * @property {number} seat
 * @property {string | null} bot
 * @property {number} free_seats
 * @property {number} step
 * @property {BoardPosition} position
 * @property {number[]} answerable
 * @property {BoardStep[]} events
 * @property {Moment[]} on_the_way
 * @property {object | null} save
 */

const POLL_MILLISECONDS = 1000;
/** Time to see a rival's roll or move, and the end of a turn. */
const [PAUSE, PAUSE_AFTER_A_TURN] = [850, 1600];

export const board = /** @type {ShutTheBoxBoard} */ (find("shutthebox-board"));

export class Table {
  #view;
  #history;
  #onChange;
  /** @type {Moment[]} The moment on the board, and then those that are yet to be shown. */
  #moments;
  #isLeft = false;
  #isMoving = false;
  #pause = 0;
  #standing = "";

  /**
   * @param {View} view
   * @param {() => void} onChange Called when a rival has sat down, the dice have changed hands or the match has ended.
   */
  constructor(view, onChange) {
    this.#view = view;
    this.#history = view.events;
    this.#moments = [view];
    this.#onChange = onChange;
    find("#table").hidden = false;
    this.#draw();
    void this.#poll();
  }

  leave() {
    this.#isLeft = true;
    clearTimeout(this.#pause);
    board.position = null;
    find("#table").hidden = true;
  }

  /** @param {BoardAction} action */
  async move(action) {
    if (this.#isMoving) return;
    this.#isMoving = true;
    try {
      this.#take(await ask("POST", `matches/${this.#view.id}/moves`, { step: this.#view.step, action }));
    } finally {
      this.#isMoving = false;
    }
  }

  async hint() {
    const { step, choices, unit } = await ask("GET", `matches/${this.#view.id}/hint`);
    if (!this.#isLeft && step === this.#moments[0].step) board.hint = { choices, unit };
  }

  skip() {
    this.#moments = [this.#view];
    this.#draw();
  }

  /** It goes on during the player's own turn, which they may play on another device. */
  async #poll() {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      if (this.#isLeft || this.#view.save) return;
      try {
        this.#take(await ask("GET", `matches/${this.#view.id}?since=${this.#view.step}`));
      } catch (error) {
        // The page shows by itself that there is no contact, and the next poll may find it again.
        if (this.#isLeft || !(error instanceof Refusal)) continue;
        complain(error);
        this.leave();
      }
    }
  }

  /** @param {View} view */
  #take(view) {
    const known = this.#view;
    // Replies can overtake each other.
    const isNews = view.step > known.step || (view.step === known.step && view.free_seats < known.free_seats);
    if (this.#isLeft || !isNews) return;
    this.#view = view;
    this.#history = [...this.#history.slice(0, view.step - view.events.length), ...view.events];
    const wasUpToDate = this.#moments.length === 1;
    this.#moments.push(...[...view.on_the_way, view].filter(({ step }) => step > known.step));
    if (view.step === known.step) this.#drawLinks();
    else if (wasUpToDate) this.#advance();
  }

  #advance() {
    this.#moments.shift();
    this.#draw();
  }

  #draw() {
    const { seat, bot, answerable } = this.#view;
    const [{ step, position }] = this.#moments;
    const isBehind = this.#moments.length > 1;
    const isOwnTurn = position.player === seat && position.phase !== "over";
    // A turn of the player's that the server is past was played on another device, so there is nothing to offer.
    board.position = isBehind ? { ...position, actions: [] } : position;
    board.history = this.#history.slice(0, step);
    board.answerable = answerable;
    board.seats = [seat];
    const botName = (/** @type {number} */ at) => `The ${bot} bot${position.boxes.length > 2 ? ` ${at + 1}` : ""}`;
    board.names = position.boxes.map((_, at) => (at !== seat && bot ? botName(at) : ""));
    board.hint = null;
    board.canHint = isOwnTurn && !isBehind;
    board.next = isBehind ? "Skip" : "";
    this.#drawLinks();

    clearTimeout(this.#pause);
    const pause = board.history.at(-1)?.kind === "turn_end" ? PAUSE_AFTER_A_TURN : PAUSE;
    if (isBehind) this.#pause = setTimeout(() => this.#advance(), pause);
  }

  #drawLinks() {
    const { free_seats, position, save } = this.#view;
    const isBehind = this.#moments.length > 1;
    find("#invitation").hidden = free_seats === 0;
    find("#invitation a").setAttribute("href", location.href);
    find("#invitation a").textContent = location.href;
    find("#save").hidden = !save || isBehind;
    find("#save a").setAttribute("href", `data:application/json,${encodeURIComponent(JSON.stringify(save))}`);

    // The end is not told before the board has shown it.
    const standing = JSON.stringify([free_seats, position.player, Boolean(save)]);
    if (isBehind || standing === this.#standing) return;
    this.#standing = standing;
    this.#onChange();
  }
}
