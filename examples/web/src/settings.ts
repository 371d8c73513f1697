/** The dialog that starts a game. */

import {
  BOTS,
  type FormatKind,
  Game,
  MatchSolver,
  type OneDie,
  PRESETS,
  type Preset,
  Rules,
  type Scoring,
} from "shutthebox";

import { find, part } from "./dom";
import { fitsThePage } from "./seats";
import { ONE_DIE_NAMES, SCORING_NAMES, title } from "./words";

const ABOUT: Record<FormatKind, string> = {
  solo: "One turn, for the lowest score you can get.",
  rounds: "Five turns each. The lower total wins, and shutting the box wins at once.",
  duel: "A box each, and the dice pass after every roll. The lower score wins.",
};

const dialog = find("#settings", HTMLDialogElement);
const form = find("#settings form", HTMLFormElement);
const format = form.elements.namedItem("format") as RadioNodeList;
const select = (name: string): HTMLSelectElement => find(`#${name}`, HTMLSelectElement);

function offer(name: string, options: [value: string, text: string][]): void {
  select(name).replaceChildren(...options.map(([value, text]) => new Option(text, value)));
}

function show(rules: Rules, preset: Preset): void {
  const offered = [Rules.preset(preset), new Rules({ tiles: 9 }), new Rules({ tiles: 12 })].map(({ tiles }) => tiles);
  offer("tiles", [
    ...new Map(
      offered.map((tiles) => [tiles.join(), tiles.at(-1) === tiles.length ? `1 to ${tiles.length}` : tiles.join(", ")]),
    ),
  ]);
  select("preset").value = preset;
  select("tiles").value = rules.tiles.join();
  select("scoring").value = rules.scoring;
  select("oneDie").value = rules.oneDie;
}

function chosenRules(): Rules {
  return Rules.preset(select("preset").value as Preset, {
    tiles: select("tiles").value.split(",").map(Number),
    scoring: select("scoring").value as Scoring,
    oneDie: select("oneDie").value as OneDie,
  });
}

function refresh(): void {
  const [kind, opponent, perfect] = [
    format.value as FormatKind,
    select("opponent"),
    find("[value=perfect]", HTMLOptionElement),
  ];
  opponent.disabled = kind === "solo";
  perfect.disabled = kind !== "solo" && !MatchSolver.supports(chosenRules(), kind);
  if (perfect.disabled && perfect.selected) opponent.value = "hard";
  part("about-format").textContent = ABOUT[kind] + (perfect.disabled ? " These rules are beyond the perfect bot." : "");
}

/** Sets the dialog up, and returns the function that opens it on the settings of a game. */
export function setUpSettings(start: (game: Game) => void): (current: Game) => void {
  const presets = PRESETS.filter((preset) => fitsThePage(Rules.preset(preset)));
  offer("opponent", [
    ...BOTS.map((level): [string, string] => [level, `${title(level)} bot`]),
    ["person", "A friend on this device"],
  ]);
  offer(
    "preset",
    presets.map((preset) => [preset, title(preset)]),
  );
  offer("scoring", Object.entries(SCORING_NAMES));
  offer("oneDie", Object.entries(ONE_DIE_NAMES));
  form.onchange = ({ target }) => {
    const preset = select("preset").value as Preset;
    if (target === select("preset")) show(Rules.preset(preset), preset);
    refresh();
  };
  form.onsubmit = ({ submitter }) => {
    const meta = { opponent: select("opponent").value, preset: select("preset").value };
    if (submitter?.getAttribute("value") === "start")
      start(new Game(chosenRules(), format.value as FormatKind, { meta }));
  };
  return ({ rules, format: { kind }, meta }) => {
    format.value = kind;
    select("opponent").value = meta.opponent ?? "hard";
    show(rules, presets.find((preset) => preset === meta.preset) ?? "classic");
    if (!select("tiles").value) select("tiles").selectedIndex = 0;
    refresh();
    dialog.showModal();
  };
}
