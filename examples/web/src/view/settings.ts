/** The dialog that starts a game. */

import { Format, Game, type OneDie, PRESETS, type Preset, Rules, type Scoring, ShutTheBoxError } from "shutthebox";

import { fill, find, part } from "../dom";
import { isLarge } from "../judging";
import { aboutSettings } from "../refusals";
import { botsFor, opponentsOf, skillOf } from "../seats";
import { ONE_DIE_NAMES, SCORING_NAMES, tilesName, title } from "../words";
import { showDialog } from "./dialogs";

const ABOUT = {
  solo: "One turn, for the lowest score you can get.",
  rounds: "Whole turns in order. The lowest total wins, and shutting the box wins at once.",
  limit: "Rounds go on until a total reaches the limit. Then the lowest total wins.",
  duel: "A box each, and the dice pass after every roll. The lowest score wins.",
};
type Mode = keyof typeof ABOUT;

const ABOUT_KNOCKOUT =
  "Whoever reaches the limit drops out. If the last players reach it in one round, the lowest total among them wins.";

/** New game offers only the boxes in which the coach keeps nobody waiting. */
const OFFERED_PRESETS = PRESETS.filter((preset) => !isLarge(Rules.preset(preset)));
const TILE_COUNTS = [9, 10, 12];

const RIVALS = ["opponent", "opponent-2", "opponent-3"];
/** Whom the player wants in each of those seats. It holds while other settings rule that bot out. */
const wanted = new Map<string, string | undefined>();

const dialog = find("#settings", HTMLDialogElement);
const form = find("#settings form", HTMLFormElement);
const modes = form.elements.namedItem("format") as RadioNodeList;
const select = (name: string): HTMLSelectElement => find(`#${name}`, HTMLSelectElement);
const input = (name: string): HTMLInputElement => find(`#${name}`, HTMLInputElement);
const chosenPreset = (): Preset => select("preset").value as Preset;

function offer(name: string, options: [value: string, text: string][]): void {
  fill(select(name), options, () => options.map(([value, text]) => new Option(text, value)));
}

/** Selects `value` if it is offered, and else `fallback`. */
function choose(name: string, value: string | undefined, fallback: string): void {
  select(name).value = value ?? fallback;
  if (!select(name).value) select(name).value = fallback;
}

function showField(name: string, isShown: boolean): void {
  const field = part(name).closest("label");
  if (field) field.hidden = !isShown;
  part(name).toggleAttribute("disabled", !isShown);
}

function showRules(rules: Rules, preset: Preset): void {
  const usual = tilesName(Rules.preset(preset));
  const counts = TILE_COUNTS.filter((tiles) => !isLarge(Rules.preset(preset, { tiles })));
  const others = counts.map((count): [string, string] => [String(count), `1 to ${count}`]);
  offer("tiles", [["usual", usual], ...others.filter(([, name]) => name !== usual)]);
  select("preset").value = preset;
  choose("tiles", others.find(([, name]) => name === tilesName(rules))?.[0], "usual");
  select("scoring").value = rules.scoring;
  select("oneDie").value = rules.oneDie;
}

function chosenRules(): Rules {
  const tiles = select("tiles").value;
  return Rules.preset(chosenPreset(), {
    ...(tiles !== "usual" && { tiles: Number(tiles) }),
    scoring: select("scoring").value as Scoring,
    oneDie: select("oneDie").value as OneDie,
  });
}

const isKnockout = (): boolean =>
  modes.value === "limit" && Number(select("players").value) > 2 && select("ending").value === "knockout";

function chosenFormat(): Format {
  const players = Number(select("players").value);
  const whole = (name: string): number => Math.trunc(Math.min(Number(input(name).value), Number(input(name).max)));
  switch (modes.value as Mode) {
    case "solo":
      return Format.solo();
    case "rounds":
      return Format.rounds(whole("count"), { players });
    case "duel":
      return Format.duel({ players });
    case "limit":
      return Format.rounds({ players, shutWins: false, limit: whole("limit"), knockout: isKnockout() });
  }
}

/** Who has each of the other seats. A game alone keeps the first for the next game. */
function chosenOpponents(players: number): string[] {
  return RIVALS.slice(0, Math.max(1, players - 1)).map((name) => select(name).value);
}

function offerRivals({ rules, format }: Game): void {
  const bots = botsFor(rules, format).map((level): [string, string] => [level, `${title(level)} bot`]);
  for (const name of RIVALS) {
    offer(name, [...bots, ["person", "A friend here"]]);
    choose(name, wanted.get(name), wanted.get(name) === "perfect" ? "expert" : "hard");
  }
}

/** Describes the chosen game and offers its bots, or says why there is no such game. */
function tryChoices(): void {
  let [about, trouble] = ["", ""];
  try {
    // It refuses a game that need never end.
    const game = new Game(chosenRules(), chosenFormat());
    about = game.rules.describe();
    offerRivals(game);
  } catch (error) {
    if (!(error instanceof ShutTheBoxError)) throw error;
    trouble = aboutSettings(error);
  }
  part("about-rules").textContent = about;
  part("settings-trouble").textContent = trouble;
  part("start").toggleAttribute("disabled", trouble !== "");
}

function refresh(): void {
  tryChoices();
  const mode = modes.value as Mode;
  const players = mode === "solo" ? 1 : Number(select("players").value);
  showField("players", mode !== "solo");
  RIVALS.forEach((name, rival) => {
    showField(name, rival < players - 1);
  });
  showField("skill", players > 1 && chosenOpponents(players).includes("expert"));
  part("skill-shown").textContent = `${input("skill").value}%`;
  showField("count", mode === "rounds");
  showField("limit", mode === "limit");
  showField("ending", mode === "limit" && players > 2);
  part("about-format").textContent = isKnockout() ? ABOUT_KNOCKOUT : ABOUT[mode];
}

function showGame({ rules, format, meta }: Game): void {
  const opponents = opponentsOf(meta);
  modes.value = format.limit === null ? format.kind : "limit";
  choose("players", String(format.players), "2");
  RIVALS.forEach((name, rival) => wanted.set(name, opponents[rival] ?? opponents[0]));
  input("skill").value = String(100 * skillOf(meta));
  if (modes.value === "rounds") input("count").value = String(format.count);
  if (format.limit !== null) input("limit").value = String(format.limit);
  select("ending").value = format.knockout ? "knockout" : "first";
  const named =
    OFFERED_PRESETS.find((it) => it === meta.preset) ?? OFFERED_PRESETS.find((it) => Rules.preset(it).equals(rules));
  showRules(rules, named ?? "classic");
}

/** Sets the dialog up, and returns the function that opens it on the settings of a game. */
export function setUpSettings(start: (game: Game) => void): (current: Game) => void {
  offer(
    "preset",
    OFFERED_PRESETS.map((preset) => [preset, title(preset)]),
  );
  offer("scoring", Object.entries(SCORING_NAMES));
  offer("oneDie", Object.entries(ONE_DIE_NAMES));
  form.oninput = ({ target }) => {
    if (target === select("preset")) showRules(Rules.preset(chosenPreset()), chosenPreset());
    for (const name of RIVALS) if (target === select(name)) wanted.set(name, select(name).value);
    refresh();
  };
  form.onsubmit = (event) => {
    if (event.submitter !== part("start")) return;
    event.preventDefault();
    dialog.close();
    const format = chosenFormat();
    const opponents = chosenOpponents(format.players);
    const skill = opponents.includes("expert") && { skill: String(Number(input("skill").value) / 100) };
    start(new Game(chosenRules(), format, { meta: { opponent: opponents.join(), preset: chosenPreset(), ...skill } }));
  };
  return (game) => {
    showGame(game);
    refresh();
    showDialog(dialog);
  };
}
