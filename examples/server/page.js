// A client with no rules: it draws what the server sends, and sends back the action that is chosen.

/** @import { ShutTheBoxBoard, BoardPosition, BoardStep } from "shutthebox/board" */

/**
 * @typedef {object} View
 * @property {string} id
 * @property {number} seat
 * @property {string | null} bot
 * @property {number} free_seats
 * @property {number} step
 * @property {BoardPosition} position
 * @property {BoardStep[]} events
 * @property {object | null} save
 */

const TOKEN = "shutthebox.token";
const POLL_MILLISECONDS = 1000;

const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const board = /** @type {ShutTheBoxBoard} */ (find("shutthebox-board"));
const form = /** @type {HTMLFormElement} */ (find("form"));
/** @type {View | undefined} */
let match;

/**
 * @param {"GET" | "POST"} method
 * @param {string} path
 * @param {object} [body]
 */
async function ask(method, path, body) {
  const headers = { Authorization: `Bearer ${localStorage.getItem(TOKEN)}`, "Content-Type": "application/json" };
  const reply = await fetch(path, { method, headers, body: body ? JSON.stringify(body) : null });
  const data = await reply.json();
  // The server has lost its database, so the next request starts as a new player.
  if (data.code === "wrong_token") localStorage.removeItem(TOKEN);
  if (!reply.ok) throw new Error(data.message);
  return data;
}

/** @param {() => Promise<unknown>} requests */
async function attempt(requests) {
  try {
    if (!localStorage.getItem(TOKEN)) localStorage.setItem(TOKEN, (await ask("POST", "players")).token);
    await requests();
    find("#trouble").textContent = "";
  } catch (error) {
    find("#trouble").textContent = `That did not work: ${/** @type {Error} */ (error).message}.`;
  }
}

/** @param {View} view */
function show(view) {
  const isSameMatch = view.id === match?.id;
  // Replies can overtake each other.
  if (view.id !== location.hash.slice(1) || (match && isSameMatch && view.step < match.step)) return;
  const earlier = isSameMatch ? board.history.slice(0, view.step - view.events.length) : [];
  match = view;
  const { position, seat, bot, save } = view;
  board.position = position;
  board.history = [...earlier, ...view.events];
  board.seats = [seat];
  board.names = position.boxes.map((_, at) => (at !== seat && bot ? `The ${bot} bot` : ""));
  board.hint = null;
  board.canHint = !save && position.player === seat;
  find("#invitation").hidden = view.free_seats === 0;
  find("#invitation a").setAttribute("href", location.href);
  find("#invitation a").textContent = location.href;
  find("#save").hidden = !save;
  find("#save a").setAttribute("href", `data:application/json,${encodeURIComponent(JSON.stringify(save))}`);
}

function join() {
  if (location.hash) void attempt(async () => show(await ask("POST", `matches/${location.hash.slice(1)}/join`)));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { rules, bot } = Object.fromEntries(new FormData(form));
  void attempt(async () => (location.hash = (await ask("POST", "matches", { rules, bot: bot || null })).id));
});

await customElements.whenDefined("shutthebox-board");
board.on("action", (action) =>
  attempt(async () => show(await ask("POST", `matches/${match?.id}/moves`, { step: match?.step, action }))),
);
board.on("hint", () =>
  attempt(async () => {
    const { step, choices, unit } = await ask("GET", `matches/${match?.id}/hint`);
    if (step === match?.step) board.hint = { choices, unit };
  }),
);

setInterval(() => {
  if (!match || match.save) return;
  const { id, step, free_seats } = match;
  void attempt(async () => {
    const view = await ask("GET", `matches/${id}?since=${step}`);
    if (view.step !== match?.step || view.free_seats !== free_seats) show(view);
  });
}, POLL_MILLISECONDS);
addEventListener("hashchange", join);
join();
