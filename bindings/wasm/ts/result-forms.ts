/**
 * Results as data. They are plain objects already, so their fields are only picked and renamed, by lists that come from
 * the core's forms. Sending them through the module would add a writer for each form to the .wasm.
 */

import { isMap, wrongType } from "./check.js";
import { camelCase } from "./spelling.js";

// prettier-ignore
const FIELDS = {
  // generated: fields
  Choice: "action value loss best",
  Evaluation: "expected_score shut_probability distribution regret mistakes objective value expected_rolls reach",
  Event: "kind player round open faces total blocked supplied tiles score",
  MatchEvaluation: "win draw loss equity shares",
  MatchSimulation: "games wins draws equity standard_error shares seed rules format",
  Mistake: "open faces action best loss probability",
  Outcome: "faces total ways probability",
  PlayerReview: "start luck loss result",
  Record: "rules format score open",
  Review: "unit players steps",
  ReviewStep: "player round open faces action best loss luck value had_choice",
  Roll: "faces total blocked",
  Simulation: "games mean standard_error shut_rate histogram seed rules",
  // end generated
};

/** A result may have been posted by a worker, so it is told by fields that only it has. The first that fits counts. */
const MARKS: readonly (readonly [keyof typeof FIELDS, ...string[]])[] = [
  ["Event", "kind", "player"],
  ["Roll", "faces", "blocked"],
  ["Outcome", "faces", "ways"],
  ["ReviewStep", "position", "hadChoice"],
  ["Mistake", "position", "probability"],
  ["Choice", "action", "value", "best"],
  ["Evaluation", "expectedScore"],
  ["MatchEvaluation", "win", "draw"],
  ["Simulation", "histogram", "shutRate"],
  ["MatchSimulation", "wins", "standardError"],
  ["PlayerReview", "start", "luck"],
  ["Review", "unit", "decisions"],
  ["Record", "rules", "format", "score"],
];

const OF_OTHER_EVENTS = { faces: null, total: null, blocked: null, supplied: null, tiles: null, score: null };

/** The result, with the fields that only its form has. */
function completed(form: keyof typeof FIELDS, result: Record<string, unknown>): Record<string, unknown> {
  if (form === "Event") return { ...OF_OTHER_EVENTS, ...result };
  if (Array.isArray(result.shares) && result.shares.includes(NaN)) return { ...result, shares: null };
  const { open, faces } = Object(result.position) as Record<string, unknown>;
  return { open, faces, ...result };
}

/** @internal The form of a result, with each field as `write` gives it, or nothing if `value` is no result. */
export function formOf(value: object, write: (field: unknown) => unknown): object | undefined {
  const [form] = MARKS.find(([, ...marks]) => marks.every((mark) => mark in value)) ?? [];
  if (!form) return undefined;
  const result = completed(form, value as Record<string, unknown>);
  const fields = FIELDS[form].split(" ").map((name): [string, unknown] => {
    const field = result[camelCase(name)];
    if (field === undefined) throw wrongType(`${camelCase(name)} of this ${form}`, "given", field);
    if (!isMap(field)) return [name, write(field)];
    return [name, Object.fromEntries(field as Map<number, number>)];
  });
  return Object.fromEntries(fields);
}
