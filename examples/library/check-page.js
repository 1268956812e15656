// Serves this folder on loopback, opens the page in Chromium and prints what it shows.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

const server = createServer(async (request, response) => {
  // Parsing takes out every `..`.
  const { pathname } = new URL(request.url, "http://localhost");
  const type = TYPES[extname(pathname)];
  const contents = type && (await readFile(new URL(`.${pathname}`, import.meta.url)).catch(() => undefined));
  response.writeHead(contents ? 200 : 404, { "content-type": type ?? "text/plain" }).end(contents);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

const browser = await chromium.launch({ executablePath: process.argv[2], args: ["--disable-gpu", "--disable-quic"] });
try {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  console.log(await page.locator("#output", { hasNotText: "Loading" }).textContent());
} finally {
  await browser.close();
  server.close();
}
