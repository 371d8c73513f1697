/** The bar of each seat's chance to win. */

import { fill, make, part } from "../dom";
import { isJudgedByShares } from "../judging";
import type { Table } from "../table";
import { shortSeatName } from "../words";

/** Only a match that is decided shows 0% or 100%. */
function wholePercent(share: number): string {
  const [percent, roundingError] = [100 * share, 1e-9];
  if (percent > roundingError && percent < 1) return "<1%";
  if (percent > 99 && percent < 100 - roundingError) return ">99%";
  return `${Math.round(percent)}%`;
}

export function drawChances({ game, seats, coach: { shares } }: Table): void {
  part("chances").hidden = !isJudgedByShares(game);
  // The pieces stay while the seats do, so that they glide.
  fill(part("chance-bar"), seats.length, () => seats.map(() => make("i")));
  part("chance-bar")
    .querySelectorAll("i")
    .forEach((piece, seat) => (piece.style.width = `${100 * (shares?.[seat] ?? 0)}%`));
  const entries = seats.map((_, seat) => [shortSeatName(seats, seat), shares ? wholePercent(shares[seat] ?? 0) : "–"]);
  fill(part("chance-list"), entries, () =>
    entries.map(([name = "", chance = ""]) => make("li", "", make("span", "", name), " ", make("b", "", chance))),
  );
}
