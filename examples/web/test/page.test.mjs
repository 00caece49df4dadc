// The page as a player meets it, on the server and on a static host.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, describe, test } from "node:test";
import { launch, openTab, startServer, startStaticHost } from "./hosts.mjs";

const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
const SMALL = "#layout=.M./.../M..";

const browser = await launch();
const hosts = { server: await startServer(), static: await startStaticHost() };
after(() => browser.close().then(() => Object.values(hosts).forEach((host) => host.stop())));

for (const [name, { address }] of Object.entries(hosts)) describe(name, () => scenarios(address));

function scenarios(address) {
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

  const open = async (link = "", context) => openTab(context ?? (await browser.newContext()), address + link);

  test("the daily puzzle is the same for all, and hints alone win it by keyboard", async () => {
    const [{ page, key, push, symbols, message }, other] = [await open(), await open("?from=a-friend")];
    await Promise.all([push("[data-level=daily]"), other.push("[data-level=daily]")]);
    assert.equal(await symbols(), await other.symbols());
    while (!(await message()).startsWith("You win")) {
      await key("h");
      assert.match(await message(), /[a-p]\d+ (is|are) safe/);
      await key("Space");
    }
    assert.match(await message(), /at least \d+ clicks: its 3BV. There were no mistakes/);
    assert.equal(await page.getAttribute("#board", "data-status"), "won");
  });

  test("the games that release 1.1 stored still open", async () => {
    const kept = JSON.parse(readFileSync(new URL("../../../tests/release-1.1/page.json", import.meta.url)));
    const context = await browser.newContext();
    await context.addInitScript((kept) => {
      for (const name of ["localStorage", "sessionStorage"])
        if (!window[name].length) Object.assign(window[name], kept[name]);
    }, kept);
    const { push, symbols } = await open("", context);
    assert.equal(await symbols(), kept.boards.latest);
    await push("#back");
    assert.equal(await symbols(), kept.boards.layout);
    assert.equal(await (await open("#day=2026-12-25", context)).symbols(), kept.boards.daily);
  });

  test("the mouse opens, flags and chords; undo takes back; a reload loses nothing", async () => {
    const { page, settled, push, click, symbols, message } = await open();
    await push("[data-level=expert]");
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

  test("a cell has the focus at once, arrows move, and odds keep the hint", async () => {
    const { page, key, symbols, message } = await open();
    assert.match(await page.evaluate(() => document.activeElement.ariaLabel), /^row 1, column 1/);
    for (const name of ["ArrowLeft", "ArrowRight", "ArrowRight", "ArrowDown", "f"]) await key(name);
    assert.equal((await symbols()).indexOf("F"), 11);
    const places = () => Promise.all(["#hint", "#board"].map((id) => page.locator(id).boundingBox()));
    const before = await places();
    for (const name of ["f", "h", "o"]) await key(name);
    assert.deepEqual(await page.locator(".odds").allTextContents(), Array(81).fill("0"));
    assert.ok((await page.isVisible("#legend")) && (await page.isVisible(".hinted")));
    assert.match(await message(), /so you can start at/);
    assert.deepEqual(await places(), before);
    await key("o");
    assert.equal(await page.locator(".odds").count(), 0);
  });

  test("a guess that is not the safest cell has a reason", async () => {
    const { key, message } = await open("#width=9&height=9&mines=18&seed=3184&start=0,0");
    await key("h");
    assert.match(await message(), /is the best guess.* has less risk, at \d+%. But /);
  });

  test("two tabs have a game each", async () => {
    const context = await browser.newContext();
    const first = await open(SMALL, context);
    await first.click(0);
    const second = await open("", context);
    await second.click(1);
    await first.click(2);
    await Promise.all([first, second].map(({ page, settled }) => settled(page.reload())));
    assert.deepEqual([await first.symbols(), await second.symbols()], ["1.1......", "1X....M.."]);
  });

  test("no game is wiped, and the box tells of the board in play", async () => {
    const { page, key, click, push, symbols } = await open(SMALL);
    assert.equal(await page.isChecked("#noguess"), false);
    await click(0);
    await key("n");
    await key("n");
    assert.equal(await page.isChecked("#noguess"), true);
    await push("#noguess");
    assert.equal(await page.isChecked("#noguess"), false);
    await key("b");
    assert.equal(await symbols(), "1........");
  });

  test("the daily resumes, and stays until it is left after midnight", async () => {
    const context = await browser.newContext();
    await context.clock.setFixedTime("2030-01-01T23:59:00Z");
    const { push, click, symbols, message } = await open("", context);
    await push("[data-level=daily]");
    await click((await symbols()).indexOf("."), "right");
    const flagged = await symbols();
    for (const level of ["expert", "daily"]) await push(`[data-level=${level}]`);
    assert.equal(await symbols(), flagged);

    await context.clock.setFixedTime("2030-01-02T00:01:00Z");
    await click(flagged.indexOf("F"));
    assert.deepEqual(
      [await symbols(), await message()],
      [flagged, "This is the puzzle for 2030-01-01. Daily has a newer one."],
    );
    await push("[data-level=daily]");
    assert.match(await message(), /2030-01-02/);
    await push("#back");
    assert.equal(await symbols(), flagged);
  });

  test("a custom board has a clock, and its link gives a friend the same board", async () => {
    const context = await browser.newContext();
    await context.clock.install();
    const { page, push, click, symbols, message } = await open("", context);
    const custom = async (size) => {
      await page.click("[data-level=custom]");
      for (const [name, value] of Object.entries(size)) await page.fill(`#${name}`, String(value));
      await push("form button:first-of-type");
    };
    await custom({ width: 3, height: 3, mines: 9 });
    assert.match(await message(), /cannot be made: too many mines/);
    await custom({ width: 20, height: 12, mines: 50 });
    await push("#share");
    assert.match(await message(), /Open a cell first/);
    await click(25);
    await context.clock.fastForward(61_000);
    assert.match(await page.textContent("#clock"), /^1:\d\d$/);
    await push("#share");
    const friend = await open((await message()).match(/#.*/)[0]);
    assert.deepEqual([await friend.symbols(), (await symbols()).length], [await symbols(), 240]);
  });

  test("a link's text becomes neither markup nor a command", async () => {
    const size = "width=9&height=9&mines=10";
    const links = [
      `${size}&seed=a%0Apeek`,
      `${size}&seed=<img src=x>`,
      "day=<b>x</b>",
      "layout=.M%20view=none",
      `${size}&seed=a&start=0,0%20game=x`,
      "width=4096&height=4096&mines=1&seed=a",
    ];
    for (const link of links) {
      const { page, symbols, message } = await open(`#${link}`);
      assert.match(await message(), /^That link has no board/);
      assert.deepEqual([await symbols(), await page.locator("#message *, img, b").count()], [".".repeat(81), 0]);
    }
  });

  test("a dropped replay is reviewed, and a dropped board is played", async () => {
    const { page, settled, key, push, symbols, message } = await open();
    const drop = (text) =>
      settled(
        page.evaluate((text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "<b>.txt"));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }, text),
      );
    const clicks = [0, 32, 16].map((x, second) => `${second} lc (${x} 0)\n${second} lr (${x} 0)\n`).join("");
    await drop(`Width: 6\nMode: UPK\n0*000*\n${clicks}`);
    assert.match(await message(), /another move was better. The review has \d mistakes?. The player knew this board/);
    assert.equal(await page.textContent("#clock"), "0:02");
    await push("#moment");
    assert.match(await page.textContent("#moment"), /^1 of /);
    while (!(await message()).startsWith("Move 3")) await key("]");
    assert.match(await message(), /^Move 3, at b1, opened a provable mine.* So b1 is a mine/);
    assert.equal(await page.textContent(".played"), "100");
    await key("]");
    assert.equal(await symbols(), "1X1..M");

    await drop("5x3:4,0,md644");
    assert.equal(await symbols(), "..100..211.....");
    await drop("*.\n..");
    assert.equal(await page.textContent("#counts"), "1 mine · 3 to open");
    await drop(".*\n.");
    assert.match(await message(), /^Cannot open <b>.txt: line 2 has 1 cells/);
    await drop(`Width: 6\n0*000*\n${clicks.slice(0, 30)}`);
    assert.match(await message(), /cut short/);
  });

  test("on a phone a long press flags, a drag scrolls, and the message is in sight", async () => {
    const context = await browser.newContext(PHONE);
    const { page, settled, cell, push, symbols } = await open(SMALL, context);
    const session = await context.newCDPSession(page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const centre = async (index) => {
      const { x, y, width } = await cell(index).boundingBox();
      return { x: x + width / 2, y: y + width / 2 };
    };
    await touch("touchStart", await centre(1));
    await page.waitForSelector("[data-symbol=F]");
    await settled(touch("touchEnd"));
    await settled(cell(0).tap());
    await push("#flagging");
    await settled(cell(6).tap());
    assert.deepEqual([await symbols(), await page.isVisible("#scrolls")], ["1F....F..", false]);

    await push("[data-level=expert]");
    const { x, y } = await centre(68);
    await touch("touchStart", { x, y });
    for (const step of [20, 60, 120]) await touch("touchMove", { x: x - step, y });
    await settled(touch("touchEnd"));
    await page.waitForSelector("#frame[data-more~=left]");
    assert.deepEqual([await symbols(), await page.isVisible("#scrolls")], [".".repeat(480), true]);
    const sizes = await page.evaluate(() => [
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
    ]);
    assert.deepEqual(sizes, [375, 667]);
  });

  test("blocked storage is named, and the game still plays", async () => {
    const context = await browser.newContext();
    await context.addInitScript(() => {
      const get = () => {
        throw new DOMException("denied", "SecurityError");
      };
      for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
    });
    const { page, click, symbols } = await open(SMALL, context);
    await click(0);
    assert.deepEqual([await symbols(), await page.isVisible("#blocked")], ["1........", true]);
  });
}
