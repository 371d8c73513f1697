// The address says what the page shows: a match, an invitation to one, or the link from another device.

import { ask, askAs, attempt, complain, find, Refusal, TOKEN } from "./connection.js";
import { DEVICE_LINK, drawOverview, rulesName } from "./overview.js";
import { board, Table } from "./table.js";

/** @type {Record<string, string | object>} */
const FORMATS = { rounds: "rounds", limit: { kind: "rounds", limit: 45, shut_wins: false }, duel: "duel" };

const form = /** @type {HTMLFormElement} */ (find("form"));
const startButton = /** @type {HTMLButtonElement} */ (find("form button"));
/** @type {Table | undefined} */
let table;
/** Counts changes of the address, so that a reply for an earlier one is dropped. */
let visits = 0;

// A list that is out of date is not worth a complaint, and the page shows by itself that there is no contact.
const refreshOverview = () => drawOverview().catch((error) => error instanceof Refusal && complain(error));

/**
 * Shows a question, which stays until the address changes.
 * @param {string} selector
 * @param {() => Promise<void>} onYes
 */
function askFirst(selector, onYes) {
  find(selector).hidden = false;
  find(`${selector} button`).onclick = () => attempt(onYes);
}

/** @param {string} id */
async function openMatch(id) {
  const [visit, path] = [visits, `matches/${encodeURIComponent(id)}`];
  try {
    const view = await ask("GET", path);
    if (visit !== visits) return;
    table = new Table(view, refreshOverview);
    // The board draws once its properties are set, and can take the focus only then.
    queueMicrotask(() => board.focus({ preventScroll: true }));
  } catch (error) {
    if (visit !== visits) return;
    if (!(error instanceof Refusal && error.code === "not_seated")) throw error;
    if (error.details.free_seats === 0) {
      throw new Error('every seat is taken. If one is yours, use "Play on another device" there', { cause: error });
    }
    askFirst("#join", () => ask("POST", `${path}/join`).then(followAddress));
  }
}

/**
 * Makes this device the player of that token, with the records that were set here.
 * @param {string} token
 */
async function adopt(token) {
  try {
    await askAs(token, "POST", "records", await ask("GET", "records"));
  } catch (error) {
    const isUnknown = error instanceof Refusal && error.code === "wrong_token";
    throw isUnknown ? new Error("the server knows no such player; copy the whole link") : error;
  }
  localStorage.setItem(TOKEN, token);
  await followAddress();
}

async function followAddress() {
  visits++;
  table?.leave();
  table = undefined;
  find("#join").hidden = find("#adopt").hidden = true;
  scrollTo(0, 0);
  void refreshOverview();
  const { hash } = location;
  if (hash.startsWith(DEVICE_LINK)) {
    // The secret must not stay in the address, which is what people copy to invite a friend.
    history.replaceState(null, "", location.pathname);
    const token = hash.slice(DEVICE_LINK.length);
    if (token !== localStorage.getItem(TOKEN)) askFirst("#adopt", () => adopt(token));
  } else if (hash) await openMatch(hash.slice(1));
}

async function offerOptions() {
  /** @type {{ presets: { name: string, description: string }[], bots: string[] }} */
  const { presets, bots } = await askAs(null, "GET", "options");
  form.rules.append(...presets.map(({ name }) => new Option(rulesName(name), name)));
  form.bot.append(...bots.map((level) => new Option(`The ${level} bot`, level)));
  const drawForm = () => {
    find("#about-rules").textContent = presets[form.rules.selectedIndex].description;
    find("#skill").hidden = form.bot.value !== "expert";
    find("#skill output").textContent = `${form.skill.value}%`;
  };
  form.addEventListener("input", drawForm);
  drawForm();
  startButton.disabled = false;
}

async function startMatch() {
  const [rules, format, bot] = [form.rules.value, FORMATS[form.format.value], form.bot.value || null];
  const skill = bot === "expert" ? form.skill.value / 100 : null;
  startButton.disabled = true;
  try {
    location.hash = (await ask("POST", "matches", { rules, format, bot, skill })).id;
  } finally {
    startButton.disabled = false;
  }
}

await customElements.whenDefined("shutthebox-board");
board.on("action", (action) => attempt(async () => table?.move(action)));
board.on("hint", () => attempt(async () => table?.hint()));
board.on("next", () => table?.skip());
form.addEventListener("submit", (event) => {
  event.preventDefault();
  void attempt(startMatch);
});
addEventListener("hashchange", () => attempt(followAddress));
// The other device may have set a record in the meantime.
addEventListener("focus", refreshOverview);
void attempt(() => Promise.all([offerOptions(), followAddress()]));
