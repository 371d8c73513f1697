/** The dialog that lists, exports and removes records, and imports records or a game. */

import { Game, Records, ShutTheBoxError, type TurnRecord } from "shutthebox";

import { button, fill, find, make, part } from "../dom";
import { aboutFile } from "../refusals";
import { seatsOf } from "../seats";
import { gameName, HOUSE_RULES, KIND_NAMES, points, rulesName } from "../words";
import { confirmed, showDialog } from "./dialogs";
import { download, downloadGame, readText } from "./files";
import { withdrawNews } from "./notice";
import { type Desk, entry, mergeRecords, NO_STORAGE, report, resumeGame } from "./records-desk";
import { drawSetAside } from "./set-aside";

const dialog = find("#records", HTMLDialogElement);
const picker = find("#import-file", HTMLInputElement);

function readRecordsOrGame(text: string): Records | Game {
  try {
    return Records.fromJson(text);
  } catch (error) {
    if (error instanceof ShutTheBoxError && error.reason === "wrong_document") return Game.fromJson(text);
    throw error;
  }
}

async function importFile(desk: Desk, file: File): Promise<void> {
  try {
    const content = readRecordsOrGame(await readText(file));
    if (content instanceof Records) mergeRecords(desk, content, `Merged ${file.name}.`);
    else if (seatsOf(content)) await resumeGame(desk, content);
    else report(desk, "Nothing was imported. This game has players that this page does not know.");
  } catch (error) {
    report(desk, `Nothing was imported. ${aboutFile(error)}`);
  }
}

function recordRow(desk: Desk, record: TurnRecord): HTMLElement {
  const [name, kind] = [rulesName(record.rules), KIND_NAMES[record.format]];
  const removal = button("✕", async () => {
    if (!(await confirmed(`Remove the record for ${name} (${kind})?`, "Remove"))) return;
    report(desk, desk.book.remove(record) ? "The record is removed." : `Nothing was removed. ${NO_STORAGE}`);
  });
  removal.ariaLabel = `Remove ${name}, ${kind}`;
  const about = name === HOUSE_RULES ? `${kind}. ${record.rules.describe()}` : kind;
  return make("li", "", entry(name, about), make("b", "score", points(record.score)), removal);
}

function draw(desk: Desk): void {
  if (!dialog.open) return;
  const { records } = desk.book;
  fill(part("record-list"), records, () =>
    records.size > 0 ? records.all.map((it) => recordRow(desk, it)) : [make("li", "", "Finish a turn to set one.")],
  );
  part("this-game").textContent = gameName(desk.gameOnTable());
  drawSetAside(desk);
}

/** Sets the dialog up, and returns the function that draws it again. */
export function setUpRecords(desk: Desk): () => void {
  part("open-records").onclick = () => {
    showDialog(dialog);
    report(desk, "");
    withdrawNews();
  };
  part("export").onclick = () => {
    download("shutthebox-records.json", desk.book.records.toJson());
  };
  part("download-game").onclick = () => {
    downloadGame(desk.gameOnTable());
  };
  part("import").onclick = () => {
    picker.click();
  };
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (file) await importFile(desk, file);
    picker.value = "";
  };
  return () => {
    draw(desk);
  };
}
