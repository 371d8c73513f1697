/** Makes the changing fields of an object count as data: for spreading, deep equality and Node's console. */

/** @internal Gives `owner` an enumerable field of its own for each of these getters of its class. */
export function listGetters<T extends object>(owner: T, prototype: T, names: readonly (keyof T & string)[]): void {
  for (const name of names) {
    Object.defineProperty(owner, name, { ...Object.getOwnPropertyDescriptor(prototype, name), enumerable: true });
  }
}

/** @internal Lets Node's console show the values of the enumerable fields, and nothing else. */
export function inspectAsFields(prototype: object): void {
  Object.defineProperty(prototype, Symbol.for("nodejs.util.inspect.custom"), {
    value(this: object, _depth: number, options: object, inspect: (value: unknown, options: object) => string): string {
      return `${this.constructor.name} ${inspect({ ...this }, options)}`;
    },
  });
}
