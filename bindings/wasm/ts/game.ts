import type { ActionLike, Move } from "./action.js";
import * as check from "./check.js";
import { frozen } from "./data.js";
import { engine } from "./engine.js";
import { InvalidSaveError } from "./errors.js";
import { Format, type FormatLike } from "./format.js";
import type { EventData, GameData, PositionData, RollData } from "./generated/data.js";
import type { EventFields, Roll } from "./generated/fields.js";
import { inspectAsFields, listGetters } from "./own-fields.js";
import { PositionFields } from "./position-fields.js";
import { Position, type PositionLike, positionJson } from "./position.js";
import { resultOf } from "./results.js";
import { Rules, type RulesLike } from "./rules.js";

/** A safe integer, or a bigint below 2^64. */
export type Seed = number | bigint;

/** A seed, or its digits as in a save. */
export type SeedLike = Seed | string;

/** Strings that an app keeps with a game. */
export type Meta = Readonly<Record<string, string>>;

type EventOf<Kind, Own extends keyof EventFields> = EventFields & { readonly kind: Kind } & {
  readonly [Name in Own]: NonNullable<EventFields[Name]>;
};

/** One entry of a game's history. `open` is that player's box afterwards. The fields of the other kinds are null. */
export type GameEvent =
  EventOf<"roll", "faces" | "total" | "blocked" | "supplied"> | EventOf<"shut", "tiles"> | EventOf<"turn_end", "score">;

export interface GameOptions {
  /** Without one, a seed is drawn. */
  readonly seed?: SeedLike | undefined;
  /** Which game of the seed this is; 0 by default. */
  readonly index?: number | undefined;
  readonly meta?: Meta | undefined;
}

/** Where a step has led, as src/game.rs writes it. */
interface Step {
  /** The JSON of the position, which goes back to the module as it is. */
  readonly position: string;
  readonly parts: { readonly seed: string; readonly index: number };
  readonly events: readonly EventData[];
  readonly can_undo: boolean;
  readonly meta: Meta;
  readonly roll: RollData | null;
  /** Null in a step of a game that goes on. */
  readonly start: PositionData | null;
}

/** A step has the seed, so it is kept outside its game: a browser's console shows even private fields. */
const latestSteps = new WeakMap<Game, Step>();

function readStep(lines: string): Step {
  const end = lines.indexOf("\n");
  return Object.assign(JSON.parse(lines.slice(0, end)) as Step, { position: lines.slice(end + 1) });
}

/** Every game has the fields of its position. Sharing the getters keeps games quick to make. */
let positionGetters: PropertyDescriptorMap | undefined;

function gettersOf(position: Position): PropertyDescriptorMap {
  const getter = (name: string): PropertyDescriptor => ({
    get(this: Game): unknown {
      return Reflect.get(this.position, name);
    },
    enumerable: true,
  });
  return Object.fromEntries(Object.keys(position).map((name) => [name, getter(name)]));
}

function diceOf(options: GameOptions): [seed: bigint, index: bigint] {
  const { seed, index = 0 } = check.options(options, ["seed", "index", "meta"]);
  return [check.seed(seed), check.unsigned(index, "the index")];
}

function begin(rules: unknown, format: unknown, options: GameOptions): Step {
  return readStep(engine().game_new(Rules.read(rules).toJson(), Format.read(format).toJson(), ...diceOf(options)));
}

function metaJson(meta: unknown): string {
  if (typeof meta !== "object" || meta === null || check.isIterable(meta))
    throw check.wrongType("meta", "a plain object", meta);
  const entries = Object.entries(meta);
  return JSON.stringify(
    entries.map(([key, it]) => [check.text(key, "a key of meta"), check.text(it, "a value of meta")]),
  );
}

/** A game in play: a position, its dice and its history. It holds no memory in the module, so there is nothing to free. */
export class Game extends PositionFields {
  readonly #startData: PositionData | null;
  #start: Position | undefined;
  #events: GameEvent[] = [];
  #meta: Meta = Object.freeze({});
  /** Each is made when it is first read after a step, and all who read it share it. */
  #shared: {
    data?: PositionData;
    position?: Position;
    history?: readonly GameEvent[];
    sheet?: readonly (readonly number[])[];
  } = {};

  /** The dice are a pure function of `seed` and `index`, the same in every language and release. */
  constructor(rules?: RulesLike, format?: FormatLike, options?: GameOptions);
  /** @internal */
  constructor(rules: undefined, format: undefined, options: GameOptions, step: Step);
  constructor(
    rules?: RulesLike,
    format: FormatLike = "solo",
    options: GameOptions = {},
    step = begin(rules, format, options),
  ) {
    super();
    this.#startData = step.start;
    this.#takeIn(step);
    Object.defineProperties(this, (positionGetters ??= gettersOf(this.position)));
    listGetters<Game>(this, Game.prototype, ["index", "history", "meta"]);
    if (options.meta !== undefined) this.meta = options.meta;
  }

  /** A game that starts at any position. Its first roll is the first of its dice, and its save holds the start. */
  static fromPosition(position: PositionLike, options: GameOptions = {}): Game {
    const step = readStep(engine().game_from_position(positionJson(position), ...diceOf(options)));
    return new Game(undefined, undefined, options, step);
  }

  /** Loads a save by replaying it. The game then rolls what the original would have rolled. */
  static fromJson(text: string | GameData): Game {
    return Game.#loaded(engine().game_from_json(check.json(text, InvalidSaveError)));
  }

  /** @internal */
  static read(game: unknown): Game {
    if (!(game instanceof Game)) throw check.wrongType("the game", "a Game", game);
    return game;
  }

  static #loaded(json: string): Game {
    const step = readStep(json);
    return new Game(undefined, undefined, { meta: step.meta }, step);
  }

  /** @internal */
  get positionJson(): string {
    return this.#latest().position;
  }

  /** @internal */
  get positionData(): PositionData {
    return (this.#shared.data ??= JSON.parse(this.positionJson) as PositionData);
  }

  /** The state of play, without dice or history. Like every field, it is one frozen object until the next step. */
  get position(): Position {
    return (this.#shared.position ??= Position.of(this.positionData));
  }

  /** Where its history starts. */
  get start(): Position {
    return (this.#start ??= Position.of(this.#startData as PositionData));
  }

  /** It tells the dice to come, so it is not listed among the fields, and no display shows it. */
  get seed(): bigint {
    return BigInt(this.#latest().parts.seed);
  }

  /** Which game of the seed this is. */
  get index(): number {
    return this.#latest().parts.index;
  }

  /** Whether the last move can be taken back: until anyone next rolls, unless it shut the box. */
  get canUndo(): boolean {
    return this.#latest().can_undo;
  }

  /** Every roll, move and end of a turn, in order. */
  get history(): readonly GameEvent[] {
    return (this.#shared.history ??= Object.freeze([...this.#events]));
  }

  /** For each seat, the score of each turn that it has finished. */
  get sheet(): readonly (readonly number[])[] {
    const turnsOf = (seat: number): number[] =>
      this.#events.flatMap((event) => (event.kind === "turn_end" && event.player === seat ? [event.score] : []));
    return (this.#shared.sheet ??= frozen(this.scores.map((_, seat) => turnsOf(seat))));
  }

  /** Strings that are saved with the game and that the library never reads. To change them, assign a new object. */
  get meta(): Meta {
    return this.#meta;
  }

  set meta(meta: Meta) {
    engine().check_meta(metaJson(meta));
    this.#meta = Object.freeze({ ...meta });
  }

  /** Rolls the most dice allowed, or `dice` dice; or takes `faces` from real dice or a search. */
  roll(options?: { readonly dice?: number | undefined; readonly faces?: Iterable<number> | undefined }): Roll;
  /** Takes the faces of real dice. */
  roll(faces: Iterable<number>): Roll;
  roll(given: { dice?: number | undefined; faces?: Iterable<number> | undefined } | Iterable<number> = {}): Roll {
    if (typeof given === "number") throw new TypeError("give the faces, as in roll([3, 4]), or { dice: 1 }");
    const { dice, faces } = check.isIterable(given) ? { faces: given } : check.options(given, ["dice", "faces"]);
    if (dice !== undefined && faces !== undefined) throw new TypeError("give dice or faces, not both");
    if (dice !== undefined) {
      return this.advance(engine().game_roll_dice(...this.partsJson(), check.int(dice, "the number of dice"))) as Roll;
    }
    if (faces === undefined) return this.advance(engine().game_roll(...this.partsJson())) as Roll;
    const supplied = check.faces(faces);
    return this.advance(engine().game_roll_faces(...this.partsJson(), supplied)) as Roll;
  }

  /** Answers the roll, as in `shut([3, 5])`, `shut(3, 5)` or `shut(hint[0])`. */
  shut(...tiles: Move): void {
    const json = check.move(tiles);
    this.advance(engine().game_apply(...this.partsJson(), json));
  }

  /** Rolls or shuts as `action` says, and returns the roll if there was one. */
  apply(action: ActionLike): Roll | null {
    const json = check.action(action);
    return this.advance(engine().game_apply(...this.partsJson(), json));
  }

  /** Takes back the tiles just shut and offers the same dice again. */
  undo(): void {
    const step = readStep(engine().game_undo(this.toJson()));
    this.#events.pop();
    this.#takeIn({ ...step, events: [] });
  }

  /** A copy with the same dice to come or, given a `seed`, with that seed's. */
  copy(options: { readonly seed?: SeedLike | undefined } = {}): Game {
    const { seed } = check.options(options, ["seed"]);
    if (seed !== undefined) return Game.#loaded(engine().game_reseeded(this.toJson(), check.seed(seed)));
    const copy = new Game(undefined, undefined, {}, { ...this.#latest(), events: [], start: this.#startData });
    [copy.#events, copy.#meta] = [[...this.#events], this.#meta];
    return copy;
  }

  /** The position as text for people and, in rounds, the score sheet under it. It does not show the seed. */
  override render(): string {
    return engine().game_render(this.toJson());
  }

  /** Whether `other` has the same start, dice, history and `meta`. */
  equals(other: Game): boolean {
    return other instanceof Game && engine().game_equal(this.toJson(), other.toJson());
  }

  /** The game as versioned JSON, with the seed, which every later release and every language opens. */
  toJson(): string {
    const [start, events] = [JSON.stringify(this.#startData), JSON.stringify(this.#events)];
    return engine().game_to_json(start, ...this.partsJson(), events, metaJson(this.#meta));
  }

  /** Makes `JSON.stringify` write what `fromJson` reads. */
  toJSON(): GameData {
    return JSON.parse(this.toJson()) as GameData;
  }

  /** @internal All that the module needs to go on with the game. */
  partsJson(): [position: string, parts: string] {
    return [this.positionJson, JSON.stringify(this.#latest().parts)];
  }

  /** @internal Takes in a step that the module has made, and returns its roll. */
  advance(json: string): Roll | null {
    const step = readStep(json);
    this.#takeIn(step);
    return step.roll && resultOf<Roll>("Roll", step.roll);
  }

  #takeIn(step: Step): void {
    for (const event of step.events) this.#events.push(resultOf("Event", event));
    latestSteps.set(this, step);
    this.#shared = {};
  }

  #latest(): Step {
    return latestSteps.get(this) as Step;
  }
}

inspectAsFields(Game.prototype);
