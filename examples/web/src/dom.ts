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

/** The first cell of each row is its heading. */
export function table(head: string[], rows: string[][], isMarked: (row: number) => boolean = () => false): HTMLElement {
  const body = rows.map(([title = "", ...cells], row) =>
    make(
      "tr",
      isMarked(row) ? "marked" : "",
      Object.assign(make("th", "", title), { scope: "row" }),
      ...cells.map((cell) => make("td", "", cell)),
    ),
  );
  const whole = make(
    "table",
    "",
    make("thead", "", make("tr", "", ...head.map((title) => make("th", "", title)))),
    make("tbody", "", ...body),
  );
  // Long figures scroll sideways and are never broken. A keyboard can scroll only what takes the focus.
  return Object.assign(make("div", "scroller", whole), { tabIndex: 0 });
}
