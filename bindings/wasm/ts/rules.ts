import * as check from "./check.js";
import { engine } from "./engine.js";
import { InvalidRulesError } from "./errors.js";
import { MOVE_RULES, type MoveRule, ONE_DIE_RULES, type OneDie, type Preset, SCORINGS, type Scoring } from "./names.js";
import type { Outcome, Tiles } from "./results.js";
import { Reader, same, wire } from "./wire.js";

/** What is left out is as in the classic game. */
export interface RulesOptions {
  /** A count (tiles 1 to n), or the tiles that start open, each from 1 to 24. */
  readonly tiles?: number | Iterable<number> | undefined;
  /** The `sum` of the open tiles, their `count`, or their `digits` (2, 3, 6 is 236). */
  readonly scoring?: Scoring | undefined;
  /** When one die may be rolled: `never`, once no open tile is above `sides`, or once their sum is not. */
  readonly oneDie?: OneDie | undefined;
  /** Where one die is allowed, it is the only choice. */
  readonly oneDieForced?: boolean | undefined;
  /** From 1 to 4. */
  readonly dice?: number | undefined;
  /** 2 or more, with `dice * sides` at most 24. */
  readonly sides?: number | undefined;
  /** Any tiles that add up to the total, or one tile equal to one die or to the total. */
  readonly moves?: MoveRule | undefined;
  /** The most tiles in one move; `null` for no limit. */
  readonly maxTiles?: number | null | undefined;
  /** Totals that block whatever is open. */
  readonly losingTotals?: Iterable<number> | undefined;
}

/** Rules, the name of a preset, or options. Rules that were posted to or from a worker arrive as options. */
export type RulesLike = Rules | Preset | RulesOptions;

const OPTIONS = [
  "tiles",
  "scoring",
  "oneDie",
  "oneDieForced",
  "dice",
  "sides",
  "moves",
  "maxTiles",
  "losingTotals",
] as const;

function changed(rules: Rules, changes: RulesOptions): Float64Array {
  check.options(changes, OPTIONS);
  const value = (option: keyof RulesOptions): unknown =>
    changes[option] === undefined ? rules[option] : changes[option];
  const [tiles, maxTiles] = [value("tiles"), value("maxTiles")];
  const numbers = [
    ...(check.isIterable(tiles) ? [1, ...check.tiles(tiles)] : [0, check.int(tiles, "tiles")]),
    check.name(value("scoring"), "scoring"),
    check.name(value("oneDie"), "oneDie"),
    check.flag(value("oneDieForced"), "oneDieForced"),
    check.int(value("dice"), "dice"),
    check.int(value("sides"), "sides"),
    check.name(value("moves"), "moves"),
    ...check.optional(maxTiles, () => [check.int(maxTiles, "maxTiles")]),
    ...check.list(value("losingTotals"), "losingTotals", (total) => check.int(total, "a losing total")),
  ];
  return engine().rulesNew(wire(numbers));
}

/** The rules that are in use, by their numbers. */
const known = new Map<string, WeakRef<Rules>>();
/** Spares the look-up for each position of a game. */
let latest: Rules | undefined;
const collected = new FinalizationRegistry<string>((key) => {
  if (!known.get(key)?.deref()) known.delete(key);
});

/** The rules of one turn; immutable, and equal rules are one object. The default is the classic game. */
export class Rules {
  readonly #packed: Float64Array;
  /** The tiles that start open. */
  readonly tiles: Tiles;
  readonly scoring: Scoring;
  readonly oneDie: OneDie;
  readonly oneDieForced: boolean;
  readonly dice: number;
  readonly sides: number;
  readonly moves: MoveRule;
  readonly maxTiles: number | null;
  readonly losingTotals: readonly number[];

  constructor(options?: RulesOptions);
  /** @internal */
  constructor(options: undefined, packed: Float64Array);
  constructor(options: RulesOptions = {}, packed = changed(Rules.read(), options)) {
    const reader = new Reader((this.#packed = packed));
    reader.flag();
    this.tiles = Object.freeze(reader.numbers());
    this.scoring = reader.name(SCORINGS);
    this.oneDie = reader.name(ONE_DIE_RULES);
    this.oneDieForced = reader.flag();
    this.dice = reader.number();
    this.sides = reader.number();
    this.moves = reader.name(MOVE_RULES);
    this.maxTiles = reader.numbers()[0] ?? null;
    this.losingTotals = Object.freeze(reader.numbers());
    Object.freeze(this);
    // An instance of a subclass is an object of its own.
    if (new.target !== Rules) return;
    const key = packed.join();
    const twin = known.get(key)?.deref();
    if (twin) return twin;
    known.set(key, new WeakRef(this));
    collected.register(this, key);
  }

  /** The rules of one of `PRESETS`, with any changes. */
  static preset(name: Preset, changes: RulesOptions = {}): Rules {
    return Rules.read(check.text(name, "the preset")).replace(changes);
  }

  /** Reads rules from JSON, as `toJson` writes it. A field that is left out has its default. */
  static fromJson(text: string): Rules {
    return Rules.unpack(engine().rulesFromJson(check.text(text, "the JSON", InvalidRulesError)));
  }

  /** @internal */
  static read(rules: unknown = "classic"): Rules {
    if (rules instanceof Rules) return rules;
    if (check.isPlain(rules)) return new Rules(rules);
    if (typeof rules !== "string")
      throw check.wrongType("rules", "a Rules, its options or the name of a preset", rules);
    return Rules.unpack(engine().rulesPreset(rules));
  }

  /** @internal */
  static unpack(packed: Float64Array): Rules {
    if (latest && same(latest.#packed, packed)) return latest;
    // Copied, since a view would keep a whole result alive.
    return (latest = known.get(packed.join())?.deref() ?? new Rules(undefined, packed.slice()));
  }

  /** @internal */
  get packed(): Float64Array {
    return this.#packed;
  }

  /** How many different boxes there are. */
  get boxCount(): number {
    return 2 ** this.tiles.length;
  }

  /** The score of the full box. */
  get worstScore(): number {
    return this.score(this.tiles);
  }

  /** These rules with some changes. */
  replace(changes: RulesOptions): Rules {
    return Rules.unpack(changed(this, changes));
  }

  /** Every way to answer `roll`, a total or the faces, in canonical order. Empty if the roll is blocked. */
  legalMoves(open: Iterable<number>, roll: number | Iterable<number>): Tiles[] {
    const moves = engine().rulesLegalMoves(this.#packed, wire(check.tiles(open)), wire(check.roll(roll)));
    return new Reader(moves).list((reader) => reader.tiles());
  }

  /** The numbers of dice that may be rolled with these tiles open, fewer first. */
  diceOptions(open: Iterable<number>): number[] {
    return this.#box(open).diceOptions;
  }

  /** Every outcome of a roll with its odds; of all the dice, unless `dice` says otherwise. */
  rolls(options: { readonly dice?: number | undefined } = {}): Outcome[] {
    const { dice = this.dice } = check.options(options, ["dice"]);
    return new Reader(engine().rulesRolls(this.#packed, check.int(dice, "the number of dice"))).list((reader) => ({
      faces: reader.numbers(),
      total: reader.number(),
      ways: reader.number(),
      probability: reader.number(),
    }));
  }

  /** The score of a turn that ends with these tiles open. */
  score(open: Iterable<number>): number {
    return this.#box(open).score;
  }

  /** The place of a box in `Solver.values()`: bit i is set if the i-th lowest tile is open. */
  index(open: Iterable<number>): number {
    return this.#box(open).index;
  }

  /** Every box in the order of `index`: the shut one first, the full one last. */
  *boxes(): IterableIterator<Tiles> {
    for (let index = 0; index < this.boxCount; index++) yield this.tiles.filter((_, bit) => (index >> bit) & 1);
  }

  equals(other: Rules): boolean {
    return other instanceof Rules && same(this.#packed, other.#packed);
  }

  /** The rules as JSON, in the form that every language reads. */
  toJson(): string {
    return engine().rulesToJson(this.#packed);
  }

  /** Makes `JSON.stringify` write what `fromJson` reads. */
  toJSON(): unknown {
    return JSON.parse(this.toJson());
  }

  #box(open: Iterable<number>): { score: number; index: number; diceOptions: number[] } {
    const reader = new Reader(engine().rulesBox(this.#packed, wire(check.tiles(open))));
    return { score: reader.number(), index: reader.number(), diceOptions: reader.numbers() };
  }
}
