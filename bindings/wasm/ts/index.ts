/** The usual entry point. It carries the module inside it, so that it needs no init call, plug-in or second file. */

import bytes from "../generated/shutthebox.wasm";
import { start } from "./engine.js";

start(bytes);

export * from "./api.js";
