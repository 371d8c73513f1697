// Finds an order for a module's functions in which like ones are close, since gzip looks back only 32 kB for repeats.

const [CUSTOM_SECTION, CODE_SECTION, FUNCTION_NAMES] = [0, 10, 1];
const HEADER_BYTES = 8;
/** Functions are compared by their runs of this many bytes. */
const RUN_BYTES = 6;
const WINDOW_BYTES = 24_000;
/** Keeps a tiny function from seeming alike for a run or two. */
const FEWEST_RUNS = 20;

function bodiesOf(module) {
  let at = HEADER_BYTES;
  const number = () => {
    const byte = module[at++];
    return byte < 128 ? byte : byte - 128 + 128 * number();
  };
  const sized = () => {
    const length = number();
    return module.subarray(at, (at += length));
  };
  while (module[at++] !== CODE_SECTION) sized();
  number();
  return Array.from({ length: number() }, sized);
}

/** The places of the bodies. Each next one is that which has most in common with the window before it. */
function orderOf(bodies) {
  const runs = new Map();
  const runsOf = bodies.map((body, place) => {
    const own = new Set();
    for (let at = 0; at + RUN_BYTES <= body.length; at++) own.add(body.readUIntLE(at, RUN_BYTES));
    return [...own].map((bytes) => {
      if (!runs.has(bytes)) runs.set(bytes, { owners: [], inWindow: 0 });
      runs.get(bytes).owners.push(place);
      return runs.get(bytes);
    });
  });
  const inCommon = bodies.map(() => 0);
  const [left, order] = [new Set(bodies.keys()), []];
  let [oldest, windowBytes] = [0, 0];
  const count = (place, change) => {
    windowBytes += change * bodies[place].length;
    for (const run of runsOf[place]) {
      const presence = Math.sign(run.inWindow + change) - Math.sign(run.inWindow);
      run.inWindow += change;
      // A rare run counts for more: a common one is in any window.
      if (presence !== 0) for (const owner of run.owners) inCommon[owner] += presence / Math.sqrt(run.owners.length);
    }
  };
  const likeness = (place) => inCommon[place] / (runsOf[place].length + FEWEST_RUNS);
  while (left.size > 0) {
    const next = [...left].reduce((best, place) => (likeness(place) > likeness(best) ? place : best));
    left.delete(next);
    order.push(next);
    count(next, 1);
    while (windowBytes > WINDOW_BYTES && oldest < order.length - 1) count(order[oldest++], -1);
  }
  return order;
}

const encoded = (number) => (number < 128 ? [number] : [128 + (number % 128), ...encoded(number >> 7)]);
const withLength = (bytes) => [...encoded(bytes.length), ...bytes];
const text = (name) => withLength(Buffer.from(name));

/** A module without names, with each function named by its rank, for wasm-opt's `--reorder-functions-by-name`. */
export function withRanksAsNames(module) {
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(module)).filter((it) => it.kind === "function");
  const order = orderOf(bodiesOf(module));
  const rankOf = (place) => `f${String(order.indexOf(place)).padStart(6, "0")}`;
  const names = order.flatMap((_, place) => [...encoded(imported.length + place), ...text(rankOf(place))]);
  const section = [...text("name"), FUNCTION_NAMES, ...withLength([...encoded(order.length), ...names])];
  return Buffer.concat([module, Buffer.from([CUSTOM_SECTION, ...withLength(section)])]);
}
