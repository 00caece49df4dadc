// The page in real Chromium, against the real server and engine.
import assert from "node:assert/strict";
import { execSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const SERVER = fileURLToPath(new URL("server.mjs", import.meta.url));
let server, address, browser;

before(async () => {
  server = spawn(process.execPath, [SERVER, "0"], { stdio: ["ignore", "pipe", "inherit"] });
  address = String(await once(server.stdout, "data")).match(/http\S+/)[0];
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
});

after(async () => {
  await browser?.close();
  server.kill();
});

async function open(level) {
  const page = await browser.newPage();
  page.on("pageerror", (error) => assert.fail(error));
  const settled = async (action) => {
    await action;
    await page.waitForSelector("#board[aria-busy=false]");
  };
  await settled(page.goto(address));
  await settled(page.click(`[data-level=${level}]`));
  return {
    page,
    settled,
    key: (key) => settled(page.keyboard.press(key)),
    click: (index, button) => settled(page.locator("#board button").nth(index).click({ button })),
    symbols: () => page.$$eval("#board button", (cells) => cells.map((cell) => cell.dataset.symbol).join("")),
    message: () => page.textContent("#message"),
  };
}

function post(body, type = "application/json") {
  return fetch(`${address}play`, { method: "POST", headers: { "content-type": type }, body: JSON.stringify(body) });
}

test("the daily puzzle is the same for all, and hints alone win it by keyboard", async () => {
  const [{ page, key, symbols, message }, other] = [await open("daily"), await open("daily")];
  assert.equal(await symbols(), await other.symbols());
  while (!(await message()).startsWith("You win")) {
    await key("h");
    assert.match(await message(), /^The blue cell is safe: a mine there would not fit the (outlined \d|number)/);
    await key("Space");
  }
  assert.equal(await page.getAttribute("#board", "data-status"), "won");
});

test("the mouse opens, flags and chords; undo takes back; a reload loses nothing", async () => {
  const { page, settled, click, symbols, message } = await open("expert");
  await click(8 * 30 + 15);
  const opened = await symbols();
  assert.equal(opened[8 * 30 + 15], "0");

  // A number with enough wrong flags around it, or enough right ones, chords either way.
  const hiddenAround = (index) =>
    [-31, -30, -29, -1, 1, 29, 30, 31]
      .map((step) => index + step)
      .filter((next) => opened[next] === "." && Math.abs((next % 30) - (index % 30)) <= 1);
  const number = [...opened].findIndex((symbol, index) => hiddenAround(index).length > Number(symbol));
  for (const next of hiddenAround(number).slice(0, Number(opened[number]))) await click(next, "right");
  const flagged = await symbols();
  assert.equal(flagged.replaceAll("F", "."), opened);
  assert.notEqual(flagged, opened);
  await click(number);
  const chorded = await symbols();
  assert.ok(hiddenAround(number).every((next) => chorded[next] !== "."));

  await settled(page.reload());
  assert.equal(await symbols(), chorded);
  await settled(page.click("#undo"));
  assert.deepEqual([await symbols(), await message()], [flagged, ""]);
});

test("arrows move, F flags and unflags, and O shows the odds", async () => {
  const { page, key, symbols } = await open("beginner");
  for (const name of ["ArrowLeft", "ArrowRight", "ArrowRight", "ArrowDown", "f"]) await key(name);
  assert.equal((await symbols()).indexOf("F"), 11);
  await key("f");
  await key("o");
  assert.deepEqual(await page.locator(".odds").allTextContents(), Array(81).fill("12"));
  await key("o");
  assert.equal(await page.locator(".odds").count(), 0);
});

test("the server forwards no text and discloses nothing hidden", async () => {
  const table = await (await post({ action: "new", level: "expert", game: "x\npeek" })).json();
  assert.doesNotMatch(JSON.stringify(table), /seed|layout|peek/);
  const requests = [
    { action: "peek" },
    { action: "reveal", x: "0 0\npeek", y: 0 },
    { action: "new", level: "expert 42" },
    { action: "show", padding: "x".repeat(2000) },
  ];
  for (const request of requests) assert.equal((await post({ game: table.game, ...request })).status, 400);
  assert.equal((await post({ action: "show" }, "text/plain")).status, 400);
  assert.equal((await fetch(`${address}server.mjs`)).status, 404);
  const [response] = await once(get(address, { headers: { host: "other.example" } }), "response");
  assert.equal(response.resume().statusCode, 403);
});

test("a missing engine is named", () => {
  const run = spawnSync(process.execPath, [SERVER, "0"], { env: { MINEWIRE: "no-such-program" }, encoding: "utf8" });
  assert.equal(run.status, 1);
  assert.match(run.stderr, /cannot start 'no-such-program'/);
});
