/** Makes a class's getters count as data: for `structuredClone`, spreading, deep equality and Node's console. */

/** @internal Returns a function that gives an instance these getters of `prototype` as its own, enumerable fields. */
export function ownFields<T extends object>(prototype: T, names: readonly (keyof T & string)[]): (instance: T) => void {
  const find = (owner: object, name: string): PropertyDescriptor =>
    Object.getOwnPropertyDescriptor(owner, name) ?? find(Object.getPrototypeOf(owner) as object, name);
  const fields = names.map((name) => [name, { ...find(prototype, name), enumerable: true }] as const);
  Object.defineProperty(prototype, Symbol.for("nodejs.util.inspect.custom"), {
    value(this: T, _depth: number, options: object, inspect: (value: unknown, options: object) => string): string {
      return `${this.constructor.name} ${inspect({ ...this }, options)}`;
    },
  });
  return (instance) => {
    for (const [name, field] of fields) Object.defineProperty(instance, name, field);
  };
}
