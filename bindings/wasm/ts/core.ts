/** The entry point for hosts that forbid compiling bytes, or that fetch the .wasm themselves: call `init` first. */

import { start } from "./engine.js";

export * from "./api.js";

/** Starts the library with "shutthebox/shutthebox.wasm": a compiled `WebAssembly.Module`, or its bytes. */
export function init(wasm: object): void {
  start(wasm);
}
