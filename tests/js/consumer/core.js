import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import * as stb from "shutthebox/core";

import { answers } from "./answers.js";
import figures from "./figures.js";

const require = createRequire(import.meta.url);
const bytes = readFileSync(require.resolve("shutthebox/shutthebox.wasm"));
assert.throws(() => new stb.Game(), /call init/);
assert.throws(() => stb.init(new Uint8Array(8)), WebAssembly.CompileError);

const required = require("shutthebox/core");
required.init(bytes);
assert.equal(new required.Rules().worstScore, 45);

// From here on, this is a host that forbids compiling bytes.
const compiled = new WebAssembly.Module(bytes);
WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: () => assert.fail("it compiled bytes") });
stb.init(compiled);
console.log(answers(stb, figures));
