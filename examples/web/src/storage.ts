/** The browser's storage, which may be missing, full, damaged or shared with other tabs. Nothing in it is destroyed. */

export const GAME = "shutthebox.game";
export const RECORDS = "shutthebox.records";
/** The unfinished game that a new one last replaced. */
export const DROPPED = `${GAME}.dropped`;
export const PREFERENCES = "shutthebox.preferences";

/** For each key its new text, or undefined to remove it. */
export type Changes = ReadonlyMap<string, string | undefined>;

/** The result of `use`, or undefined if the browser refuses it. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export const read = (key: string): string | undefined => withStorage((storage) => storage.getItem(key)) ?? undefined;

/** Tells whether the text is now stored. */
export function write(key: string, text: string): boolean {
  withStorage((storage) => {
    storage.setItem(key, text);
  });
  return read(key) === text;
}

export function remove(key: string): void {
  withStorage((storage) => {
    storage.removeItem(key);
  });
}

function put(key: string, text: string | undefined): boolean {
  if (text !== undefined) return write(key, text);
  remove(key);
  return true;
}

/** Makes all the changes or none, and tells which. Those that free room come first. */
function changeAll(changes: Changes): boolean {
  const steps = [...changes].map(([key, text]) => ({ key, text, before: read(key) }));
  const growth = ({ text = "", before = "" }: (typeof steps)[number]): number => text.length - before.length;
  steps.sort((a, b) => growth(a) - growth(b));
  const failed = steps.findIndex(({ key, text }) => !put(key, text));
  if (failed < 0) return true;
  for (const { key, before } of steps.slice(0, failed).reverse()) put(key, before);
  return false;
}

/** The keys of all that has been set aside from `key`. */
export function copiesOf(key: string): string[] {
  return (withStorage(Object.keys) ?? []).filter((it) => it.startsWith(`${key}.`)).sort();
}

function setAside(key: string, text: string): boolean {
  const copies = copiesOf(key);
  if (copies.some((copy) => read(copy) === text)) return true;
  let free = `${key}.unreadable`;
  for (let number = 2; copies.includes(free); number++) free = `${key}.unreadable.${number}`;
  return write(free, text);
}

/** One key, whose text is written over only if this tab has taken it in whole, or once there is a copy of it. */
export class Slot {
  #takenIn: string | undefined;

  constructor(readonly key: string) {}

  /** The stored text, unless it is the one that this tab has taken in. */
  get foreign(): string | undefined {
    const text = read(this.key);
    return text === this.#takenIn ? undefined : text;
  }

  takeIn(text: string): void {
    this.#takenIn = text;
  }

  /** Tells whether the text is now stored, and with it the changes to other keys. */
  store(text: string, alongside: Changes = new Map()): boolean {
    const { foreign } = this;
    if (foreign !== undefined && foreign !== text && !setAside(this.key, foreign)) return false;
    if (!changeAll(new Map([...alongside, [this.key, text]]))) return false;
    this.takeIn(text);
    return true;
  }
}
