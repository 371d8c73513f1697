// A server on this machine and a browser, for the tests of one suite.

import { once } from "node:events";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, before } from "node:test";

import { launch } from "./browser.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

/**
 * Runs both for the suite that calls this, and gives the function that opens a page. `find` takes a path, and gives the
 * `body` to send, if there is one, and any further `headers`.
 */
export function servePages(find) {
  let server, browser;

  before(async () => {
    server = createServer(async ({ url }, response) => {
      const { body, headers } = await find(url);
      response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(url)] ?? "text/plain", ...headers });
      response.end(body);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    browser = await launch();
  });

  after(async () => {
    await browser?.close();
    server?.close();
  });

  /** Gives the page, which closes with the test, a growing list of its complaints, and a promise of its first error. */
  return async function open(t, path) {
    const [page, complaints] = [await browser.newPage(), []];
    t.after(() => page.close());
    const failed = new Promise((resolve) => page.on("pageerror", resolve));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (it) => ["error", "warning"].includes(it.type()) && complaints.push(it.text()));
    await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
    return { page, complaints, failed };
  };
}
