/** What the player has chosen for every game on this device. */

import { PREFERENCES, read, write } from "./storage";

const TUTOR_OFF = JSON.stringify({ tutor: false });

let unstored: boolean | undefined;

export const isTutorOn = (): boolean => unstored ?? read(PREFERENCES) !== TUTOR_OFF;

/** Without room in the storage, this holds until the page is left. */
export function setTutor(tutor: boolean): void {
  unstored = write(PREFERENCES, JSON.stringify({ tutor })) ? undefined : tutor;
}
