import * as check from "./check.js";
import { engine } from "./engine.js";
import { InvalidFormatError } from "./errors.js";
import type { FormatData, FormatOptions } from "./generated/data.js";
import type { FormatForm } from "./generated/fields.js";
import { Interned } from "./interned.js";
import type { FormatKind } from "./names.js";
import { optionsJson } from "./options.js";
import { fieldsOf, reviveWith } from "./results.js";

export type RoundsOptions = Omit<FormatOptions, "kind" | "count">;
export type DuelOptions = Pick<FormatOptions, "players">;

/** A format, its fields, its data, or the name of one for its defaults. */
export type FormatLike = Format | FormatKind | FormatOptions | FormatData;

const known = new Interned<Format>();

export interface Format extends FormatForm {}

/** How turns make up a game; immutable, and equal formats are one object. */
export class Format {
  readonly #json: string;

  private constructor(json: string) {
    this.#json = json;
    const options = JSON.parse(engine().format_options(json)) as FormatData;
    Object.freeze(Object.assign(this, fieldsOf("Format", { ...options, ...this.toJSON() })));
  }

  /** One turn, for a score. */
  static solo(): Format {
    return Format.read("solo");
  }

  /**
   * Whole turns in seat order, each from a full box; the lowest total wins. Without a `count` there are 5 rounds or,
   * with a `limit`, as many as it takes. With `shutWins`, the default, whoever shuts the box wins alone and at once.
   */
  static rounds(options?: RoundsOptions): Format;
  static rounds(count: number | null | undefined, options?: RoundsOptions): Format;
  static rounds(...given: unknown[]): Format {
    const [count, options = {}] = given.length === 1 && check.isPlain(given[0]) ? [null, given[0]] : given;
    if (!check.isPlain(options)) throw check.wrongType("options", "an object", options);
    const stray = ["kind", "count"].find((name) => name in options);
    if (stray) throw new TypeError(`there is no option "${stray}"; a count is the first argument`);
    return Format.read({ ...options, kind: "rounds", count });
  }

  /** Two to eight players (2 by default) with a box each; the dice pass after every roll, and the lowest score wins. */
  static duel(options: DuelOptions = {}): Format {
    return Format.read({ ...check.options(options, ["players"]), kind: "duel" });
  }

  /** Reads a format from its JSON or its data. */
  static fromJson(text: string | FormatData): Format {
    return Format.of(engine().format_from_json(check.json(text, InvalidFormatError)));
  }

  /** @internal */
  static read(format: unknown): Format {
    if (format instanceof Format) return format;
    const given = typeof format === "string" ? { kind: format } : format;
    if (!check.isPlain(given)) throw check.wrongType("format", "a Format, its fields or the name of one", format);
    const kind = check.text(Reflect.get(given, "kind"), "the kind of format");
    return Format.of(engine().format_new(kind, optionsJson("Format", given)));
  }

  /** @internal The format that the core wrote. */
  static of(json: string): Format {
    return known.get(json, () => new Format(json));
  }

  equals(other: Format): boolean {
    return this === other;
  }

  /** The format as JSON, in the form that every language reads. */
  toJson(): string {
    return this.#json;
  }

  /** Makes `JSON.stringify` write what `fromJson` reads. */
  toJSON(): FormatData {
    return JSON.parse(this.#json) as FormatData;
  }

  /** The format in words. */
  toString(): string {
    return engine().format_describe(this.#json);
  }
}

reviveWith("Format", (data: FormatData) => Format.of(JSON.stringify(data)));
