/** The module itself, once an entry point has started it. */

import * as glue from "../generated/glue.js";

let started = false;

export function start(module: WebAssembly.Module | BufferSource): void {
  glue.initSync({ module });
  started = true;
}

export function engine(): typeof glue {
  if (!started) throw new Error('call init from "shutthebox/core" with the .wasm first, or import "shutthebox"');
  return glue;
}
