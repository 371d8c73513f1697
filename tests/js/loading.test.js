// What `init` takes. Each call of `core` gives a copy of the library that has not been started.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT } from "./support.js";

const bytes = readFileSync(join(ROOT, "bindings/wasm/dist/shutthebox.wasm"));
const response = (type = "application/wasm", status = 200) =>
  new Response(bytes, { status, headers: { "content-type": type } });

let copies = 0;
const core = () => import(`../../bindings/wasm/dist/esm/core.js?${copies++}`);

test("init takes a response, and a promise of a response, of bytes or of a module", async () => {
  for (const wasm of [response(), Promise.resolve(response()), Promise.resolve(bytes), WebAssembly.compile(bytes)]) {
    const { init, Rules } = await core();
    const started = init(wasm);
    assert.throws(() => new Rules(), /call init/);
    await started;
    assert.equal(new Rules().worstScore, 45);
  }
});

test("init takes bytes or a module at once", async () => {
  for (const wasm of [bytes, new Uint8Array(bytes).buffer, new WebAssembly.Module(bytes)]) {
    const { init, Rules } = await core();
    assert.deepEqual([init(wasm), new Rules().worstScore], [undefined, 45]);
  }
});

test("a load that fails names its cause, and can be tried again", async () => {
  const { init, Rules } = await core();
  await assert.rejects(init(response("application/wasm", 404)), /404/);
  await assert.rejects(init(response("text/html")), /MIME type/);
  await assert.rejects(init(Promise.reject(new Error("offline"))), /offline/);
  assert.throws(() => init(new URL("file:///shutthebox.wasm")), /what fetch\(url\) gives/);
  await init(response());
  assert.equal(new Rules().worstScore, 45);
});

test("a load that ends late leaves the running library as it is", async () => {
  const { init, Solver } = await core();
  const late = init(response());
  init(bytes);
  const solver = new Solver("odds");
  const value = solver.value();
  await late;
  assert.equal(solver.value(), value);
});
