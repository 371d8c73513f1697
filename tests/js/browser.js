import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`these tests need ${names.join(" or ")} on PATH; see \`make chromium\``);
  return found;
}

/** Starts the Chromium on PATH, or the Firefox if SHUTTHEBOX_BROWSER says so, headless. It makes no request of its own. */
export function launch() {
  // Playwright is held at 1.64: later ones send a command that Firefox 153 does not know.
  if (process.env.SHUTTHEBOX_BROWSER === "firefox") {
    const firefoxUserPrefs = { "network.dns.disabled": true, "network.proxy.type": 0, "ui.prefersReducedMotion": 1 };
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: onPath("firefox", "firefox-esr"),
      firefoxUserPrefs,
    });
  }
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  ];
  return chromium.launch({ executablePath: onPath("chromium", "chromium-browser"), args });
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    [],
  );
}
