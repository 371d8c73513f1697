// The widget in real JupyterLab. `make test-notebook` runs this, and leaves a screenshot in target/.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { Format, Game, play } from "shutthebox";

import { launch } from "../browser.js";
import { ROOT } from "../support.js";

const CELLS = [
  `import shutthebox as stb

game = stb.Game("classic", stb.Format.rounds(2), seed=3)
stb.widget(game, against="perfect")`,
  `print(game.is_over, game.scores, game.winners)
print(stb.review(game).players[0])`,
  `other = stb.Game(seed=7)
display(stb.widget(other), stb.widget(other))`,
  "other.shut([3, 5])",
];

/** Serves a folder with one notebook, and gives its address. All that Jupyter stores goes into that folder. */
async function startLab(t) {
  const [folder, token] = [mkdtempSync(join(tmpdir(), "shutthebox-lab-")), randomUUID()];
  const cell = (source) => ({ cell_type: "code", source, metadata: {}, outputs: [], execution_count: null });
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3" } };
  const notebook = { cells: CELLS.map(cell), metadata, nbformat: 4, nbformat_minor: 4 };
  writeFileSync(join(folder, "play.ipynb"), JSON.stringify(notebook));
  const homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"].map((name) => [
    name,
    join(folder, `.${name}`),
  ]);
  const options = [
    ...["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"],
    // These three would go to the internet.
    "--LabApp.news_url=",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
  ];
  const env = { ...process.env, ...Object.fromEntries(homes), JUPYTER_TOKEN: token };
  const lab = spawn(join(ROOT, ".venv/bin/jupyter-lab"), options, { cwd: folder, env });
  t.after(async () => {
    if (lab.kill()) await once(lab, "exit");
    rmSync(folder, { recursive: true });
  });
  for await (const line of createInterface(lab.stderr)) {
    const [address] = /http:\/\/127\.0\.0\.1:[1-9]\d*/.exec(line) ?? [];
    if (address) return lab.stderr.resume() && `${address}/doc/tree/play.ipynb?token=${token}`;
  }
  throw new Error("JupyterLab did not start");
}

test(
  "in JupyterLab, boards are played by clicks, follow cells, and outlive no kernel",
  { timeout: 240_000 },
  async (t) => {
    const browser = await launch();
    t.after(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 960, height: 940 } });
    await page.goto(await startLab(t));
    await page.waitForFunction(() => globalThis.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel);
    await page.evaluate(() => globalThis.jupyterapp.shell.collapseLeft());
    const run = async (cell) => {
      await page.locator(".jp-Cell .cm-content").nth(cell).click();
      await page.keyboard.press("Control+Enter");
    };
    await run(0);

    const board = page.locator("shutthebox-board");
    const element = await board.elementHandle({ timeout: 60_000 });
    const stepsAre = (count) => page.waitForFunction(([it, n]) => it.history.length === n, [element, count]);
    const press = async (name) => {
      // Two presses in a moment would be one double tap.
      await page.waitForTimeout(500);
      await board.getByRole("button", { name, exact: true }).click();
    };

    await press("Roll");
    await press("Hint");
    await board.locator(".choices .best").first().click();
    await press("Shut");
    await stepsAre(2);
    await press("Undo");
    await stepsAre(1);
    await page.keyboard.press("1");
    assert.equal(await board.locator("[aria-pressed=true]").innerText(), "1", "the board gets the key, not JupyterLab");
    await page.keyboard.press("1");

    const expected = play(new Game("classic", Format.rounds(2), { seed: 3 }), ["greedy", "perfect"]);
    for (const [at, step] of expected.history.entries()) {
      if (at === 0 || step.player !== 0 || step.kind === "turn_end") continue;
      await stepsAre(at);
      for (const tile of step.tiles ?? []) await board.getByRole("button", { name: String(tile), exact: true }).click();
      await press(step.kind === "shut" ? "Shut" : step.faces.length === 1 ? "One die" : "Roll");
    }
    await stepsAre(expected.history.length);

    await run(1);
    const output = await page.locator(".jp-Cell").nth(1).getByText("PlayerReview(").innerText();
    assert.equal(output.split("\n")[0], `True (${expected.scores.join(", ")}) (${expected.winners},)`);
    const clip = { x: 0, y: 0, width: 960, height: 776 };
    await page.screenshot({ path: join(ROOT, "target/notebook.png"), animations: "disabled", clip });

    await run(2);
    const [second, third] = [board.nth(1), board.nth(2)];
    await second.getByRole("button", { name: "Roll" }).click();
    await third.getByText("You rolled 8.").waitFor();
    await run(3);
    for (const it of [second, third]) await it.getByText("You shut 3 + 5.").waitFor();

    await page.evaluate(() => globalThis.jupyterapp.shell.currentWidget.sessionContext.restartKernel());
    await third.getByText("The kernel does not answer.").waitFor();
    assert.ok(await third.getByRole("button", { name: "Roll" }).isDisabled());
  },
);
