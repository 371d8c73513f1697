/** The tutor's question, and its switches: one beside the table and one in the question. */

import type { Advice, Game } from "shutthebox";

import { find, part } from "../dom";
import { isLarge } from "../judging";
import { isTutorOn, setTutor } from "../preferences";
import { actionName } from "../words";
import { isAnsweredYes } from "./dialogs";

const switches = ["#tutor-switch", "#tutor-stays"].map((selector) => find(selector, HTMLInputElement));

function drawSwitches(): void {
  for (const input of switches) input.checked = isTutorOn();
}

for (const input of switches) {
  input.onchange = () => {
    setTutor(input.checked);
    drawSwitches();
  };
}

export function drawTutor({ rules }: Game): void {
  part("coach").hidden = isLarge(rules);
  drawSwitches();
}

export function insistsOn({ action, sentence }: Advice, { rules }: Game): Promise<boolean> {
  part("tutor-title").textContent = `${actionName(rules, action)} would be a blunder`;
  part("tutor-why").textContent = sentence;
  part("tutor-yes").textContent = action.kind === "roll" ? "Roll anyway" : "Shut anyway";
  return isAnsweredYes(find("#tutor", HTMLDialogElement));
}
