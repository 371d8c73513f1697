import * as check from "./check.js";
import { readChoices } from "./choice.js";
import { engine, progressOf, type ProgressOptions } from "./engine.js";
import { Format, type FormatLike } from "./format.js";
import type { Advice, Choice } from "./generated/fields.js";
import { Position, type PositionLike, positionJson } from "./position.js";
import { Resource } from "./resource.js";
import { Rules, type RulesLike } from "./rules.js";

/** Shares, hints and explanations for any rules and format, at once. It also judges a `review`, and can take a seat. */
export class Advisor extends Resource {
  readonly rules: Rules;
  readonly format: Format;
  /** Whether its values are those of perfect play. If not, they hold if all play after this turn is the hard bot's. */
  readonly exact: boolean;

  constructor(rules?: RulesLike, format: FormatLike = "solo", options: ProgressOptions = {}) {
    const [advised, played] = [Rules.read(rules), Format.read(format)];
    super(engine().advisor_new(advised.toJson(), played.toJson(), progressOf(check.options(options, ["progress"]))));
    this.rules = advised;
    this.format = played;
    this.exact = Advisor.isExactFor(advised, played);
  }

  /** Whether an advisor for this game is exact. It costs nothing to ask. */
  static isExactFor(rules?: RulesLike, format: FormatLike = "solo"): boolean {
    return engine().advisor_is_exact_for(Rules.read(rules).toJson(), Format.read(format).toJson());
  }

  /** Each seat's share in a game or position; at the start by default. They add up to 1. A single player has none. */
  shares(game: PositionLike = new Position(this.rules, this.format)): number[] {
    return JSON.parse(engine().advisor_shares(positionJson(game), this.lend())) as number[];
  }

  /** Ranks the decision that a game or position is at: by the mover's share or, alone, by the expected score. */
  hint(game: PositionLike): Choice[] {
    return readChoices(engine().advisor_hint(positionJson(game), this.lend()));
  }

  /** The choices of the hint, each with its grade, the figures that tell why, and a sentence. */
  explain(game: PositionLike): Advice[] {
    return readChoices(engine().advisor_explain(positionJson(game), this.lend()), "Advice");
  }
}
