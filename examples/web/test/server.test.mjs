// The server's routes.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { after, test } from "node:test";
import { SERVER, launch, openTab, startServer } from "./hosts.mjs";

const { address, stop } = await startServer();
after(stop);

function post(body, type = "application/json", route = "play") {
  return fetch(address + route, { method: "POST", headers: { "content-type": type }, body: JSON.stringify(body) });
}

const open = async (board) => (await post({ board, moves: [] }, undefined, "open")).json();

test("the server forwards no text", async () => {
  const table = await open({ layout: ".M" });
  assert.deepEqual(await (await post({ action: "show", game: "x\npeek" })).json(), {});
  const requests = [
    { action: "peek" },
    { action: "reveal", x: "0 0\npeek", y: 0 },
    { action: "new" },
    { action: "show", padding: "x".repeat(2000) },
  ];
  for (const request of requests) assert.equal((await post({ game: table.game, ...request })).status, 400);
  assert.equal((await post({ action: "show" }, "text/plain")).status, 400);
  for (const path of ["server.mjs", "package.json", "..%2fbot.js", "none.js"])
    assert.equal((await fetch(address + path)).status, 404);
  for (const saved of [
    { board: { layout: ".M\npeek" }, moves: [] },
    { board: { layout: ".M" }, moves: [["peek", 0, 0]] },
  ]) {
    assert.equal((await post(saved, undefined, "open")).status, 400);
  }
  const [response] = await once(get(address, { headers: { host: "other.example" } }), "response");
  assert.equal(response.resume().statusCode, 403);
});

test("a missing engine is named", () => {
  const run = spawnSync(process.execPath, [SERVER, "0"], { env: { MINEWIRE: "no-such-program" }, encoding: "utf8" });
  assert.equal(run.status, 1);
  assert.match(run.stderr, /cannot start 'no-such-program'/);
});

test("odds come with a move if they are asked for", async () => {
  const { game } = await open({ layout: "M.." });
  const { odds } = await (await post({ game, action: "reveal", x: 1, y: 0, odds: true })).json();
  assert.deepEqual(odds, [[0.5, null, 0.5]]);
});

test("a slow move shows that work is going on, and clicks made meanwhile are dropped", async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const { page, cell, settled, symbols } = await openTab(browser, `${address}#layout=.M./.../M..`);
  const working = page.locator("#working");
  await page.route("**/play", (route) =>
    working
      .waitFor()
      .then(() => page.waitForTimeout(500))
      .then(() => route.continue()),
  );
  await cell(0).click();
  await page.keyboard.press("ArrowRight");
  await settled(page.keyboard.press("Space"));
  assert.deepEqual([await symbols(), await working.isVisible()], ["1........", false]);
});

test("a game outlives its server", async (t) => {
  const [browser, first] = [await launch(), await startServer()];
  t.after(() => browser.close());
  const { click, symbols, message } = await openTab(browser, `${first.address}#layout=.M./.../M..`);
  await click(0);
  await first.stop();
  await click(2);
  assert.match(await message(), /the server does not answer/);
  t.after((await startServer(new URL(first.address).port)).stop);
  await click(2);
  assert.equal(await symbols(), "1.1......");
});
