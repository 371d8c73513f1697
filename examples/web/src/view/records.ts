/** The dialog that lists, exports, imports and removes records, and gives back what was set aside. */

import { Game, Records, type TurnRecord } from "shutthebox";

import { button, find, make, part } from "../dom";
import { type RecordBook, salvage } from "../record-book";
import { inPlayersWords } from "../refusals";
import { openSave, type SavedGame } from "../saved-game";
import { copiesOf, DROPPED, GAME, read, remove } from "../storage";
import { counted, formatName, HOUSE_RULES, KIND_NAMES, points, rulesName } from "../words";
import { confirmed } from "./question";

/** One byte past what the library reads, so that it refuses a longer file without all of it being loaded. */
const MOST_BYTES = 8 * 2 ** 20 + 1;
const NO_STORAGE = "The browser's storage is full or blocked.";

async function readText(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(bytes);
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(make("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

const entry = (name: string, about: string): HTMLElement =>
  make("div", "entry", make("span", "name", name), make("span", "note", about));

/** Sets the dialog up, and returns the function that draws it again. */
export function setUpRecords(
  book: RecordBook,
  saved: SavedGame,
  start: (game: Game) => Promise<boolean>,
  changed: () => void,
): () => void {
  const [dialog, picker] = [find("#records", HTMLDialogElement), find("#import-file", HTMLInputElement)];

  function report(status: string): void {
    part("record-status").textContent = status;
    draw();
    changed();
  }

  function merge(readRecords: () => Records, done: string): void {
    try {
      report(book.merge(readRecords()) ? done : `Nothing was imported. ${NO_STORAGE}`);
    } catch (error) {
      report(`Nothing was imported. ${inPlayersWords(error)}`);
    }
  }

  function recordRow(record: TurnRecord): HTMLElement {
    const [name, kind] = [rulesName(record.rules), KIND_NAMES[record.format]];
    const removal = button("✕", async () => {
      if (!(await confirmed(`Remove the record for ${name} (${kind})?`, "Remove"))) return;
      report(book.remove(record) ? "The record is removed." : `Nothing was removed. ${NO_STORAGE}`);
    });
    removal.ariaLabel = `Remove ${name}, ${kind}`;
    const about = name === HOUSE_RULES ? `${kind}. ${record.rules.describe()}` : kind;
    return make("li", "", entry(name, about), make("b", "score", points(record.score)), removal);
  }

  /** What a text that was set aside holds, and how to bring that back if it can be. */
  function contents(key: string, text: string): { name: string; about: string; restore?: () => unknown } {
    if (!key.startsWith(GAME)) {
      const whole = salvage(text);
      const restore = (): void => {
        merge(() => whole, `Merged ${counted(whole.size, "record")}.`);
      };
      return { name: "Damaged records", about: `${whole.size} can be read`, ...(whole.size > 0 && { restore }) };
    }
    const game = openSave(text);
    if (!(game instanceof Game)) return { name: "A saved game", about: `It ${game}` };
    const restore = async (): Promise<void> => {
      if (!(await start(game))) return;
      // The game that this one replaced may have taken its place.
      if (saved.isKept && key !== GAME && read(key) === text) remove(key);
      dialog.close();
    };
    const about = `${formatName(game.format)}, ${rulesName(game.rules)}`;
    return { name: key === DROPPED ? "The game you left" : "A saved game", about, restore };
  }

  function asideRow(key: string): HTMLElement {
    const text = read(key) ?? "";
    const { name, about, restore } = contents(key, text);
    const actions = make(
      "div",
      "actions",
      ...(restore ? [button("Restore", restore)] : []),
      button("Download", () => {
        download(`${key}.json`, text);
      }),
      button("Delete", async () => {
        if (!(await confirmed("Delete this for good?", "Delete"))) return;
        if (read(key) === text) remove(key);
        book.refresh();
        report("It is deleted.");
      }),
    );
    return make("li", "", entry(name, about), actions);
  }

  function draw(): void {
    if (!dialog.open) return;
    const rows = book.records.all.map(recordRow);
    part("record-list").replaceChildren(...(rows.length > 0 ? rows : [make("li", "", "Finish a turn to set one.")]));
    // What could not be copied is still under its own key.
    const keys = [book.slot, saved.slot].flatMap(({ key, foreign }) => [...(foreign ? [key] : []), ...copiesOf(key)]);
    part("aside").hidden = keys.length === 0;
    part("aside-list").replaceChildren(...keys.map(asideRow));
  }

  part("open-records").onclick = () => {
    book.refresh();
    dialog.showModal();
    report("Export them here and import them on another device: the better of each is kept.");
  };
  part("export").onclick = () => {
    download("shutthebox-records.json", book.records.toJson());
  };
  part("import").onclick = () => {
    picker.click();
  };
  picker.onchange = async () => {
    const [file] = picker.files ?? [];
    if (!file) return;
    const text = await readText(file).catch(() => undefined);
    if (text === undefined) report("Nothing was imported. This file cannot be read.");
    else merge(() => Records.fromJson(text), `Merged ${file.name}.`);
    picker.value = "";
  };
  return draw;
}
