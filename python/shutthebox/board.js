/**
 * `<shutthebox-board>`: the wooden box and its dice. It draws a position, offers its actions, and emits the one that is
 * chosen. It holds no rule. Python ships this file too, so it imports nothing and needs no build.
 */

/**
 * @typedef {{ readonly kind: "roll", readonly dice: number } | { readonly kind: "shut", readonly tiles: readonly number[] }} BoardAction
 */

/**
 * What the board reads of a position as plain data.
 * @typedef {object} BoardPosition
 * @property {"roll" | "shut" | "over"} phase
 * @property {number} player
 * @property {number} [round]
 * @property {readonly (readonly number[])[]} boxes
 * @property {readonly number[]} scores
 * @property {readonly boolean[]} knocked_out
 * @property {readonly number[]} winners
 * @property {readonly number[] | null} faces
 * @property {readonly (readonly number[])[]} layout
 * @property {readonly (readonly number[])[]} numbers
 * @property {readonly BoardAction[]} actions
 * @property {BoardRules} rules
 * @property {BoardFormat} [format]
 */

/**
 * The board reads the rules for its wording, and never for what is legal.
 * @typedef {object} BoardRules
 * @property {number} [dice]
 * @property {number} [sides]
 * @property {string} [one_die]
 * @property {string} [moves]
 * @property {number | null} [max_tiles]
 * @property {object | null} [answers]
 * @property {Readonly<Record<string, number | undefined>> | null} [points]
 */

/**
 * @typedef {object} BoardFormat
 * @property {string} kind
 * @property {number | null} [count]
 * @property {number | null} [limit]
 * @property {boolean} [knockout]
 * @property {boolean} [shut_wins]
 * @property {readonly number[] | null} [handicap]
 */

/**
 * An event of a game's history as plain data.
 * @typedef {object} BoardStep
 * @property {"roll" | "shut" | "turn_end"} kind
 * @property {number} player
 * @property {number} [round]
 * @property {readonly number[]} open
 * @property {readonly number[] | null} [faces]
 * @property {boolean | null} [blocked]
 * @property {readonly number[] | null} [tiles]
 * @property {number | null} [score]
 */

/**
 * @typedef {object} BoardChoice
 * @property {BoardAction} action
 * @property {number} value
 * @property {boolean} best
 * @property {string} [sentence] Why, as an advisor explains it.
 */

/**
 * @typedef {object} BoardHint
 * @property {readonly BoardChoice[]} choices
 * @property {"score" | "share"} [unit] Without a unit, the values are not shown.
 */

/**
 * @typedef {object} BoardEvents
 * @property {CustomEvent<BoardAction>} action One of the position's actions was chosen.
 * @property {CustomEvent<{ tiles: number[], refused: boolean }>} pick A pick is refused if no action has all its tiles.
 * @property {CustomEvent<null>} undo
 * @property {CustomEvent<null>} hint
 * @property {CustomEvent<null>} next
 */

/** @typedef {typeof WORDS} BoardWords */

/** Every text of the board. `{name}` is filled in. */
export const WORDS = {
  board: "Shut the Box",
  player: "Player {seat}",
  you: "You",
  roll: "Roll",
  oneDie: "One die",
  dice: "{count} dice",
  shut: "Shut",
  tally: "{sum}/{total}",
  undo: "Undo",
  hint: "Hint",
  backTile: "back {number}",
  shutTile: "{tile}, shut",
  points: "{points} pt",
  tray: "Tiles: {name}",
  openTiles: "Open: {tiles}",
  showing: "Dice showing {faces}",
  notRolled: "Dice, not rolled yet",
  score: "Score: {score}",
  out: "Out: {score}",
  outInRound: "Out in round {round}: {score}",
  round: "Round {round}",
  roundOf: "Round {round} of {count}",
  limit: "playing to {limit}",
  knockout: "out at {limit}",
  handicap: "handicap {totals}",
  blocked: "Blocked!",
  rivalBlocked: "{name}: blocked",
  boxShut: "Shut the box!",
  toRoll: "{name} to roll.",
  yourRoll: "Your roll.",
  rolled: "{name} rolled {total}.",
  pick: "Pick tiles to shut.",
  refused: "No move has those tiles.",
  refusedWithMost: "No move has those tiles, with at most {most} in a move.",
  didShut: "{name} shut {tiles}.",
  didShutBox: "{name} shut the box!",
  scores: "That scores {score}.",
  scored: "{name} scored {score}.",
  wins: "{name} wins.",
  youWin: "You win!",
  draw: "A draw.",
  sharedWin: "{names} share the win.",
  lastRoundWins: "The lowest total in the last round wins.",
  best: "Best: {action}.",
  bestValue: "{value} best",
  more: "{count} more",
  scoreUnit: "Expected score for the turn; low is good",
  shareUnit: "Chance to win, counting a draw as a share",
};

const GRAIN = `url("data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='800' height='400'%3E%3Cfilter id='g'%3E%3CfeTurbulence type='fractalNoise' baseFrequency='.004 .16' numOctaves='3' stitchTiles='stitch'/%3E%3CfeColorMatrix values='0 0 0 0 .16 0 0 0 0 .07 0 0 0 0 .01 1.1 0 0 0 -.32'/%3E%3C/filter%3E%3Crect width='800' height='400' filter='url(%23g)'/%3E%3C/svg%3E")`;

// Sizes follow the width of the box. Where the host limits the height, the felt gives way.
const STYLE = `
:host { display: flex; flex-direction: column; width: 100%; }
:host([hidden]), [hidden] { display: none !important; }
* { box-sizing: border-box; }
p { margin: 0; }
button { padding: 0; border: 0; color: inherit; background: none; font: inherit; cursor: pointer;
  touch-action: manipulation; user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent; }
button[aria-disabled="true"] { cursor: default; }
:focus-visible { outline: 3px solid var(--stb-focus, #58aef5); outline-offset: 2px; }
.frame { --wood: var(--stb-wood, #8d592a); --felt: var(--stb-felt, #1a6b4a); --tile: var(--stb-tile, #f8ebcd);
  --ink: var(--stb-ink, #2e1d0e); --accent: var(--stb-accent, #e9b955); --serif: var(--stb-font, Georgia, serif);
  --line: color-mix(in srgb, currentColor 28%, transparent);
  display: flex; flex: 1 1 auto; flex-direction: column; gap: 8px 14px; min-height: 0; }
.stage { container-type: inline-size; display: flex; flex: 1 1 auto; flex-direction: column; min-width: 0; }
.stage, .box { min-height: 0; }
.box { display: flex; flex: 1 1 auto; flex-direction: column; gap: max(6px, 1.5cqw); padding: max(7px, 2.2cqw);
  border-radius: max(12px, 2.4cqw); color: var(--tile);
  background: var(--stb-grain, ${GRAIN}), linear-gradient(160deg, #fff1, #0003) var(--wood);
  box-shadow: inset 0 2px 1px #fff4, inset 0 -5px 3px #0006, 0 8px 18px #0005; }
.match { flex: none; margin: -3px 0; font-size: 12px; font-weight: 600; line-height: 14px; text-align: center;
  text-shadow: 0 1px 2px #000; }

.rivals { display: flex; flex: none; flex-wrap: wrap; gap: max(4px, 1cqw); }
.tray { flex: none; padding: 3px max(4px, 1cqw) max(5px, 1.1cqw); border-radius: 9px;
  background: color-mix(in srgb, var(--wood) 30%, #000); box-shadow: inset 0 4px 10px #000c, 0 1px #fff3; }
.tray.marked { box-shadow: inset 0 4px 10px #000c, 0 0 0 2px var(--accent); }
.owner { display: flex; flex-wrap: wrap; gap: 0 8px; justify-content: space-between; margin: 0 3px 8px;
  font-size: 13px; line-height: 18px; }
.owner bdi { max-width: 100%; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.owner span { overflow-wrap: anywhere; text-wrap: balance; }
.marked .owner { color: var(--accent); font-weight: 600; }
.tiles { --height: var(--stb-tile-height, clamp(50px, 11.5cqw, 92px)); --gap: max(2px, .7cqw); --across: var(--wide);
  display: flex; flex-wrap: wrap; gap: 8px var(--gap); justify-content: center;
  font: 700 min(var(--height) * .56, 52cqw / var(--across), 38px) / 1 var(--serif); font-variant-numeric: lining-nums; }
.tiles.deep, .tiles.long { --height: var(--stb-row-height, clamp(38px, 8cqw, 62px)); }
@container (max-width: 440px) {
  .near .tiles { --across: var(--narrow); }
  .near .tiles.wraps { --height: var(--stb-row-height, 38px); }
}
.column { display: flex; flex-direction: column-reverse; gap: 4px;
  width: min(84px, (100% + var(--gap)) / var(--across) - var(--gap) - .1px); }
.tile { position: relative; height: var(--height); border-radius: min(7px, var(--height) / 6); }
.tile span { position: absolute; inset: 0; display: grid; place-content: center; border-radius: inherit; color: var(--ink);
  background: linear-gradient(#fff3, #85500a33) var(--tile);
  box-shadow: inset 0 2px #fff9, inset 0 calc(var(--height) / -16) #85500a44, 0 2px 4px #0009;
  transform-origin: bottom; transition: transform .22s ease-in-out, color .1s; }
.tile small { position: absolute; inset: 3px 0 auto; font: 600 min(11px, .55em) / 1 sans-serif; }
.tile.covered span { background: color-mix(in srgb, var(--tile) 55%, var(--wood)); }
.tile[aria-pressed="true"] span { background: linear-gradient(#fff4, #0001) var(--accent); transform: translateY(-5px); }
.tile.hinted span::after { content: ""; position: absolute; inset: auto 26% 12%; height: 4px; border-radius: 2px;
  background: var(--felt); }
.tile.shut span { color: transparent; background: linear-gradient(#0000, #0006) var(--wood);
  box-shadow: inset 0 5px #fff2; transform: scaleY(.24); }
.rivals .tray { display: grid; flex: 1 1 var(--share); grid-template: 1fr auto / 100%; min-width: 0; }
.rivals .owner { margin-bottom: 2px; }
.rivals .tiles { --height: var(--stb-rival-height, clamp(24px, 6.5cqw, 52px)); row-gap: 2px; }
.rivals.several .tiles, .rivals .deep, .rivals .long { --height: clamp(14px, 3.4cqw, 28px); }
.rivals.several .tiles { --gap: 1px; font-size: min(var(--height) * .7, var(--room) * .66cqw / var(--across)); }
.rivals.several .owner { font-size: 12px; line-height: 15px; }
.rivals.several .two-digits { font-size: .72em; letter-spacing: -.06em; }
.rivals .column { gap: 2px; }
@container (max-width: 440px) { .rivals.several .owner { flex-flow: column; line-height: 13px; } }

.felt { container-type: size; display: flex; flex: 0 1 auto; height: var(--stb-felt-height, clamp(130px, 25cqw, 200px));
  min-height: 44px; overflow: hidden; border-radius: 9px; background: radial-gradient(#fff1, #0005) var(--felt);
  box-shadow: inset 0 5px 16px #000b, 0 1px #fff3; }
.throw { --die: min(46cqh, 17cqw, 84px); display: flex; flex: 1 1 0; min-width: 0; flex-direction: column; gap: 6cqh 18px; align-items: center;
  justify-content: center; height: 100%; padding: 6cqh 8px 0; }
@container (max-height: 104px) {
  .throw { --die: min(68cqh, 13cqw); flex-direction: row; padding-top: 0; }
  .throw .verdict { flex-direction: column; min-height: 0; font-size: clamp(15px, 24cqh, 22px); }
}
.dice { display: flex; flex: none; gap: calc(var(--die) / 4); }
.resting { opacity: .5; }
.die { display: grid; grid-template: repeat(3, 1fr) / repeat(3, 1fr); width: var(--die); height: var(--die);
  padding: calc(var(--die) / 8); border-radius: 18%; color: var(--ink);
  background: radial-gradient(circle at 30% 25%, #fff, #fff0) var(--tile);
  box-shadow: inset 0 -3px 5px #8a775566, 3px 5px 8px #0008; rotate: -7deg; animation: tumble .45s ease-out; }
.die:nth-child(even) { rotate: 9deg; animation-duration: .55s; }
.die b { grid-area: 1 / 1 / 4 / 4; place-self: center; font: 700 calc(var(--die) / 2) / 1 var(--serif); }
.pip { margin: 12%; border-radius: 50%; background: currentColor; }
.verdict { display: flex; gap: 0 .6em; min-width: 0; max-width: 100%; min-height: 1.2em; white-space: nowrap;
  font: 700 clamp(17px, 4.4cqw, 27px) / 1.2 var(--serif); font-variant-numeric: lining-nums; }
.verdict span { overflow: hidden; text-overflow: ellipsis; }
.result { flex: none; max-width: 100%; color: color-mix(in srgb, var(--accent) 60%, #fff); animation: appear .35s .6s backwards; }
.verdict :empty { display: none; }

/* A hint shares the felt with the dice, so that it moves no tile and no button. */
.advised .throw { --die: min(34cqh, 10cqw, 60px); flex: 0 0 15cqw; padding: 0; }
.advised .dice { flex-wrap: wrap; justify-content: center; }
.advised .dice:has(:nth-child(3).die) { --die: min(30cqh, 6cqw); }
.advised .verdict { display: none; }
.advice { display: grid; flex: 1 1 0; grid-template: minmax(40px, auto) max-content max-content / 1fr auto; gap: 2px 0;
  align-content: safe center; min-width: 0; padding: 4px 6px; overflow: auto; scrollbar-width: thin; background: #0005;
  font-size: clamp(12px, 2cqw, 14px); line-height: 1.2; }
.choices { display: flex; flex-wrap: wrap; gap: 4px; overflow: auto; scrollbar-width: none;
  max-height: calc(round(down, 100% + 4px, 44px) - 4px); }
.advice button { display: grid; min-width: 40px; min-height: 40px; padding: 0 6px; place-content: center;
  border: 1px solid #fff5; border-radius: 9px; outline-offset: -3px; }
.choices button { flex: 1 0 auto; }
.choices .best { border-color: var(--accent); box-shadow: inset 0 0 0 1px var(--accent); }
.choices [aria-current="true"] { background: #fff3; }
.advice .more { align-self: start; width: 44px; margin-left: 4px; color: var(--ink); background: var(--tile); }
.why, .unit { grid-column: 1 / -1; }
.unit { font-size: 11px; opacity: .85; }

.panel { display: flex; flex: none; flex-direction: column; gap: 6px; min-width: 0; }
.status { display: grid; place-content: center; min-height: 2.6em; line-height: 1.3; text-align: center;
  overflow-wrap: anywhere; }
.controls { display: flex; gap: 6px; justify-content: center; }
.controls button { min-height: 48px; padding: 0 12px; border: 1px solid var(--line); border-radius: 10px; }
.main { display: flex; flex: 0 1 250px; gap: 6px; }
.main button { flex: 1 1 0; padding: 0 4px; border-color: transparent; color: var(--ink); background: var(--accent);
  box-shadow: inset 0 -4px #0002; font-size: 1.2em; font-weight: 700; font-variant-numeric: tabular-nums; }
.main.split button { font-size: .95em; line-height: 1.1; }
.main .other-roll { border-color: var(--accent); color: inherit; background: none; box-shadow: none; }
.main .hinted { text-decoration: underline 3px; text-underline-offset: 5px; }
.controls [aria-disabled="true"] { border-color: var(--line); color: inherit; background: none; box-shadow: none;
  opacity: .6; }
@media (hover: hover) { button[aria-disabled="false"]:hover { filter: brightness(1.08); } }

@keyframes appear { from { opacity: 0; scale: .8; } }
@keyframes tumble { from { opacity: 0; transform: translate(-90px, 24px) rotate(-260deg) scale(1.25); } 35% { opacity: 1; } }
@media (prefers-reduced-motion: reduce) { * { animation: none !important; transition: none !important; } }
@media (forced-colors: active) {
  .tile span, .die, .tray { border: 1px solid; }
  .tile[aria-pressed="true"] span, .marked { border: 3px solid Highlight; }
  .pip { forced-color-adjust: none; background: CanvasText; }
}`;

/** For each face, its pips on a grid of nine. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const NUMBER_KEYS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "-", "="];
/** Milliseconds in which a second press of the main button is ignored as a double tap. */
const DOUBLE_TAP = 450;
/** Milliseconds for which a block or a result stays before a button or a key can leave it. */
const RESULT_SHOWN = 1000;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children Strings go in as text.
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * An element that the host can style with `::part()`.
 * @type {typeof make}
 */
function makePart(tag, name, ...children) {
  const element = make(tag, name, ...children);
  element.setAttribute("part", name);
  return element;
}

/**
 * A screen reader would read out even an unchanged text again.
 * @param {HTMLElement} element
 * @param {string} text
 */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Unlike `disabled`, this lets a button keep the focus.
 * @param {HTMLElement} button
 * @param {boolean} enabled
 */
function enable(button, enabled) {
  button.setAttribute("aria-disabled", String(!enabled));
}

/** @param {readonly number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * @param {number} face
 * @param {number} sides
 */
function makeDie(face, sides) {
  if (sides > PIPS.length) return make("div", "die", make("b", "", String(face)));
  const cells = Array.from({ length: 9 }, (_, cell) => make("i", PIPS[face - 1]?.includes(cell) ? "pip" : ""));
  return make("div", "die", ...cells);
}

/** @param {Record<string, unknown>} position */
function checkPosition(position) {
  const lists = ["layout", "numbers", "boxes", "scores", "knocked_out", "winners", "actions"];
  const missing = lists.find((name) => !Array.isArray(position[name]));
  if (missing) throw new TypeError(`the position has no list "${missing}": give it as plain data, from toData`);
}

/**
 * Whether a move is any tiles that add up to the total, so that the board may speak of the total alone.
 * @param {BoardRules} rules
 */
const goesByTotal = ({ moves = "sum", answers }) => moves === "sum" && !answers;

// A server that renders pages can import this module, though it has no elements.
const Base = /** @type {typeof HTMLElement} */ (globalThis.HTMLElement ?? Object);

export class ShutTheBoxBoard extends Base {
  static observedAttributes = ["lang"];

  #given = {
    position: /** @type {BoardPosition | null} */ (null),
    history: /** @type {readonly BoardStep[]} */ ([]),
    hint: /** @type {BoardHint | null} */ (null),
    answerable: /** @type {readonly number[] | null} */ (null),
    names: /** @type {readonly string[]} */ ([]),
    captions: /** @type {readonly string[]} */ ([]),
    seats: /** @type {readonly number[] | null} */ (null),
    words: /** @type {Partial<BoardWords>} */ ({}),
    message: "",
    note: "",
    canUndo: /** @type {boolean | null} */ (null),
    canHint: /** @type {boolean | null} */ (null),
    next: "",
  };
  /** @type {Set<number>} */
  #picked = new Set();
  /** The seat whose tray is the large one. */
  #nearSeat = 0;
  #lastKey = "";
  #awaitsRoll = false;
  #doubleTapUntil = 0;
  #resultUntil = 0;
  #isDrawDue = false;
  /**
   * What each part was last built from. Parts stay in place while they can, so that focus and transitions survive.
   * @type {Map<string, string>}
   */
  #built = new Map();

  #match = makePart("p", "match");
  #rivals = makePart("div", "rivals");
  #near = make("div", "tray near");
  #dice = make("div", "dice");
  #banner = make("span", "banner");
  #result = make("span", "result");
  #status = makePart("p", "status");
  #undo = make("button", "undo");
  #otherButton = make("button", "other-roll");
  #mainButton = make("button", "go");
  #main = makePart("div", "main", this.#otherButton, this.#mainButton);
  #askHint = make("button", "ask-hint");
  #choices = makePart("div", "choices");
  #unit = make("p", "unit");
  #more = make("button", "more");
  #why = make("p", "why");
  #advice = makePart("div", "advice", this.#choices, this.#more, this.#why, this.#unit);
  #felt = makePart("div", "felt");
  #frame = makePart("div", "frame");

  constructor() {
    super();
    const verdict = make("p", "verdict", this.#banner, this.#result);
    this.#felt.append(make("div", "throw", this.#dice, verdict), this.#advice);
    const controls = makePart("div", "controls", this.#undo, this.#main, this.#askHint);
    this.#frame.append(
      make("div", "stage", makePart("div", "box", this.#match, this.#rivals, this.#felt, this.#near)),
      makePart("div", "panel", this.#status, controls),
    );
    verdict.setAttribute("aria-hidden", "true");
    this.#dice.setAttribute("role", "img");
    this.#status.setAttribute("role", "status");
    this.#why.setAttribute("aria-live", "polite");
    for (const group of [this.#frame, this.#near, this.#advice]) group.setAttribute("role", "group");
    this.#frame.hidden = true;

    const root = this.attachShadow({ mode: "open" });
    root.append(this.#frame);
    // jsdom has no adoptedStyleSheets and no ResizeObserver.
    if (root.adoptedStyleSheets) {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(STYLE);
      root.adoptedStyleSheets = [sheet];
      new ResizeObserver(() => requestAnimationFrame(() => this.#drawMore())).observe(this.#choices);
    }

    this.#mainButton.onclick = () => this.#press(this.#mainAction);
    this.#otherButton.onclick = () => this.#press(this.#otherRoll);
    this.#more.onclick = () => this.#showMore();
    this.#choices.onscroll = () => this.#drawMore();
    this.#undo.onclick = () => this.canUndo && this.#emit("undo", null);
    this.#askHint.onclick = () => this.canHint && this.#emit("hint", null);
    this.#frame.onkeydown = (event) => this.handleKey(event);

    // A property that was set before this module loaded hides its accessor.
    for (const name of Object.keys(this.#given).filter((it) => Object.hasOwn(this, it))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  attributeChangedCallback() {
    this.#update({});
  }

  /** The position to draw. Setting an equal one keeps the picked tiles. */
  get position() {
    return this.#given.position;
  }
  set position(position) {
    if (position) checkPosition(position);
    if (JSON.stringify(position) !== JSON.stringify(this.position)) {
      const hasJustEnded = position?.phase === "over" && this.position && this.position.phase !== "over";
      const hasJustBlocked = this.#awaitsRoll && position?.phase === "roll";
      this.#resultUntil = hasJustEnded || hasJustBlocked ? performance.now() + RESULT_SHOWN : 0;
      this.#awaitsRoll = false;
      this.#lastKey = "";
      this.#picked.clear();
    }
    this.#update({ position: position ?? null });
  }

  /** The game's last events, without which the board cannot show a roll that blocked. */
  get history() {
    return this.#given.history;
  }
  set history(history) {
    this.#update({ history: [...(history ?? [])] });
  }

  /** The mover's choices, best first. */
  get hint() {
    return this.#given.hint;
  }
  set hint(hint) {
    if (hint && !Array.isArray(hint.choices)) throw new TypeError('the hint has no list "choices"');
    if (!["score", "share"].includes(hint?.unit ?? "score"))
      throw new TypeError(`the unit must be "score" or "share", not "${hint?.unit}"`);
    this.#update({ hint: hint ?? null });
  }

  /** The numbers of dice that are not sure to block, or null if that is not known. */
  get answerable() {
    return this.#given.answerable;
  }
  set answerable(answerable) {
    this.#update({ answerable: answerable ? [...answerable] : null });
  }

  /** Each seat's name. */
  get names() {
    return this.#given.names;
  }
  set names(names) {
    this.#update({ names: [...(names ?? [])] });
  }

  /** What stands beside each name, in place of the seat's total. */
  get captions() {
    return this.#given.captions;
  }
  set captions(captions) {
    this.#update({ captions: [...(captions ?? [])] });
  }

  /** The seats that are played on this board, or null for all. */
  get seats() {
    return this.#given.seats;
  }
  set seats(seats) {
    this.#update({ seats: seats ? [...seats] : null });
  }

  /** Replacements for any of `WORDS`. */
  get words() {
    return this.#given.words;
  }
  set words(words) {
    const unknown = Object.keys(words ?? {}).find((key) => !Object.hasOwn(WORDS, key));
    if (unknown !== undefined)
      throw new TypeError(`words has no "${unknown}"; it has ${Object.keys(WORDS).join(", ")}`);
    this.#update({ words: { ...words } });
  }

  /** Said in place of the board's own account of the game. */
  get message() {
    return this.#given.message;
  }
  set message(message) {
    this.#update({ message: message ?? "" });
  }

  /** Said after that account. */
  get note() {
    return this.#given.note;
  }
  set note(note) {
    this.#update({ note: note ?? "" });
  }

  /** Whether the Undo button works. With null there is none. */
  get canUndo() {
    return this.#given.canUndo;
  }
  set canUndo(canUndo) {
    this.#update({ canUndo: canUndo ?? null });
  }

  /** Whether the Hint button works. With null there is none. */
  get canHint() {
    return this.#given.canHint;
  }
  set canHint(canHint) {
    this.#update({ canHint: canHint ?? null });
  }

  /** A label, such as "Play again", for the main button while there is no move to make here. A press emits `next`. */
  get next() {
    return this.#given.next;
  }
  set next(next) {
    this.#update({ next: next ?? "" });
  }

  /**
   * Moves the focus to the main button.
   * @override
   * @param {FocusOptions} [options]
   */
  focus(options) {
    this.#mainButton.focus(options);
  }

  /**
   * Plays a key. The board hears keys while it has the focus, and a page can pass it others.
   * @param {KeyboardEvent} event
   */
  handleKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const act = this.#meaningOf(key, event.composedPath()[0]);
    // A browser presses the focused button again and again while Enter is held.
    if (!act && !(event.repeat && key === "enter")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    act?.();
    this.#lastKey = key;
  }

  /**
   * Listens to one of the board's events. Returns the function that stops listening.
   * @template {keyof BoardEvents} Name
   * @param {Name} name
   * @param {(detail: BoardEvents[Name]["detail"]) => void} listener
   */
  on(name, listener) {
    const hear = (/** @type {Event} */ event) => listener(/** @type {BoardEvents[Name]} */ (event).detail);
    this.addEventListener(name, hear);
    return () => this.removeEventListener(name, hear);
  }

  // Playing

  /** The actions that can be chosen here and now. */
  get #actions() {
    return this.position && this.#isPlayedHere(this.position.player) ? this.position.actions : [];
  }

  get #rolls() {
    return this.#actions.filter((action) => action.kind === "roll");
  }

  /** Of the rolls that are not sure to block: one die under `low_total`, and else all the dice. */
  get #preselectedRoll() {
    const hopeful = this.#rolls.filter(({ dice }) => this.answerable?.includes(dice) ?? dice === 1);
    const rolls = hopeful.length > 0 ? hopeful : this.#rolls;
    return this.position?.rules.one_die === "low_total" ? rolls[0] : rolls.at(-1);
  }

  get #otherRoll() {
    return this.#rolls.find((roll) => roll !== this.#preselectedRoll);
  }

  get #moves() {
    return this.#actions.filter((action) => action.kind === "shut");
  }

  get #isRefused() {
    const picked = [...this.#picked];
    return this.#moves.length > 0 && !this.#moves.some(({ tiles }) => picked.every((tile) => tiles.includes(tile)));
  }

  get #mainAction() {
    return this.#preselectedRoll ?? this.#moves.find(({ tiles }) => this.#isPicked(tiles));
  }

  get #offersNext() {
    return this.next !== "" && this.#actions.length === 0;
  }

  get #bestAction() {
    return this.hint?.choices[0]?.action;
  }

  get #pickable() {
    const { position } = this;
    return (this.#moves.length > 0 && position?.boxes[position.player]) || [];
  }

  /** @param {readonly number[]} tiles */
  #isPicked(tiles) {
    return tiles.length === this.#picked.size && tiles.every((tile) => this.#picked.has(tile));
  }

  /** @param {number} seat */
  #isPlayedHere(seat) {
    return this.seats?.includes(seat) ?? true;
  }

  /**
   * @param {string} key
   * @param {EventTarget | undefined} target
   * @returns {(() => unknown) | undefined}
   */
  #meaningOf(key, target) {
    if (NUMBER_KEYS.includes(key)) return () => this.#pickNumber(NUMBER_KEYS.indexOf(key) + 1);
    const roll = { r: this.#preselectedRoll, o: this.#rolls.find(({ dice }) => dice === 1), a: this.#rolls.at(-1) };
    if (key === "r" || key === "o" || key === "a") return () => roll[key] && this.#choose(roll[key]);
    if (key === "b") return () => undefined;
    if (key === "h") return () => this.#askHint.click();
    if (key === "u") return () => this.#undo.click();
    // Enter belongs to whatever has the focus.
    if (key === "enter" && target === document.body) return () => this.#mainButton.click();
    return undefined;
  }

  /** @param {BoardAction | undefined} action */
  #press(action) {
    const isTooSoon = performance.now() < Math.max(this.#doubleTapUntil, this.#resultUntil);
    if (isTooSoon || !(action || this.#offersNext)) return;
    this.#doubleTapUntil = performance.now() + DOUBLE_TAP;
    if (action) this.#choose(action);
    else this.#emit("next", null);
  }

  /** @param {BoardAction} action */
  #choose(action) {
    if (performance.now() < this.#resultUntil) return;
    this.#awaitsRoll = action.kind === "roll";
    this.#emit("action", action);
  }

  /**
   * Of two open tiles with that number, picks the one in front, or after the key B the one behind.
   * @param {number} number
   */
  #pickNumber(number) {
    const tiles = this.#pickable.filter((tile) => this.#placeOf(tile).number === number);
    const tile = tiles.find((it) => this.#placeOf(it).isBack === (this.#lastKey === "b")) ?? tiles[0];
    if (tile !== undefined) this.#toggle(tile, true);
  }

  /**
   * @param {number} tile
   * @param {boolean} readiesEnter Whether to move the focus on, so that Enter shuts.
   */
  #toggle(tile, readiesEnter) {
    if (!this.#pickable.includes(tile)) return;
    if (!this.#picked.delete(tile)) this.#picked.add(tile);
    this.#pickChanged();
    if (readiesEnter) this.focus({ preventScroll: true });
  }

  /**
   * Readies a choice of the hint, and leaves the last press to the player.
   * @param {BoardAction} action
   */
  #prepare(action) {
    if (action.kind === "shut" && this.#pickable.length > 0) {
      this.#picked = new Set(action.tiles);
      this.#pickChanged();
    }
    const isOtherRoll = action.kind === "roll" && action.dice === this.#otherRoll?.dice;
    (isOtherRoll ? this.#otherButton : this.#mainButton).focus({ preventScroll: true });
  }

  get #choicesOutOfSight() {
    const view = this.#choices.getBoundingClientRect();
    const places = [...this.#choices.children].map((button) => button.getBoundingClientRect());
    return places.filter(({ top, bottom }) => top < view.top - 1 || bottom > view.bottom + 1);
  }

  /** After the last choices come the first. */
  #showMore() {
    const { top } = this.#choices.getBoundingClientRect();
    const next = this.#choicesOutOfSight.find((place) => place.top > top + 1);
    this.#choices.scrollTop = next ? this.#choices.scrollTop + next.top - top : 0;
  }

  #pickChanged() {
    this.#doubleTapUntil = 0;
    this.#update({});
    this.#emit("pick", { tiles: [...this.#picked].sort((a, b) => a - b), refused: this.#isRefused });
  }

  /**
   * @template {keyof BoardEvents} Name
   * @param {Name} name
   * @param {BoardEvents[Name]["detail"]} detail
   */
  #emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
  }

  // Wording

  /**
   * @param {keyof BoardWords} key
   * @param {Record<string, string | number>} values
   */
  #word(key, values = {}) {
    return (this.words[key] ?? WORDS[key]).replace(/\{(\w+)\}/g, (gap, name) => String(values[name] ?? gap));
  }

  /**
   * @param {number} value
   * @param {Intl.NumberFormatOptions} [options]
   */
  #figure(value, options) {
    return value.toLocaleString(this.lang || "en", options);
  }

  /** @param {number} seat */
  #isYou(seat) {
    const people = this.position?.boxes.filter((_, at) => this.#isPlayedHere(at)).length;
    return !this.names[seat] && people === 1 && this.#isPlayedHere(seat);
  }

  /** @param {number} seat */
  #nameOf(seat) {
    return this.names[seat] || this.#word(this.#isYou(seat) ? "you" : "player", { seat: seat + 1 });
  }

  /** @param {number} tile */
  #placeOf(tile) {
    const { layout = [], numbers = [] } = this.position ?? {};
    const column = layout.findIndex((tiles) => tiles.includes(tile));
    const row = layout[column]?.indexOf(tile) ?? 0;
    return { number: numbers[column]?.[row] ?? tile, isBack: row > 0, inFront: layout[column]?.[row - 1] };
  }

  /** @param {number} tile */
  #tileName(tile) {
    const { number, isBack } = this.#placeOf(tile);
    return isBack ? this.#word("backTile", { number }) : String(number);
  }

  /** @param {BoardAction} action */
  #actionName(action) {
    if (action.kind === "shut") return action.tiles.map((tile) => this.#tileName(tile)).join(" + ");
    return this.#word(action.dice === 1 ? "oneDie" : "dice", { count: action.dice });
  }

  /** @param {BoardPosition} position */
  #resultText({ winners, scores }) {
    const [winner] = winners;
    if (winner === undefined) return this.#word("scored", { name: this.#nameOf(0), score: this.#figure(sum(scores)) });
    if (winners.length === scores.length) return this.#word("draw");
    const names = winners.map((seat) => this.#nameOf(seat)).join(", ");
    if (winners.length > 1) return this.#word("sharedWin", { names });
    return this.#word(this.#isYou(winner) ? "youWin" : "wins", { name: names });
  }

  /**
   * @param {number} seat
   * @param {readonly number[]} faces
   */
  #rollText(seat, faces) {
    const list = new Intl.ListFormat(this.lang || "en").format(faces.map(String));
    const total = goesByTotal(this.position?.rules ?? {}) ? sum(faces) : list;
    return this.#word("rolled", { name: this.#nameOf(seat), total });
  }

  /**
   * A rival's dice stay on the felt after its turn, so the banner names the rival, unless the result needs the room.
   * @param {number} seat
   */
  #blockText(seat) {
    const isPlain = this.#isPlayedHere(seat) || this.position?.phase === "over";
    return this.#word(isPlain ? "blocked" : "rivalBlocked", { name: this.#nameOf(seat) });
  }

  /** @param {BoardPosition} position */
  #matchText({ format, round = 1 }) {
    if (format?.kind !== "rounds") return "";
    const { count, limit, knockout, handicap } = format;
    const parts = [
      count ? this.#word("roundOf", { round, count }) : this.#word("round", { round }),
      limit && this.#word(knockout ? "knockout" : "limit", { limit: this.#figure(limit) }),
      handicap && this.#word("handicap", { totals: handicap.map((total) => this.#figure(total)).join(" / ") }),
    ];
    return parts.filter(Boolean).join(" · ");
  }

  /**
   * @param {BoardPosition} position
   * @param {number} seat
   */
  #totalText({ format, phase, scores, winners, knocked_out }, seat) {
    if (!scores.some(Boolean) && phase !== "over") return "";
    const total = scores[seat] ?? 0;
    const score = this.#figure(total);
    // A position lists only those who dropped out before its round, and so none from the last one.
    const fellLast = phase === "over" && format?.knockout && !winners.includes(seat) && total >= (format.limit ?? 0);
    if (!knocked_out[seat] && !fellLast) return this.#word("score", { score });
    const round = this.history.findLast((step) => step.player === seat)?.round;
    return round ? this.#word("outInRound", { round, score }) : this.#word("out", { score });
  }

  /**
   * A seat that dropped out may have a lower total than the winner.
   * @param {BoardPosition} position
   */
  #reasonForResult({ format, boxes, player }) {
    const wonByShutting = format?.shut_wins && boxes[player]?.length === 0;
    return format?.knockout && !wonByShutting ? this.#word("lastRoundWins") : "";
  }

  /**
   * What has just happened.
   * @param {BoardPosition} position
   * @returns {string[]}
   */
  #news({ faces, player, phase }) {
    if (faces) return [this.#rollText(player, faces)];
    const [before, last] = [this.history.at(-2), this.history.at(-1)];
    if (!last) return [];
    const name = this.#nameOf(last.player);
    if (last.tiles)
      return [this.#word("didShut", { name, tiles: this.#actionName({ kind: "shut", tiles: last.tiles }) })];
    if (!before?.faces) return last.open.length === 0 ? [this.#word("didShutBox", { name })] : [];
    const score = phase === "over" ? [] : [this.#word("scores", { score: this.#figure(last.score ?? 0) })];
    return [this.#rollText(last.player, before.faces), this.#word("blocked"), ...score];
  }

  /**
   * What is to happen next.
   * @param {BoardPosition} position
   */
  #prompt(position) {
    const { phase, player } = position;
    const best = this.#bestAction;
    if (phase === "over") return `${this.#resultText(position)} ${this.#reasonForResult(position)}`.trim();
    if (best) return this.#word("best", { action: this.#actionName(best) });
    if (phase === "shut") return this.#isPlayedHere(player) ? this.#word("pick") : "";
    return this.#word(this.#isYou(player) ? "yourRoll" : "toRoll", { name: this.#nameOf(player) });
  }

  // Drawing

  /**
   * Draws once for all the properties that a host sets together.
   * @param {object} changes
   */
  #update(changes) {
    Object.assign(this.#given, changes);
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    queueMicrotask(() => {
      this.#isDrawDue = false;
      this.#draw();
    });
  }

  /**
   * Whether `part` was last built from another source.
   * @param {string} part
   * @param {unknown} source
   */
  #needsBuilding(part, source) {
    const [before, now] = [this.#built.get(part), JSON.stringify(source)];
    this.#built.set(part, now);
    return before !== now;
  }

  #draw() {
    const { position } = this;
    this.#frame.hidden = !position;
    if (!position) return;
    this.#frame.setAttribute("aria-label", this.#word("board"));
    say(this.#match, this.#matchText(position));
    this.#match.hidden = this.#match.textContent === "";
    this.#drawStatus(position);
    this.#drawTrays(position);
    this.#drawFelt(position);
    this.#drawControls(position);
    this.#drawHint();
  }

  /** @param {BoardPosition} position */
  #drawStatus(position) {
    const most = position.rules.max_tiles;
    const refusal = this.#isRefused && (most ? this.#word("refusedWithMost", { most }) : this.#word("refused"));
    const account = [...this.#news(position), this.#prompt(position), this.note].join(" ").trim();
    // With a hint the line keeps its height, so that no button moves.
    const height = this.hint && !this.message && !refusal && this.#status.getBoundingClientRect().height;
    this.#status.style.height = height ? `${height}px` : "";
    say(this.#status, this.message || refusal || account);
  }

  /** @param {BoardPosition} position */
  #drawTrays(position) {
    const seats = position.boxes.map((_, seat) => seat);
    const wanted = [position.player, this.#nearSeat, ...seats];
    this.#nearSeat = wanted.find((seat) => seat in seats && this.#isPlayedHere(seat)) ?? 0;
    const rivals = seats.filter((seat) => seat !== this.#nearSeat);
    const source = [position.layout, position.numbers, position.rules.points, rivals, this.words, this.lang];
    if (this.#needsBuilding("trays", source)) {
      const across = rivals.length <= 2 ? rivals.length : rivals.length === 3 && position.layout.length <= 10 ? 3 : 2;
      this.#rivals.replaceChildren(...rivals.map(() => make("div", "tray", ...this.#makeTray(position, false))));
      this.#rivals.style.setProperty("--share", `${100 / (across + 1) + 1}%`);
      this.#rivals.style.setProperty("--room", String(100 / across));
      this.#rivals.classList.toggle("several", rivals.length > 1);
      this.#rivals.hidden = rivals.length === 0;
      this.#keepingFocus(this.#near, () => this.#near.replaceChildren(...this.#makeTray(position, true)));
    }
    this.#drawTray(this.#near, position, this.#nearSeat);
    this.#near.setAttribute("aria-label", this.#word("tray", { name: this.#nameOf(this.#nearSeat) }));
    rivals.forEach((seat, place) => this.#drawTray(this.#rivals.children[place], position, seat));
  }

  /**
   * @param {BoardPosition} position
   * @param {boolean} isNear Only the near tray is played on. A screen reader gets each other one as a single picture.
   */
  #makeTray({ layout, rules }, isNear) {
    const makeTile = (/** @type {number} */ tile) => {
      const number = String(this.#placeOf(tile).number);
      const face = make("span", number.length > 1 ? "two-digits" : "", number);
      const points = rules.points?.[tile];
      if (isNear && points) face.append(make("small", "", this.#word("points", { points: this.#figure(points) })));
      const element = make(isNear ? "button" : "div", "tile", face);
      element.dataset.tile = String(tile);
      // `detail` is 0 for a key, which leaves the focus on the tile.
      if (isNear) element.onclick = ({ detail }) => this.#toggle(tile, detail > 0);
      return element;
    };
    const tiles = make("div", "tiles", ...layout.map((column) => make("div", "column", ...column.map(makeTile))));
    const evenRows = (/** @type {number} */ most) => Math.ceil(layout.length / Math.ceil(layout.length / most));
    const isDeep = layout.some((column) => column.length > 1);
    const [wide, narrow] = [evenRows(12), evenRows(isDeep ? 12 : 10)];
    tiles.style.setProperty("--wide", String(wide));
    tiles.style.setProperty("--narrow", String(narrow));
    tiles.classList.toggle("deep", isDeep);
    tiles.classList.toggle("long", wide < layout.length);
    tiles.classList.toggle("wraps", narrow < layout.length);
    if (!isNear) tiles.setAttribute("role", "img");
    return [make("p", "owner"), tiles];
  }

  /**
   * @param {Element | undefined} tray
   * @param {BoardPosition} position
   * @param {number} seat
   */
  #drawTray(tray, position, seat) {
    if (!tray) return;
    const { phase, player, boxes, winners } = position;
    const toMove = seat === player && phase !== "over";
    // A seat that waits still shows how its last turn ended.
    const last = toMove ? undefined : this.history.findLast((step) => step.player === seat);
    const open = last?.open ?? boxes[seat] ?? [];
    const caption = this.captions[seat] ?? this.#totalText(position, seat);
    tray.classList.toggle("marked", boxes.length > 1 && (toMove || winners.includes(seat)));
    tray.querySelector(".owner")?.replaceChildren(make("bdi", "", this.#nameOf(seat)), make("span", "", caption));
    const openNames = open.map((tile) => this.#tileName(tile)).join(", ");
    tray.querySelector("[role=img]")?.setAttribute("aria-label", this.#word("openTiles", { tiles: openNames }));

    const best = toMove ? this.#bestAction : undefined;
    for (const element of /** @type {NodeListOf<HTMLElement>} */ (tray.querySelectorAll(".tile"))) {
      const tile = Number(element.dataset.tile);
      const [isOpen, { inFront }] = [open.includes(tile), this.#placeOf(tile)];
      element.classList.toggle("shut", !isOpen);
      element.classList.toggle("covered", inFront !== undefined && open.includes(inFront));
      element.classList.toggle("hinted", best?.kind === "shut" && best.tiles.includes(tile));
      if (tray !== this.#near) continue;
      const [name, isPickable] = [this.#tileName(tile), this.#pickable.includes(tile)];
      const points = element.querySelector("small")?.textContent;
      const openName = points ? `${name}, ${points}` : name;
      element.setAttribute("aria-label", isOpen ? openName : this.#word("shutTile", { tile: name }));
      element.setAttribute("aria-pressed", String(this.#picked.has(tile)));
      element.tabIndex = isPickable ? 0 : -1;
      enable(element, isPickable);
    }
  }

  /** @param {BoardPosition} position */
  #drawFelt(position) {
    const roll = this.history.findLast((step) => step.kind === "roll");
    const faces = position.faces ?? roll?.faces;
    const isBlocked = !position.faces && Boolean(roll?.blocked);
    const { dice = 2, sides = 6 } = position.rules;
    // Equal faces tumble again if they come from a new roll.
    if (this.#needsBuilding("dice", [dice, sides, faces && [faces, roll ?? position.boxes]])) {
      this.#dice.replaceChildren(...(faces ?? Array(dice).fill(1)).map((face) => makeDie(face, sides)));
    }
    this.#dice.classList.toggle("resting", !position.faces && !isBlocked);
    this.#dice.setAttribute(
      "aria-label",
      this.#word(faces ? "showing" : "notRolled", { faces: faces?.join(", ") ?? "" }),
    );
    const hasShutBox = this.history.at(-1)?.open.length === 0;
    const ending = roll && isBlocked ? this.#blockText(roll.player) : hasShutBox ? this.#word("boxShut") : "";
    const total = position.faces && !position.rules.answers ? String(sum(position.faces)) : "";
    say(this.#banner, position.faces ? total : ending);
    say(this.#result, position.phase === "over" ? this.#resultText(position) : "");
  }

  /** @param {BoardPosition} position */
  #drawControls(position) {
    const other = this.#otherRoll;
    if (other) this.#drawChoiceOfDice(other);
    else {
      say(this.#mainButton, this.#offersNext ? this.next : this.#mainLabel(position));
      this.#mainButton.className = "go";
      this.#keepingFocus(this.#otherButton, () => (this.#otherButton.hidden = true));
      this.#otherButton.className = "other-roll";
    }
    enable(this.#mainButton, this.#offersNext || this.#mainAction !== undefined);
    this.#main.classList.toggle("split", other !== undefined);

    for (const [button, word, works] of /** @type {const} */ ([
      [this.#undo, "undo", this.canUndo],
      [this.#askHint, "hint", this.canHint],
    ])) {
      button.hidden = works === null;
      say(button, this.#word(word));
      enable(button, works === true);
    }
  }

  /**
   * The main button, which has the focus, takes the preselected roll. One die is on the left either way.
   * @param {BoardAction & { kind: "roll" }} other
   */
  #drawChoiceOfDice(other) {
    const best = this.#bestAction;
    for (const roll of this.#rolls) {
      const button = roll === other ? this.#otherButton : this.#mainButton;
      say(button, this.#actionName(roll));
      button.classList.toggle("one-die", roll.dice === 1);
      button.classList.toggle("hinted", best?.kind === "roll" && best.dice === roll.dice);
    }
    this.#otherButton.hidden = false;
    const [isLeft, belongsLeft] = [this.#main.firstChild === this.#otherButton, other.dice === 1];
    if (isLeft === belongsLeft) return;
    this.#keepingFocus(this.#otherButton, () => this.#main[belongsLeft ? "prepend" : "append"](this.#otherButton));
  }

  /**
   * Counts the picked tiles up to the roll, where they have to add up to it.
   * @param {BoardPosition} position
   */
  #mainLabel({ faces, rules }) {
    if (!faces || this.#actions.length === 0) return this.#word("roll");
    if (!goesByTotal(rules)) return this.#word("shut");
    const [picked, total] = [sum([...this.#picked].map((tile) => this.#placeOf(tile).number)), sum(faces)];
    return this.#mainAction || picked === total ? this.#word("shut") : this.#word("tally", { sum: picked, total });
  }

  #drawHint() {
    const choices = this.hint?.choices ?? [];
    if (this.#needsBuilding("hint", [this.hint, this.words, this.lang])) this.#buildHint();
    const picked = choices.findIndex(({ action }) => action.kind === "shut" && this.#isPicked(action.tiles));
    [...this.#choices.children].forEach((button, at) => button.setAttribute("aria-current", String(at === picked)));
    say(this.#why, (choices[picked] ?? choices[0])?.sentence ?? "");
    this.#drawMore();
  }

  #drawMore() {
    this.#more.hidden = this.#choicesOutOfSight.length === 0;
    // The button takes room from the choices, so they are counted again.
    say(this.#more, this.#word("more", { count: this.#choicesOutOfSight.length }));
  }

  #buildHint() {
    const { choices = [], unit } = this.hint ?? {};
    /** @type {Intl.NumberFormatOptions} */
    const style = unit === "share" ? { style: "percent", minimumFractionDigits: 1 } : { maximumFractionDigits: 2 };
    const buttons = choices.map(({ action, value, best }) => {
      const figure = unit ? this.#figure(value, style) : "";
      const worth = make("span", "", best ? this.#word("bestValue", { value: figure }) : figure);
      const button = make("button", best ? "best" : "", make("b", "", this.#actionName(action)), " ", worth);
      button.onclick = () => this.#prepare(action);
      return button;
    });
    this.#keepingFocus(this.#advice, () => this.#choices.replaceChildren(...buttons));
    this.#advice.hidden = choices.length === 0;
    this.#more.hidden = true;
    this.#felt.classList.toggle("advised", choices.length > 0);
    this.#advice.setAttribute("aria-label", this.#word("hint"));
    say(this.#unit, unit ? this.#word(`${unit}Unit`) : "");
  }

  /**
   * Hands the focus to the main button if `remove` takes away the focused element.
   * @param {HTMLElement} part
   * @param {() => unknown} remove
   */
  #keepingFocus(part, remove) {
    if (part.contains(this.shadowRoot?.activeElement ?? null)) this.focus({ preventScroll: true });
    remove();
  }
}

// A notebook loads this module once for each board.
if (globalThis.customElements && !customElements.get("shutthebox-board")) {
  customElements.define("shutthebox-board", ShutTheBoxBoard);
}
