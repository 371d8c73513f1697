// Requests to the server, as the player of this device, and what the page says when they fail.

export const TOKEN = "shutthebox.token";
const SLOW_MILLISECONDS = 3000;
const TIMEOUT_MILLISECONDS = 15_000;

export const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** The server has judged a request, and said no. */
export class Refusal extends Error {
  /** @param {{ code: string, message: string, details: Record<string, unknown> }} body */
  constructor({ code, message, details }) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

/** The requests that have waited so long that the page says so. */
const slow = new Set();
/** Why the last request got no answer. Unlike the failure of what a player did, this ends with the next reply. */
let outage = "";

function drawConnection() {
  const isNews = outage !== "" && !find("#trouble").textContent?.includes(outage);
  const text = isNews ? `No contact: ${outage}.` : slow.size > 0 ? "Waiting for the server…" : "";
  if (find("#connection").textContent !== text) find("#connection").textContent = text;
}

/** @param {Request} request */
async function send(request) {
  const timeout = new AbortController();
  const timers = [
    setTimeout(() => slow.add(request) && drawConnection(), SLOW_MILLISECONDS),
    setTimeout(() => timeout.abort(), TIMEOUT_MILLISECONDS),
  ];
  try {
    const reply = await fetch(request, { signal: timeout.signal });
    const text = await reply.text();
    outage = reply.status >= 500 ? `the server failed with status ${reply.status}` : "";
    return { reply, text };
  } catch (cause) {
    outage = timeout.signal.aborted ? "the server does not answer" : "the server cannot be reached";
    throw new Error(outage, { cause });
  } finally {
    timers.forEach(clearTimeout);
    slow.delete(request);
    drawConnection();
  }
}

/**
 * @param {string | null} token
 * @param {"GET" | "POST"} method
 * @param {string} path
 * @param {object} [body]
 */
export async function askAs(token, method, path, body) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const { reply, text } = await send(new Request(path, { method, headers, body: body ? JSON.stringify(body) : null }));
  // A proxy on the way answers with pages of its own.
  const isJson = reply.headers.get("Content-Type") === "application/json";
  if (!isJson || reply.status >= 500) throw new Error(`the server failed with status ${reply.status}`);
  if (!reply.ok) throw new Refusal(JSON.parse(text));
  return JSON.parse(text);
}

/** A device is one player, however many of its requests and tabs ask for one at once. */
async function ownToken() {
  if (!localStorage.getItem(TOKEN)) {
    const { token } = await askAs(null, "POST", "players");
    if (!localStorage.getItem(TOKEN)) localStorage.setItem(TOKEN, token);
  }
  return localStorage.getItem(TOKEN);
}

/**
 * @param {"GET" | "POST"} method
 * @param {string} path
 * @param {object} [body]
 */
export async function ask(method, path, body) {
  const token = await ownToken();
  try {
    return await askAs(token, method, path, body);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "wrong_token")) throw error;
    // The server has lost its database, so this device starts again as a new player.
    if (localStorage.getItem(TOKEN) === token) localStorage.removeItem(TOKEN);
    return askAs(await ownToken(), method, path, body);
  }
}

/** @param {unknown} error */
export function complain(error) {
  find("#trouble").textContent = `That did not work: ${/** @type {Error} */ (error).message}.`;
  drawConnection();
}

/**
 * Does what the player asked for. If that fails, the page says so until they ask for something else.
 * @param {() => Promise<unknown>} requests
 */
export async function attempt(requests) {
  find("#trouble").textContent = "";
  await requests().catch(complain);
}
