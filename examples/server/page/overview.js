// What the server keeps for the player, and so is the same on each of their devices.

/** @import { BoardPosition } from "shutthebox/board" */

import { ask, find, TOKEN } from "./connection.js";

/**
 * @typedef {object} Overview
 * @property {{ preset: string | null, format: string, score: number }[]} records
 * @property {ListedMatch[]} matches
 */

/**
 * @typedef {object} ListedMatch
 * @property {string} id
 * @property {string | null} preset
 * @property {number} seat
 * @property {string | null} bot
 * @property {number} free_seats
 * @property {BoardPosition} position
 */

export const DEVICE_LINK = "#player=";

/** @param {string | null} preset */
export const rulesName = (preset) =>
  preset ? preset[0].toUpperCase() + preset.slice(1).replaceAll("_", " ") : "House rules";

/** @param {ListedMatch} match */
function stateOf({ seat, free_seats, position: { phase, player, winners } }) {
  if (phase !== "over") return free_seats > 0 ? "a seat is free" : player === seat ? "your turn" : "their turn";
  if (winners.includes(seat)) return winners.length > 1 ? "tied" : "won";
  return winners.length > 0 ? "lost" : "finished";
}

/** @param {ListedMatch} match */
function linkTo(match) {
  const { id, preset, bot, position } = match;
  const rival = position.boxes.length === 1 ? "alone" : `against ${bot ? `the ${bot} bot` : "a friend"}`;
  const textContent = `${rulesName(preset)} ${rival}: ${stateOf(match)}`;
  return Object.assign(document.createElement("a"), { href: `#${id}`, textContent });
}

/**
 * @param {string} selector
 * @param {(Node | string)[]} entries
 */
function drawList(selector, entries) {
  const items = (entries.length > 0 ? entries : ["None yet."]).map((entry) => {
    const item = document.createElement("li");
    item.append(entry);
    return item;
  });
  find(selector).replaceChildren(...items);
}

let timesAsked = 0;

export async function drawOverview() {
  const time = ++timesAsked;
  /** @type {Overview} */
  const { records, matches } = await ask("GET", "overview");
  if (time !== timesAsked) return;
  drawList("#matches", matches.map(linkTo));
  drawList(
    "#records",
    records.map(
      ({ preset, format, score }) => `${rulesName(preset)}, ${format}: best turn ${score.toLocaleString("en")}`,
    ),
  );
  // A browser sends no server what follows the "#".
  const link = new URL(DEVICE_LINK + localStorage.getItem(TOKEN), location.href).href;
  Object.assign(find("#device a"), { href: link, textContent: link });
  find("#device").hidden = false;
}
