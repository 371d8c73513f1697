/** The entry point for hosts that forbid compiling bytes, or that fetch the .wasm themselves: call `init` first. */

import { kindOf, wrongType } from "./check.js";
import { start } from "./engine.js";

export * from "./api.js";

/** A `Response`, for programs that have no types of the DOM. */
interface Fetched {
  readonly ok: boolean;
  arrayBuffer(): PromiseLike<unknown>;
}

function startAtOnce(wasm: unknown): void {
  if (!ArrayBuffer.isView(wasm) && !["ArrayBuffer", "SharedArrayBuffer", "WebAssembly.Module"].includes(kindOf(wasm)))
    throw wrongType("the .wasm", "a WebAssembly.Module, its bytes or what fetch(url) gives", wasm);
  start(wasm as BufferSource);
}

async function startOnArrival(coming: unknown): Promise<void> {
  const wasm = await coming;
  startAtOnce(kindOf(wasm) === "Response" ? await WebAssembly.compileStreaming(wasm as Response) : wasm);
}

/**
 * Starts the library with "shutthebox/shutthebox.wasm" as it arrives: `await init(fetch(url))`. It must be served as
 * application/wasm. A promise of a module or of its bytes does too.
 */
export function init(wasm: Fetched | PromiseLike<object>): Promise<void>;
/** Starts the library at once with "shutthebox/shutthebox.wasm": a compiled `WebAssembly.Module`, or its bytes. */
export function init(wasm: object): void;
export function init(wasm: object): Promise<void> | undefined {
  if ("then" in Object(wasm) || kindOf(wasm) === "Response") return startOnArrival(wasm);
  startAtOnce(wasm);
  return undefined;
}
