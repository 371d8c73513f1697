import { type Action, actionOf } from "./action.js";
import * as check from "./check.js";
import { withData } from "./data.js";
import { engine, progressOf, type ProgressOptions } from "./engine.js";
import { Format, type FormatLike } from "./format.js";
import { Game, type SeedLike } from "./game.js";
import type { Level } from "./names.js";
import { type PositionLike, positionJson } from "./position.js";
import { Resource } from "./resource.js";
import { Rules, type RulesLike } from "./rules.js";

export interface BotOptions extends ProgressOptions {
  /** It draws from the seed of the game that it plays, mixed with this one. */
  readonly seed?: SeedLike | null | undefined;
  /** For the expert: from 0, where it plays as the easy bot, to 1, its best and the default. */
  readonly skill?: number | null | undefined;
}

/** A computer player. It solves its rules, or refuses them, when it is made and not at its first move. */
export class Bot extends Resource {
  readonly level: Level;
  readonly rules: Rules;
  /** The format that it was made for. Only the perfect bot and the expert are bound to it. */
  readonly format: Format;
  readonly seed: bigint | null;
  /** That of an expert, and null for any other bot. */
  readonly skill: number | null;

  constructor(level: Level, rules?: RulesLike, format: FormatLike = "solo", options: BotOptions = {}) {
    const name = engine().bot_level(check.text(level, "level")) as Level;
    const [solved, played] = [Rules.read(rules), Format.read(format)];
    const given = check.options(options, ["seed", "skill", "progress"]);
    const seed = check.optional(given.seed, check.seed);
    const skill = check.optional(given.skill, (it) => check.float(it, "the skill"));
    super(engine().bot_new(name, solved.toJson(), played.toJson(), seed, skill, progressOf(options)));
    this.level = name;
    this.rules = solved;
    this.format = played;
    this.seed = seed ?? null;
    this.skill = name === "expert" ? (skill ?? 1) : null;
  }

  /** The action that it takes now. For a bare position, which has no seed to draw from, see `policy`. */
  choose(game: Game): Action {
    return actionOf(JSON.parse(engine().game_choose(...Game.read(game).partsJson(), this.lend())) as Action);
  }

  /** Chooses one action, applies it and returns it. */
  play(game: Game): Action {
    const action = this.choose(game);
    game.apply(action);
    return action;
  }

  /** Each action that it may take in a game or position, with its probability. */
  policy(game: PositionLike): Map<Action, number> {
    const pairs = JSON.parse(engine().player_policy(positionJson(game), this.lend())) as [Action, number][];
    const policy = new Map(pairs.map(([action, probability]) => [actionOf(action), probability]));
    return withData(policy, () => [...policy]);
  }
}
