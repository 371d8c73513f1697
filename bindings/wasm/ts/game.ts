import * as check from "./check.js";
import type { GameData } from "./data-types.js";
import { engine } from "./engine.js";
import { InvalidSaveError } from "./errors.js";
import { Format, type FormatLike } from "./format.js";
import { Kept } from "./kept.js";
import { LIVE_FIELDS, LiveFields } from "./live-fields.js";
import { ownFields } from "./own-fields.js";
import { Position } from "./position.js";
import type { ActionLike, GameEvent, Roll, SeedLike } from "./results.js";
import { Rules, type RulesLike } from "./rules.js";
import { Reader, wire } from "./wire.js";

/** Strings that an app keeps with a game. */
export type Meta = Readonly<Record<string, string>>;

export interface GameOptions {
  /** Without one, a seed is drawn. */
  readonly seed?: SeedLike | undefined;
  /** Which game of the seed this is; 0 by default. */
  readonly index?: number | undefined;
  readonly meta?: Meta | undefined;
}

function begin(rules: unknown, format: unknown, options: GameOptions): Float64Array {
  const { seed, index = 0 } = check.options(options, ["seed", "index", "meta"]);
  return engine().gameNew(
    Rules.read(rules).packed,
    Format.read(format).packed,
    check.seed(seed),
    check.unsigned(index, "the index"),
  );
}

function flatten(meta: unknown): string[] {
  if (typeof meta !== "object" || meta === null || check.isIterable(meta))
    throw check.wrongType("meta", "a plain object", meta);
  return Object.entries(meta).flatMap(([key, value]) => [
    check.text(key, "a key of meta"),
    check.text(value, "a value of meta"),
  ]);
}

/** A game in play: a position, its dice and its history. It holds no memory in the module, so there is nothing to free. */
export class Game extends LiveFields {
  static readonly #expose = ownFields(Game.prototype, [...LIVE_FIELDS, "seed", "index", "history", "meta"]);
  #state: Float64Array = new Float64Array();
  #history: GameEvent[] = [];
  #meta: Meta = Object.freeze({});
  #position: Position | undefined;
  readonly #keptHistory = new Kept<GameEvent>();
  readonly #keptSheet = new Kept<number[]>();

  /** The dice are a pure function of `seed` and `index`, the same in every language and release. */
  constructor(rules?: RulesLike, format?: FormatLike, options?: GameOptions);
  /** @internal */
  constructor(rules: undefined, format: undefined, options: GameOptions, step: Float64Array);
  constructor(
    rules?: RulesLike,
    format: FormatLike = "solo",
    options: GameOptions = {},
    step = begin(rules, format, options),
  ) {
    super();
    Game.#expose(this);
    this.advance(step);
    if (options.meta !== undefined) this.meta = options.meta;
  }

  /** Loads a save by replaying it. The game then rolls what the original would have rolled. */
  static fromJson(text: string | GameData): Game {
    const json = check.json(text, InvalidSaveError);
    const loaded = engine().gameFromJson(json);
    const { meta } = JSON.parse(json.trimStart()) as GameOptions;
    return new Game(undefined, undefined, { meta }, loaded);
  }

  /** @internal */
  static read(game: unknown): Game {
    if (!(game instanceof Game)) throw check.wrongType("the game", "a Game", game);
    return game;
  }

  /** @internal */
  get packed(): Float64Array {
    return this.#state;
  }

  /** @internal The history, for the module to replay. */
  get steps(): Float64Array {
    return wire(
      this.#history.flatMap((event) => {
        if (event.kind === "roll")
          return event.supplied ? [1, ...check.faces(event.faces)] : [0, 0, event.faces.length];
        return event.kind === "shut" ? [0, ...check.action(event)] : [];
      }),
    );
  }

  /** The state of play, without dice or history. Like every field, it is one object until the next step. */
  get position(): Position {
    return (this.#position ??= Position.unpack(new Reader(this.#state).sized()));
  }

  get seed(): bigint {
    return this.#dice.seed;
  }

  /** Which game of the seed this is. */
  get index(): number {
    return this.#dice.index;
  }

  /** Whether the last move can be taken back: until anyone next rolls, unless it shut the box. */
  get canUndo(): boolean {
    return this.#dice.canUndo;
  }

  /** Every roll, move and end of a turn, in order. */
  get history(): GameEvent[] {
    return this.#keptHistory.get(this.#history);
  }

  /** For each seat, the score of each turn that it has finished. */
  get sheet(): number[][] {
    const ends = this.#history.filter((event) => event.kind === "turn_end");
    const turnsOf = (seat: number): number[] => ends.filter((end) => end.player === seat).map((end) => end.score);
    return this.#keptSheet.get(this.scores.map((_, seat) => turnsOf(seat)));
  }

  /** Strings that are saved with the game and that the library never reads. To change them, assign a new object. */
  get meta(): Meta {
    return this.#meta;
  }

  set meta(meta: Meta) {
    engine().checkMeta(flatten(meta));
    this.#meta = Object.freeze({ ...meta });
  }

  /** Rolls the most dice allowed, or `dice` dice; or takes `faces` from real dice or a search. */
  roll(options: { readonly dice?: number | undefined; readonly faces?: Iterable<number> | undefined } = {}): Roll {
    const { dice, faces } = check.options(options, ["dice", "faces"]);
    if (dice !== undefined && faces !== undefined) throw new TypeError("give dice or faces, not both");
    const supplied = faces === undefined ? undefined : wire(check.faces(faces));
    const count = dice === undefined ? undefined : check.int(dice, "the number of dice");
    return this.advance(
      supplied ? engine().gameRollFaces(this.#state, supplied) : engine().gameRoll(this.#state, count),
    ) as Roll;
  }

  /** Answers the roll by shutting `tiles`. */
  shut(tiles: Iterable<number>): void {
    this.apply({ kind: "shut", tiles: tiles as number[] });
  }

  /** Rolls or shuts as `action` says, and returns the roll if there was one. */
  apply(action: ActionLike): Roll | null {
    const numbers = wire(check.action(action));
    return this.advance(engine().gameApply(this.#state, numbers));
  }

  /** Takes back the tiles just shut and offers the same dice again. */
  undo(): void {
    this.advance(engine().gameUndo(this.#state));
    this.#history.pop();
  }

  /** A copy with the same dice to come or, given a `seed`, with that seed's. */
  copy(options: { readonly seed?: SeedLike | undefined } = {}): Game {
    const { seed } = check.options(options, ["seed"]);
    const meta = this.#meta;
    if (seed !== undefined) {
      return new Game(undefined, undefined, { meta }, engine().gameReseeded(this.#state, this.steps, check.seed(seed)));
    }
    const copy = new Game(undefined, undefined, {}, Float64Array.of(0, ...this.#state));
    [copy.#history, copy.#meta] = [[...this.#history], meta];
    return copy;
  }

  /** Whether `other` has the same dice, history and `meta`. */
  equals(other: Game): boolean {
    return other instanceof Game && this.toJson() === other.toJson();
  }

  /** The game as versioned JSON, which every later release and every language opens. */
  toJson(): string {
    return engine().gameToJson(this.#state, this.steps, flatten(this.#meta));
  }

  /** Makes `JSON.stringify` write what `fromJson` reads. */
  toJSON(): unknown {
    return JSON.parse(this.toJson());
  }

  /** @internal Takes in the events and the state that a step led to, and returns the roll that it began with. */
  advance(step: Float64Array): Roll | null {
    const reader = new Reader(step);
    const events = reader.list(() => Object.freeze(reader.event()));
    this.#history.push(...events);
    this.#state = reader.rest();
    this.#position = undefined;
    const [first] = events;
    return first?.kind === "roll" ? { faces: first.faces, total: first.total, blocked: first.blocked } : null;
  }

  get #dice(): { seed: bigint; index: number; canUndo: boolean } {
    const reader = new Reader(this.#state);
    reader.packed();
    return {
      seed: (BigInt(reader.number()) << 32n) | BigInt(reader.number()),
      index: reader.number(),
      canUndo: reader.flag(),
    };
  }
}
