/** @internal Makes values with the same JSON one object, for as long as that is in use. */
export class Interned<T extends object> {
  readonly #known = new Map<string, WeakRef<T>>();
  readonly #collected = new FinalizationRegistry<string>((json) => {
    if (!this.#known.get(json)?.deref()) this.#known.delete(json);
  });

  /** The value with this JSON. If there is none, it is the one that `make` gives. */
  get(json: string, make: () => T): T {
    let value = this.#known.get(json)?.deref();
    if (!value) {
      value = make();
      this.#known.set(json, new WeakRef(value));
      this.#collected.register(value, json);
    }
    return value;
  }
}
