import type { ActionLike } from "./action.js";
import * as check from "./check.js";
import { frozen } from "./data.js";
import { engine } from "./engine.js";
import { InvalidRulesError } from "./errors.js";
import type { RulesData, RulesOptions, Tiles } from "./generated/data.js";
import type { Outcome, RulesForm } from "./generated/fields.js";
import { Interned } from "./interned.js";
import type { Preset } from "./names.js";
import { optionsJson, type RollAnswers } from "./options.js";
import { fieldsOf, resultOf, reviveWith } from "./results.js";

/** Rules, the name of a preset, options or data. Rules that were posted to or from a worker arrive as options. */
export type RulesLike = Rules | Preset | RulesOptions | RulesData;

/** Boxes are copied out in pieces. Each is as long as all before it, within these bounds, so that the first come soon. */
const [FEWEST_BOXES, MOST_BOXES] = [2 ** 10, 2 ** 20];

const known = new Interned<Rules>();

function tilesOf(bits: number): number[] {
  const tiles = [];
  for (let left = bits; left !== 0; left &= left - 1) tiles.push(31 - Math.clz32(left & -left));
  return tiles;
}

/** The JSON of rules with some changes. A function for the answers is asked about each roll of the changed dice. */
function changed(json: string, changes: RulesOptions | RulesData): string {
  const answersOf: unknown = Reflect.get(Object(changes) as object, "answers");
  if (typeof answersOf !== "function") return engine().rules_replace(json, optionsJson("Rules", changes));
  const plain = changed(json, { ...changes, answers: null });
  const rolls = JSON.parse(engine().rules_distinct_rolls(plain)) as number[][];
  const ask = answersOf as (faces: number[]) => RollAnswers;
  return changed(plain, { answers: rolls.map((faces) => [faces, ask([...faces])] as const) });
}

export interface Rules extends RulesForm {}

/** The rules of one turn; immutable, and rules with the same options are one object. The default is the classic game. */
export class Rules {
  readonly #json: string;
  #facts: readonly [boxCount: number, facesMatter: boolean, layout: Tiles[]] | undefined;

  constructor(options?: RulesOptions | RulesData);
  /** @internal */
  constructor(options: undefined, json: string);
  constructor(options: RulesOptions | RulesData = {}, json = changed("{}", options)) {
    this.#json = json;
    const filled = (): this => Object.freeze(Object.assign(this, fieldsOf("Rules", this.toJSON())));
    // An instance of a subclass is an object of its own.
    return new.target === Rules ? known.get(json, filled) : filled();
  }

  /** The rules of one of `PRESETS`, or of a name that rule sheets use, such as "Thai", with any changes. */
  static preset(name: Preset | (string & {}), changes: RulesOptions | RulesData = {}): Rules {
    return Rules.read(check.text(name, "the preset")).replace(changes);
  }

  /** Reads rules from JSON, as `toJson` writes it. A field that is left out has its default. */
  static fromJson(text: string | RulesData): Rules {
    return Rules.of(engine().rules_from_json(check.json(text, InvalidRulesError)));
  }

  /** @internal */
  static read(rules: unknown = "classic"): Rules {
    if (rules instanceof Rules) return rules;
    if (check.isPlain(rules)) return new Rules(rules);
    if (typeof rules !== "string")
      throw check.wrongType("rules", "a Rules, its options or the name of a preset", rules);
    return Rules.of(engine().rules_preset(rules));
  }

  /** @internal The rules that the core wrote. */
  static of(json: string): Rules {
    return new Rules(undefined, json);
  }

  /** How many different boxes there are. */
  get boxCount(): number {
    return this.#askFacts()[0];
  }

  /** Whether a move can depend on the faces of a roll, and not only on its total. */
  get facesMatter(): boolean {
    return this.#askFacts()[1];
  }

  /** The score of the full box. */
  get worstScore(): number {
    return this.score(this.tiles);
  }

  /** These rules with some changes. */
  replace(changes: RulesOptions | RulesData): Rules {
    return Rules.of(changed(this.#json, changes));
  }

  /** The rules in sentences, with a line each for the tiles, the dice, the moves and the score. */
  describe(): string {
    return engine().rules_describe(this.#json);
  }

  /** A box as text, such as `[1][2] . [4]`; the full one by default. A back row is a line above. */
  render(open: Iterable<number> = this.tiles): string {
    return engine().rules_render(this.#json, check.tiles(open));
  }

  /** An action in words, which name a back tile as "back 7". */
  describeAction(action: ActionLike): string {
    return engine().rules_describe_action(this.#json, check.action(action));
  }

  /** The number that is painted on a tile: the tile itself, or 12 less in a back row. */
  number(tile: number): number {
    return engine().rules_number(this.#json, check.int(tile, "a tile"));
  }

  /** Each column from left to right, with its tiles from the front to the back. */
  layout(): Tiles[] {
    return [...this.#askFacts()[2]];
  }

  /** The open tiles that no other hides: those in front, and each back tile whose front tile is shut. */
  inView(open: Iterable<number>): Tiles {
    return this.#box(open).inView;
  }

  /** Every way to answer `roll`, a total or the faces, in canonical order. Empty if the roll is blocked. */
  legalMoves(open: Iterable<number>, roll: number | Iterable<number>): Tiles[] {
    return JSON.parse(engine().rules_legal_moves(this.#json, check.tiles(open), ...check.roll(roll))) as Tiles[];
  }

  /** The numbers of dice that may be rolled with these tiles open, fewer first. */
  diceOptions(open: Iterable<number>): number[] {
    return this.#box(open).diceOptions;
  }

  /** Every outcome of a roll with its odds; of all the dice, unless `dice` says otherwise. */
  rolls(options: { readonly dice?: number | undefined } = {}): Outcome[] {
    const { dice = this.dice } = check.options(options, ["dice"]);
    const json = engine().rules_rolls(this.#json, check.int(dice, "the number of dice"));
    return (JSON.parse(json) as object[]).map((data) => resultOf("Outcome", data));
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
    for (let first = 0; first < this.boxCount;) {
      const boxes = engine().rules_boxes(this.#json, first, Math.min(Math.max(first, FEWEST_BOXES), MOST_BOXES));
      for (const bits of boxes) yield tilesOf(bits);
      first += boxes.length;
    }
  }

  /** Whether both play alike. An option that only restates the default does not count. */
  equals(other: Rules): boolean {
    return other instanceof Rules && (this.#json === other.#json || engine().rules_equal(this.#json, other.#json));
  }

  /** The rules as JSON, in the form that every language reads. */
  toJson(): string {
    return this.#json;
  }

  /** Makes `JSON.stringify` write what `fromJson` reads. */
  toJSON(): RulesData {
    return JSON.parse(this.#json) as RulesData;
  }

  /** The rules in sentences, as `describe` gives them. */
  toString(): string {
    return this.describe();
  }

  #askFacts(): readonly [boxCount: number, facesMatter: boolean, layout: Tiles[]] {
    return (this.#facts ??= frozen(JSON.parse(engine().rules_facts(this.#json)) as [number, boolean, Tiles[]]));
  }

  #box(open: Iterable<number>): { score: number; index: number; diceOptions: number[]; inView: Tiles } {
    const json = engine().rules_box(this.#json, check.tiles(open));
    const [score, index, diceOptions, inView] = JSON.parse(json) as [number, number, number[], Tiles];
    return { score, index, diceOptions, inView };
  }
}

reviveWith("Rules", (data: RulesData) => Rules.of(JSON.stringify(data)));
