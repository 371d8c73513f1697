// The recipes of the released manual. `make compat` runs this in a tree that has that manual in place of today's.

import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { Game, Solver } from "shutthebox";
import { compile } from "svelte/compiler";
import { compileScript, parse } from "vue/compiler-sfc";

import { assertStreams, bundle, recipes, runJest, serveScripts } from "./recipe-hosts.js";

describe("in a page", () => {
  const open = serveScripts();

  /** Plays the best action of each position, and finds the page at each with the box and the buttons that it should have. */
  async function playsThrough(t, script, { ranked = false } = {}) {
    const { page, complaints } = await open(t, script);
    const [game, solver] = [new Game("classic", "solo", { seed: 7 }), new Solver()];
    for (;;) {
      const choices = solver.hint(game);
      const actions = ranked ? choices.map(({ action }) => action) : game.actions();
      const expected = [`Open: ${game.open.join(" ")}`, ...actions].join("|");
      const shown = page.locator("p, button");
      for (let tries = 0; tries < 500 && complaints.length === 0; tries++) {
        if ((await shown.allTextContents()).join("|") === expected) break;
        await page.waitForTimeout(20);
      }
      assert.deepEqual([complaints, (await shown.allTextContents()).join("|")], [[], expected]);
      if (game.isOver) return { page, game };
      const best = page.locator(ranked ? "button.best" : `button:text-is("${choices[0].action}")`).first();
      await best.dispatchEvent("click");
      game.apply(choices[0].action);
    }
  }

  test("React plays with a solver in StrictMode", async (t) => {
    const [recipe] = recipes("jsx");
    assert.match(recipe, /render\(<StrictMode>/);
    await playsThrough(t, await bundle(recipe), { ranked: true });
  });

  test("a zustand store selects the position, the history and the sheet", async (t) => {
    const { page, game } = await playsThrough(t, await bundle(recipes("jsx")[1]));
    assert.equal(await page.textContent("output"), `${game.history.length} events, scores ${game.scores[0]}`);
  });

  test("Vue plays", async (t) => {
    const { content } = compileScript(parse(recipes("vue")[0]).descriptor, { id: "box", inlineTemplate: true });
    const app = 'import { createApp } from "vue"; import Box from "component"; createApp(Box).mount("main");';
    await playsThrough(t, await bundle(app, content));
  });

  test("Svelte plays", async (t) => {
    const { js, warnings } = compile(recipes("svelte")[0], { dev: true, filename: "Box.svelte" });
    assert.deepEqual(warnings, []);
    const app = 'import { mount } from "svelte"; import Box from "component"; mount(Box, { target: document.body });';
    await playsThrough(t, await bundle(app, js.code));
  });

  test("shutthebox/core loads by streaming", (t) => assertStreams(t, open));
});

test("Jest requires the package, with jsdom and without", (t) => {
  const [recipe] = recipes("cjs");
  assert.match(recipe, /@jest-environment jsdom/);
  assert.deepEqual(runJest(t, { "jsdom.test.js": recipe, "node.test.js": recipe.replace("jsdom", "node") }), [2, 2]);
});
