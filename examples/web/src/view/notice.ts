/** What the player must know about their stored data. It stays until it is dismissed. */

import { make, part } from "../dom";

let storageWarning: HTMLElement | undefined;

export function notify(text: string): HTMLElement {
  const dismiss = make("button", "", "OK");
  const notice = make("p", "notice", make("span", "", text), dismiss);
  dismiss.onclick = () => {
    notice.remove();
  };
  part("notices").append(notice);
  return notice;
}

/** Warns once for each spell in which storing fails. */
export function warnOfStorage(isFailing: boolean): void {
  if (isFailing) {
    storageWarning ??= notify("Not saved: the browser's storage is full or blocked.");
  } else {
    storageWarning?.remove();
    storageWarning = undefined;
  }
}
