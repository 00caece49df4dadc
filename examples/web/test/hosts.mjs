// The two ways to run the page, and real Chromium to open it in.
import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, afterEach, describe } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const SERVER = fileURLToPath(new URL("../server.mjs", import.meta.url));
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

export async function startServer(port = "0") {
  const child = spawn(process.execPath, [SERVER, port], { stdio: ["ignore", "pipe", "inherit"] });
  const [address] = String(await once(child.stdout, "data")).match(/http\S+/);
  return { address, stop: () => child.kill() && once(child, "exit") };
}

/** A host that knows nothing of WebAssembly, with the page in a folder. */
export async function startStaticHost() {
  const server = createServer(async ({ url }, response) => {
    const path = url.split("?")[0].replace(/\/$/, "/index.html");
    const content = await readFile(new URL(`../../../target${path}`, import.meta.url)).catch(() => undefined);
    response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { address: `http://127.0.0.1:${server.address().port}/web/`, stop: () => server.close() };
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-quic", "--disable-gpu"] });
}

/** Runs the same tests on each named host. Each gets the browser, and a function that opens the page with a link. */
export async function onHosts(names, scenarios) {
  const browser = await launch();
  const hosts = { server: await startServer(), static: await startStaticHost() };
  after(() => browser.close().then(() => Object.values(hosts).forEach((host) => host.stop())));
  for (const name of names) {
    const { address } = hosts[name];
    const open = async (link = "", context) => openTab(context ?? (await browser.newContext()), address + link);
    describe(name, () => {
      afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
      scenarios(open, browser);
    });
  }
}

export async function openTab(context, address) {
  const page = await context.newPage();
  page.on("pageerror", (error) => assert.fail(error));
  const settled = async (action) => {
    await action;
    await page.waitForSelector("#board[aria-busy=false]", { state: "attached" });
  };
  await settled(page.goto(address));
  const cell = (index) => page.locator("#board button").nth(index);
  return {
    page,
    settled,
    cell,
    key: (key) => settled(page.keyboard.press(key)),
    push: (selector) => settled(page.click(selector)),
    click: (index, button) => settled(cell(index).click({ button })),
    symbols: () => page.$$eval("#board button", (cells) => cells.map((cell) => cell.dataset.symbol).join("")),
    reload: () => settled(page.reload()),
    /** The page has opened a link once it has taken it out of the address. */
    follow: (link) =>
      settled(
        page.evaluate((link) => (location.hash = link), link).then(() => page.waitForFunction(() => !location.hash)),
      ),
    drop: (text) =>
      settled(
        page.evaluate((text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "<b>.txt"));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }, text),
      ),
    async recent(text) {
      await settled(page.click("#games"));
      await settled(page.locator("#recent button", { hasText: text }).first().click());
    },
    message: () => page.textContent("#message"),
  };
}
