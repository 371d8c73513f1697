import { same } from "./wire.js";

/** @internal Makes equal values one object, for as long as that is in use. */
export class Interned<T extends object> {
  readonly #known = new Map<string, WeakRef<T>>();
  readonly #collected = new FinalizationRegistry<string>((key) => {
    if (!this.#known.get(key)?.deref()) this.#known.delete(key);
  });
  /** Spares the look-up for each position of a game. */
  #latest: { packed: Float64Array; value: T } | undefined;

  /** The value with these numbers. If there is none, it is the one that `make` gives. */
  get(packed: Float64Array, make: (packed: Float64Array) => T): T {
    if (this.#latest && same(this.#latest.packed, packed)) return this.#latest.value;
    // Copied, since a view would keep a whole result alive.
    const [key, copy] = [packed.join(), packed.slice()];
    let value = this.#known.get(key)?.deref();
    if (!value) {
      value = make(copy);
      this.#known.set(key, new WeakRef(value));
      this.#collected.register(value, key);
    }
    this.#latest = { packed: copy, value };
    return value;
  }
}
