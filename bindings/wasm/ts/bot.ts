import type { Action } from "./action.js";
import * as check from "./check.js";
import { engine } from "./engine.js";
import { Format, type FormatLike } from "./format.js";
import { Game } from "./game.js";
import { BOTS, type Level } from "./names.js";
import { Position, type PositionLike } from "./position.js";
import { Resource, withProgress } from "./resource.js";
import type { ProgressOptions, SeedLike } from "./results.js";
import { Rules, type RulesLike } from "./rules.js";
import { Reader } from "./wire.js";

export interface BotOptions extends ProgressOptions {
  /** Without one, it draws from the seed of the game that it plays. */
  readonly seed?: SeedLike | null | undefined;
}

/** A computer player. It solves its rules, or refuses them, when it is made and not at its first move. */
export class Bot extends Resource {
  readonly level: Level;
  readonly rules: Rules;
  /** The format that it was made for. Only the perfect bot is bound to it. */
  readonly format: Format;
  readonly seed: bigint | null;

  constructor(level: Level, rules?: RulesLike, format: FormatLike = "solo", options: BotOptions = {}) {
    const [place, solved, played] = [check.name(level, "level", "Level"), Rules.read(rules), Format.read(format)];
    const { seed: given = null } = check.options(options, ["seed", "progress"]);
    const seed = given === null ? undefined : check.seed(given);
    super(() =>
      withProgress(options, (progress) => engine().botNew(level, solved.packed, played.packed, seed, progress)),
    );
    this.level = BOTS[place] ?? level;
    this.rules = solved;
    this.format = played;
    this.seed = seed ?? null;
  }

  /** The action that it takes now. For a bare position, which has no seed to draw from, see `policy`. */
  choose(game: Game): Action {
    return new Reader(this.use((bot) => engine().choose(bot, Game.read(game).packed))).action();
  }

  /** Chooses one action, applies it and returns it. */
  play(game: Game): Action {
    const action = this.choose(game);
    game.apply(action);
    return action;
  }

  /** Each action that it may take in a game or position, with its probability. */
  policy(game: PositionLike): Map<Action, number> {
    const reader = new Reader(this.use((bot) => engine().policy(bot, Position.read(game))));
    return new Map(reader.list(() => [reader.action(), reader.number()]));
  }
}
