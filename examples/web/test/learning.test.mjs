// Hints, reviews, replays and files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { onHosts } from "./hosts.mjs";

const CLICKS = [0, 32, 16].map((x, turn) => `${turn / 4} lc (${x} 0)\n${turn / 4} lr (${x} 0)\n`).join("");
const REPLAY = `Width: 6\nMode: UPK\n0*000*\n${CLICKS}`;

await onHosts(["server", "static"], (open) => {
  test("a hint steps through its proof and outlives a flag, and any cell can be asked about", async () => {
    const { page, key, push, click, message } = await open("#setup=load M.M/... position=.../121");
    const marks = () => Promise.all([".clue", ".mined", ".safe"].map((name) => page.locator(name).count()));
    await key("h");
    assert.match(await message(), /^b1 is safe. The 2 at b2 needs two mines.* So c1 is a mine.$/);
    assert.deepEqual(await marks(), [2, 1, 0]);
    await click(2, "right");
    await key(".");
    assert.match(await message(), /^The 1 at c2 .* So b1 is safe.$/);
    assert.deepEqual([await marks(), await page.textContent("#step")], [[1, 1, 1], "2 of 2"]);
    await key("o");
    assert.equal(await page.textContent("[data-symbol=F]"), "100");
    await push("#why");
    await click(0);
    assert.match(await message(), /a1 is a mine/);
    assert.equal(await page.getAttribute("#board", "data-status"), "playing");
  });

  test("a fair game says when its rule saves you, and why it does not", async () => {
    const { page, key, click, message } = await open("#setup=load M./.. fair=on position=../11");
    await key("o");
    assert.deepEqual([await page.textContent("#board button"), /must guess/.test(await message())], ["0", true]);
    const saved = await open("#setup=load M../..M/... fair=on position=.../.2./...");
    await saved.click(0);
    assert.match(await saved.message(), /the fair rule moved it away/);
    const lost = await open("#setup=load M.M/... fair=on position=.../121");
    await lost.click(0);
    assert.match(await lost.message(), /saves only a forced guess, and that mine was certain/);
    await click(1);
  });

  test("Why? and Flag do not outlast their moment, and a gesture that flags never opens", async () => {
    const { page, key, push, click, symbols } = await open("#setup=load M../... position=.../1..");
    const pressed = (id) => page.getAttribute(id, "aria-pressed");
    await click(1, "right");
    await click(3, "right");
    assert.equal(await symbols(), ".F.1..");
    for (const next of ["h", "Escape", "n"]) {
      await push("#why");
      await key(next);
      assert.equal(await pressed("#why"), "false", next);
    }
    await push("#flagging");
    await key("n");
    assert.equal(await pressed("#flagging"), "false");
  });

  test("a replay is reviewed, watched, and continued from a move", async () => {
    const { page, key, push, click, drop, symbols, message } = await open();
    await drop(REPLAY);
    assert.match(await message(), /^This replay is a loss.*another move was better.* The player knew this board/);
    assert.match(await message(), /Time: 0.50 s. 3BV solved: 1 of 2. 3BV\/s: 2.00. Clicks: 3. Efficiency: 33%/);
    await key("[");
    assert.match(await message(), /^Move 3, at b1, was sure to open a mine/);
    assert.equal(await page.textContent(".subject"), "100");
    await key(".");
    assert.match(await message(), /So b1 is a mine/);
    await key("-");
    assert.equal(await symbols(), "1.....");

    await page.evaluate(() => {
      const { setTimeout } = window;
      window.setTimeout = (job, ms) => ((window.waits ??= []).push(ms), setTimeout(job, ms));
    });
    await push("#playback");
    await page.waitForSelector("#board[data-status=lost][aria-busy=false]");
    const waits = await page.evaluate(() => window.waits);
    assert.ok(
      waits.length === 2 && waits.every((ms) => ms <= 250),
      `the moves are a quarter of a second apart: ${waits}`,
    );

    await key("-");
    await push("#branch");
    await click(3);
    assert.match(await message(), /^You win! It was played with undo/);
    await drop(REPLAY);
    assert.equal(await symbols(), "1X1..M");
    await push("#share");
    const friend = await open((await page.textContent("#link")).match(/#.*/)[0]);
    assert.equal(await friend.symbols(), "1.....");
  });

  test("a game is saved as a file, and boards, positions and the console's saves open", async () => {
    const { page, push, click, drop, symbols, message } = await open();
    await push("[data-level=expert]");
    await click(100);
    const [download] = await Promise.all([page.waitForEvent("download"), push("#save")]);
    const other = await open();
    await other.drop(readFileSync(await download.path(), "utf8"));
    assert.equal(await other.symbols(), await symbols());

    await drop("new 5 3 2 42\nreveal 0 0\nflag 4 0\n");
    assert.equal(await symbols(), "0001F1111......");
    await drop("load .M\nreveal 0 0\n");
    assert.match(await message(), /^This replay is a win[^\n]*\n3BV/);
    await drop("5x3:4,0,md644");
    assert.equal(await symbols(), "..100..211.....");
    page.once("dialog", (question) => question.accept("2"));
    await drop("###\n121");
    assert.deepEqual([await symbols(), await page.textContent("#counter")], ["...121", "2"]);
    await drop("###\n121");
    assert.match(await message(), /does not say how many mines it has$/);
    await drop(".*\n.");
    assert.match(await message(), /^Cannot open <b>.txt: line 2 has 1 cells/);
    await drop(`Width: 6\n0*000*\n${CLICKS.slice(0, 33)}`);
    assert.match(await message(), /cut short/);
  });
});
