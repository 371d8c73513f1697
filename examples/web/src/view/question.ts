/** The question before anything is given up. The focus starts on the answer that changes nothing. */

import { find, part } from "../dom";

export function confirmed(question: string, yes: string, no = "Cancel"): Promise<boolean> {
  const dialog = find("#question", HTMLDialogElement);
  part("question-title").textContent = question;
  part("yes").textContent = yes;
  part("no").textContent = no;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      resolve(dialog.returnValue === "yes");
    };
  });
}
