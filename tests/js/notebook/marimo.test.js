// The widget in real marimo. `make test-notebook` runs this.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { launch } from "../browser.js";
import { ROOT } from "../support.js";

const NOTEBOOK = `import marimo

app = marimo.App()

@app.cell
def _():
    import marimo as mo
    import shutthebox as stb

    game = stb.Game(seed=7)
    board = mo.ui.anywidget(stb.widget(game))
    button = mo.ui.run_button(label="Answer in a cell")
    mo.vstack([board, button])
    return board, button, game, mo

@app.cell
def _(board, mo):
    mo.md(f"Events so far: {len(board.game.history)}")

@app.cell
def _(button, game):
    if button.value:
        game.shut([3, 5])
`;

/** marimo does not say which port it was given for 0. */
async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Serves the notebook. All that marimo stores goes into its folder. */
async function startMarimo(t) {
  const [folder, port] = [mkdtempSync(join(tmpdir(), "shutthebox-marimo-")), await freePort()];
  writeFileSync(join(folder, "play.py"), NOTEBOOK);
  const homes = ["XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"].map((name) => [name, folder]);
  const env = {
    ...process.env,
    ...Object.fromEntries(homes),
    MARIMO_SERVER_SKIP_UPDATE_CHECK: "1",
    PYTHONUNBUFFERED: "1",
  };
  const options = ["run", "play.py", "--headless", "--no-token", "--host=127.0.0.1", `--port=${port}`];
  const stdio = ["ignore", "pipe", "inherit"];
  const marimo = spawn(join(ROOT, ".venv/bin/marimo"), options, { cwd: folder, env, stdio });
  t.after(async () => {
    if (marimo.kill("SIGKILL")) await once(marimo, "exit");
    rmSync(folder, { recursive: true });
  });
  for await (const line of createInterface(marimo.stdout)) {
    if (line.includes(`:${port}`)) return marimo.stdout.resume() && { marimo, address: `http://127.0.0.1:${port}/` };
  }
  throw new Error("marimo did not start");
}

test("in marimo, a move runs the dependent cells, and a cell's move shows", { timeout: 120_000 }, async (t) => {
  const [{ marimo, address }, browser] = [await startMarimo(t), await launch()];
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(address);
  await page.getByText("Events so far: 0").waitFor({ timeout: 60_000 });
  const board = page.locator("shutthebox-board");
  await board.getByRole("button", { name: "Roll" }).click();
  await page.getByText("Events so far: 1").waitFor();
  await page.getByRole("button", { name: "Answer in a cell" }).click();
  await board.getByText("You shut 3 + 5.").waitFor();

  marimo.kill("SIGSTOP");
  await board.getByText("The kernel does not answer.").waitFor();
  assert.ok(await board.getByRole("button", { name: "Roll" }).isDisabled());
  marimo.kill("SIGCONT");
  await board.getByText("You shut 3 + 5.").waitFor();
});
