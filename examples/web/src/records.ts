/** The dialog that lists, exports and imports records. */

import { Records } from "shutthebox";

import { find, make, part, table } from "./dom";
import { syncRecords } from "./storage";
import { FORMAT_NAMES, points, rulesName } from "./words";

/** One byte past what the library reads, so that it refuses a longer file without all of it being loaded. */
const MOST_BYTES = 8 * 2 ** 20 + 1;

function draw(records: Records, status: string): void {
  syncRecords(records);
  const rows = [...records].map(({ rules, format, score }) => [rulesName(rules), FORMAT_NAMES[format], points(score)]);
  part("record-list").replaceChildren(
    rows.length > 0 ? table(["Rules", "Game", "Best turn"], rows) : make("p", "", "Finish a turn to set one."),
  );
  part("record-status").textContent = status;
}

async function readText(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(bytes);
}

export function setUpRecords(records: Records, changed: () => void): void {
  const picker = find("#import-file", HTMLInputElement);
  part("open-records").onclick = () => {
    draw(records, "Export them here and import them on another device: the better of each is kept.");
    find("#records", HTMLDialogElement).showModal();
  };
  part("export").onclick = () => {
    const href = `data:application/json,${encodeURIComponent(records.toJson())}`;
    Object.assign(make("a"), { href, download: "shutthebox-records.json" }).click();
  };
  part("import").onclick = () => {
    picker.click();
  };
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    try {
      records.merge(Records.fromJson(await readText(file)));
      draw(records, `Merged ${file.name}.`);
      changed();
    } catch (error) {
      draw(records, `Nothing was imported: ${error instanceof Error ? error.message : "the file cannot be read"}.`);
    }
    picker.value = "";
  };
}
