import * as check from "./check.js";
import type { RulesData } from "./data-types.js";
import { engine } from "./engine.js";
import { InvalidRulesError } from "./errors.js";
import { Interned } from "./interned.js";
// generated: imports
import type { BackRow, MoveRule, OneDie, Preset, Scoring } from "./names.js";
// end generated
import { RULES_TABLE } from "./option-tables.js";
import { changeOptions, defineOptions, keysOf } from "./options.js";
import type { ActionLike, Outcome, Tiles } from "./results.js";
import { inCamelCase } from "./spelling.js";
import { Reader, same, tilesOf, wire } from "./wire.js";

/** What is left out is as in the classic game. */
export interface RulesOptions {
  // generated: options
  /** The tiles that start open: a count, for tiles 1 to n, or a list. Each is from 1 to 24. */
  readonly tiles?: number | Iterable<number> | undefined;
  /** What open tiles cost: their `sum`, their `count`, or their `digits` (2, 3, 6 is 236). */
  readonly scoring?: Scoring | undefined;
  /**
   * When one die may be rolled: `never`, once no open tile is above the sides (`high_shut`), or once their sum is
   * not (`low_total`).
   */
  readonly oneDie?: OneDie | undefined;
  /** Whether one die, where allowed, is the only choice. */
  readonly oneDieForced?: boolean | undefined;
  /** How many dice there are, from 1 to 4. */
  readonly dice?: number | undefined;
  /** How many sides a die has: 2 or more, with dice times sides at most 24. */
  readonly sides?: number | undefined;
  /**
   * Which tiles answer a roll: any that add up to the total (`sum`), one equal to a die or to the total
   * (`face_or_sum`), or the one equal to the total or else one for each die (`faces_or_total`).
   */
  readonly moves?: MoveRule | undefined;
  /** The most tiles in one move, if there is a limit. */
  readonly maxTiles?: number | null | undefined;
  /** The totals that block whatever is open. */
  readonly losingTotals?: Iterable<number> | null | undefined;
  /** Under `high_shut`: one die is allowed once these tiles are shut, whatever else is open. */
  readonly oneDieAfter?: Iterable<number> | null | undefined;
  /** A second row behind the front row 1 to n: the `same`, or `reversed`. The back tile painted n is tile 12 + n. */
  readonly backRow?: BackRow | null | undefined;
  /** With a back row: how many times an open front tile counts in the score, from 1 to 9. */
  readonly frontWeight?: number | undefined;
  /** Under `low_total`: one die is allowed once the open tiles add up to this or less, in place of the sides. */
  readonly oneDieLimit?: number | null | undefined;
  /** The first move of a turn must include this tile. A first roll with no such move blocks. */
  readonly firstTile?: number | null | undefined;
  // end generated
}

/** Rules, the name of a preset, options or data. Rules that were posted to or from a worker arrive as options. */
export type RulesLike = Rules | Preset | RulesOptions | RulesData;

/** Boxes are copied out in pieces. Each is as long as all before it, within these bounds, so that the first come soon. */
const [FEWEST_BOXES, MOST_BOXES] = [2 ** 10, 2 ** 20];

const known = new Interned<Rules>();

function changed(rules: Rules, changes: RulesOptions | RulesData): Float64Array {
  const given = inCamelCase(changes, keysOf(RULES_TABLE));
  return engine().rulesNew(wire(changeOptions(RULES_TABLE, rules.packed, given)));
}

/** The rules of one turn; immutable, and equal rules are one object. The default is the classic game. */
export class Rules {
  readonly #packed: Float64Array;
  #boxCount = 0;
  #facesMatter = false;
  #layout: readonly Tiles[] = [];
  // generated: fields
  /** The tiles that start open: a count, for tiles 1 to n, or a list. Each is from 1 to 24. */
  declare readonly tiles: Tiles;
  /** What open tiles cost: their `sum`, their `count`, or their `digits` (2, 3, 6 is 236). */
  declare readonly scoring: Scoring;
  /**
   * When one die may be rolled: `never`, once no open tile is above the sides (`high_shut`), or once their sum is
   * not (`low_total`).
   */
  declare readonly oneDie: OneDie;
  /** Whether one die, where allowed, is the only choice. */
  declare readonly oneDieForced: boolean;
  /** How many dice there are, from 1 to 4. */
  declare readonly dice: number;
  /** How many sides a die has: 2 or more, with dice times sides at most 24. */
  declare readonly sides: number;
  /**
   * Which tiles answer a roll: any that add up to the total (`sum`), one equal to a die or to the total
   * (`face_or_sum`), or the one equal to the total or else one for each die (`faces_or_total`).
   */
  declare readonly moves: MoveRule;
  /** The most tiles in one move, if there is a limit. */
  declare readonly maxTiles: number | null;
  /** The totals that block whatever is open. */
  declare readonly losingTotals: readonly number[];
  /** Under `high_shut`: one die is allowed once these tiles are shut, whatever else is open. */
  declare readonly oneDieAfter: readonly number[];
  /** A second row behind the front row 1 to n: the `same`, or `reversed`. The back tile painted n is tile 12 + n. */
  declare readonly backRow: BackRow | null;
  /** With a back row: how many times an open front tile counts in the score, from 1 to 9. */
  declare readonly frontWeight: number;
  /** Under `low_total`: one die is allowed once the open tiles add up to this or less, in place of the sides. */
  declare readonly oneDieLimit: number | null;
  /** The first move of a turn must include this tile. A first roll with no such move blocks. */
  declare readonly firstTile: number | null;
  // end generated

  constructor(options?: RulesOptions | RulesData);
  /** @internal */
  constructor(options: undefined, packed: Float64Array);
  constructor(options: RulesOptions | RulesData = {}, packed = changed(Rules.read(), options)) {
    this.#packed = packed;
    // An instance of a subclass is an object of its own.
    return new.target === Rules ? known.get(packed, () => this.#fill()) : this.#fill();
  }

  #fill(): this {
    const reader = new Reader(engine().rulesFacts(this.#packed));
    this.#boxCount = reader.number();
    this.#facesMatter = reader.flag();
    this.#layout = reader.list(() => Object.freeze(reader.numbers()));
    defineOptions(this, RULES_TABLE, reader);
    Object.freeze(this);
    return this;
  }

  /** The rules of one of `PRESETS`, with any changes. */
  static preset(name: Preset, changes: RulesOptions | RulesData = {}): Rules {
    return Rules.read(check.text(name, "the preset")).replace(changes);
  }

  /** Reads rules from JSON, as `toJson` writes it. A field that is left out has its default. */
  static fromJson(text: string | RulesData): Rules {
    return Rules.unpack(engine().rulesFromJson(check.json(text, InvalidRulesError)));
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
    return known.get(packed, (own) => new Rules(undefined, own));
  }

  /** @internal */
  get packed(): Float64Array {
    return this.#packed;
  }

  /** How many different boxes there are. */
  get boxCount(): number {
    return this.#boxCount;
  }

  /** Whether a move can depend on the faces of a roll, and not only on its total. */
  get facesMatter(): boolean {
    return this.#facesMatter;
  }

  /** The score of the full box. */
  get worstScore(): number {
    return this.score(this.tiles);
  }

  /** These rules with some changes. */
  replace(changes: RulesOptions | RulesData): Rules {
    return Rules.unpack(changed(this, changes));
  }

  /** The rules in sentences, with a line each for the tiles, the dice, the moves and the score. */
  describe(): string {
    return engine().rulesDescribe(this.#packed);
  }

  /** An action in words, which name a back tile as "back 7". */
  describeAction(action: ActionLike): string {
    return engine().rulesDescribeAction(this.#packed, wire(check.action(action)));
  }

  /** The number that is painted on a tile: the tile itself, or 12 less in a back row. */
  number(tile: number): number {
    return engine().rulesNumber(this.#packed, check.int(tile, "a tile"));
  }

  /** Each column from left to right, with its tiles from the front to the back. */
  layout(): Tiles[] {
    return [...this.#layout];
  }

  /** The open tiles that no other hides: those in front, and each back tile whose front tile is shut. */
  inView(open: Iterable<number>): Tiles {
    return this.#box(open).inView;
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

  /**
   * The place of a box in `Solver.values()`: bit i is set if the i-th lowest tile is open. With two rows, digit i in
   * base 3 is the number of open tiles in column i.
   */
  index(open: Iterable<number>): number {
    return this.#box(open).index;
  }

  /** Every box in the order of `index`: the shut one first, the full one last. */
  *boxes(): IterableIterator<Tiles> {
    for (let first = 0; first < this.#boxCount;) {
      const boxes = engine().rulesBoxes(this.#packed, first, Math.min(Math.max(first, FEWEST_BOXES), MOST_BOXES));
      for (const bits of boxes) yield tilesOf(bits);
      first += boxes.length;
    }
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

  #box(open: Iterable<number>): { score: number; index: number; diceOptions: number[]; inView: Tiles } {
    const reader = new Reader(engine().rulesBox(this.#packed, wire(check.tiles(open))));
    return { score: reader.number(), index: reader.number(), diceOptions: reader.numbers(), inView: reader.tiles() };
  }
}
