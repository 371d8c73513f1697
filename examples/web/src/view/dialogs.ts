/** Opens dialogs, and asks before anything is given up. The focus starts on the answer that changes nothing. */

import type { Game } from "shutthebox";

import { button, find, part } from "../dom";
import { DROPPED, read } from "../storage";
import { board } from "./board";
import { downloadGame } from "./files";

/** A dialog hands the focus back to where it was. That must be the board, or the next Enter would open it again. */
export function showDialog(dialog: HTMLDialogElement): void {
  if (!document.querySelector("dialog[open]")) board.focus({ preventScroll: true });
  dialog.showModal();
}

/** Shows a dialog, and tells whether it was closed by its button with the value "yes". */
export function isAnsweredYes(dialog: HTMLDialogElement): Promise<boolean> {
  dialog.returnValue = "";
  showDialog(dialog);
  return new Promise((resolve) => {
    dialog.onclose = () => {
      resolve(dialog.returnValue === "yes");
    };
  });
}

export function confirmed(
  question: string,
  yes: string,
  no = "Cancel",
  ...details: (Node | string)[]
): Promise<boolean> {
  part("question-title").textContent = question;
  part("question-details").replaceChildren(...details);
  part("yes").textContent = yes;
  part("no").textContent = no;
  return isAnsweredYes(find("#question", HTMLDialogElement));
}

export function mayLeave(): Promise<boolean> {
  const instead = read(DROPPED) === undefined ? "" : ", in place of the game that you left before";
  return confirmed("Leave the game in progress?", "Leave it", "Keep playing", `Records keeps it for you${instead}.`);
}

export function mayLoseForGood(game: Game): Promise<boolean> {
  const download = button("Download it", () => {
    downloadGame(game);
  });
  const why = "The browser has no room to keep it. Records can import it again from a file.";
  return confirmed("Lose the game in progress?", "Lose it", "Keep playing", why, download);
}
