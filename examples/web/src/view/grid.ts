/** A table of figures. Long figures are never broken: the table scrolls sideways, and says so. */

import { make } from "../dom";

/** Characters in a row from which the figures are set smaller. */
const CROWDED = 30;

function pointToMore(scroller: HTMLElement, cue: HTMLElement): void {
  const update = (): void => {
    const { scrollLeft, scrollWidth, clientWidth } = scroller;
    cue.hidden = scrollWidth <= clientWidth;
    cue.textContent = scrollLeft + clientWidth < scrollWidth - 1 ? "Scroll for more →" : "← Scroll for more";
  };
  scroller.onscroll = update;
  new ResizeObserver(update).observe(scroller);
}

/** The first cell of each row is its heading. The row with the heading `marked` stands out. */
export function grid(head: string[], rows: string[][], marked?: string): HTMLElement {
  const body = rows.map(([title = "", ...cells]) =>
    make(
      "tr",
      title === marked ? "marked" : "",
      Object.assign(make("th", "", title), { scope: "row" }),
      ...cells.map((cell) => make("td", "", cell)),
    ),
  );
  const table = make(
    "table",
    rows.some((row) => row.join("").length >= CROWDED) ? "crowded" : "",
    make("thead", "", make("tr", "", ...head.map((title) => make("th", "", title)))),
    make("tbody", "", ...body),
  );
  // A keyboard can scroll only what takes the focus.
  const scroller = Object.assign(make("div", "scroller", table), { tabIndex: 0 });
  const cue = Object.assign(make("p", "scroll-cue"), { hidden: true });
  pointToMore(scroller, cue);
  return make("div", "", cue, scroller);
}
