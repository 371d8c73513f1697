/** The rules of the game on the table, and its record. */

import type { Game, Records } from "shutthebox";

import { fill, make, part } from "../dom";
import { points, rulesName } from "../words";

export function drawRules({ rules, format }: Game, records: Records): void {
  const record = records.best(rules, format);
  fill(part("rules"), [rules, record?.score], () => [
    make("h2", "", rulesName(rules)),
    make("p", "note lines", rules.describe()),
    make("p", "best-turn", record ? `Best turn so far: ${points(record.score)}.` : "No record yet."),
  ]);
}
