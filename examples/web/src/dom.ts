/** Small helpers for the document. Text only ever goes in as text. */

export function find<T extends HTMLElement>(selector: string, kind: new () => T): T {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

export const part = (id: string): HTMLElement => find(`#${id}`, HTMLElement);

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className = "",
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function button(label: string, press: () => unknown): HTMLButtonElement {
  return Object.assign(make("button", "", label), { type: "button", onclick: press });
}

const drawnFrom = new WeakMap<HTMLElement, string>();

/** Builds an element's content only if its `source` has changed, so that the focus and the scrolling in it stay. */
export function fill(element: HTMLElement, source: unknown, build: () => (Node | string)[]): void {
  const key = JSON.stringify(source);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren(...build());
}
