// Playing on the page, with a mouse, a keyboard and a finger.
import assert from "node:assert/strict";
import { test } from "node:test";
import { onHosts } from "./hosts.mjs";

const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
const SMALL = "#layout=.M./.../M..";

// Input is handled alike on both hosts. The other files test the server.
await onHosts(["static"], (open, browser) => {
  test("the daily puzzle is the same for all, and hints alone win it by keyboard", async () => {
    const [{ page, key, push, symbols, message }, other] = [await open(), await open("?from=a-friend")];
    await Promise.all([push("[data-level=daily]"), other.push("[data-level=daily]")]);
    assert.equal(await symbols(), await other.symbols());
    while (!(await message()).startsWith("You win")) {
      await key("h");
      assert.match(await message(), /[a-p]\d+ (is|are) (safe|a mine|mines)/);
      await key("Space");
    }
    assert.match(await message(), /It was played with hints. There were no mistakes/);
    assert.equal(await page.getAttribute("#board", "data-status"), "won");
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
    assert.deepEqual(await page.locator("[data-shade]").allTextContents(), Array(81).fill("0"));
    assert.ok((await page.isVisible("#legend")) && (await page.isVisible(".hinted")));
    assert.match(await message(), /You can start at/);
    assert.deepEqual(await places(), before);
    await key("o");
    assert.equal(await page.locator("[data-shade]").count(), 0);
  });

  test("a guess that is not the safest cell has a reason", async () => {
    const { key, message } = await open("#width=9&height=9&mines=18&seed=3184&start=0,0");
    await key("h");
    assert.match(await message(), /is the best guess.* has less risk, at \d+%. But /);
  });

  test("a custom board has a clock, and its link gives a friend the same board", async () => {
    const context = await browser.newContext();
    await context.clock.install();
    const { page, push, click, symbols, message } = await open("", context);
    const custom = async (size) => {
      await page.click("[data-level=custom]");
      for (const [name, value] of Object.entries(size)) await page.fill(`#${name}`, String(value));
      await push("#size button:first-of-type");
    };
    await custom({ width: 3, height: 3, mines: 9 });
    assert.match(await page.innerText("#refusal"), /^That board cannot be made: too many mines: at most 0 fit[^=]*$/);
    assert.equal(await page.inputValue("#mines"), "9");
    await page.click("#cancel");
    await custom({ width: 20, height: 12, mines: 50 });
    await push("#share");
    assert.match(await message(), /open a cell first/);
    await click(25);
    await context.clock.fastForward(61_000);
    assert.match(await page.textContent("#clock"), /^1:\d\d$/);
    await push("#share");
    const friend = await open((await page.textContent("#link")).match(/#.*/)[0]);
    assert.deepEqual([await friend.symbols(), (await symbols()).length], [await symbols(), 240]);
  });

  test("a link's text becomes neither markup nor a command", async () => {
    const size = "width=9&height=9&mines=10";
    const links = [
      `${size}&seed=a%0Apeek`,
      `${size}&seed=<img src=x>`,
      "day=<b>x</b>",
      "layout=.M%20view=none",
      "setup=load%20.M%0Apeek",
      "setup=new%209%209%2010%20seed=a%20game=x",
      "setup=new%204096%204096%201%20seed=a",
      `${size}&seed=a&start=0,0%20game=x`,
      "width=4096&height=4096&mines=1&seed=a",
    ];
    const { page, follow, symbols } = await open();
    for (const link of links) {
      await follow("#layout=" + Array(9).fill("M........").join("/"));
      await follow(`#${link}`);
      assert.match(await page.textContent("#message.error"), /^That link has no board/);
      assert.deepEqual([await symbols(), await page.locator("#message *, img").count()], [".".repeat(81), 0]);
    }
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
    await touch("touchStart", await centre(69));
    await page.waitForSelector("[data-symbol=F]");
    await settled(touch("touchEnd"));
    assert.equal(await page.$eval("#scroller", (scroller) => scroller.scrollLeft), 0);
    // A new game has turned Flag off.
    await push("#flagging");
    await settled(cell(69).tap());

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

  test("a phone on its side shows most of the board", async () => {
    const context = await browser.newContext({ ...PHONE, viewport: { width: 667, height: 375 } });
    const { page, cell, push } = await open("", context);
    await push("[data-level=expert]");
    const rows = (await page.locator("#scroller").boundingBox()).height / (await cell(0).boundingBox()).height;
    assert.ok(rows > 10, rows);
  });

  test("a held cell looks pressed, a release counts where it lands, and the middle button chords", async () => {
    const { page, settled, cell, click, symbols } = await open(SMALL);
    // The very corner of a cell is in the gap between it and its neighbours.
    const moveTo = async (index) => {
      const { x, y } = await cell(index).boundingBox();
      await page.mouse.move(x + 2, y + 2);
    };
    const held = () => page.locator('.held[data-symbol="."]').count();
    await moveTo(1);
    await page.mouse.down();
    assert.equal(await held(), 1);
    await page.mouse.move(0, 0);
    await settled(page.mouse.up());
    await moveTo(1);
    await page.mouse.down();
    await moveTo(0);
    await settled(page.mouse.up());
    assert.deepEqual([await symbols(), await held()], ["1........", 0]);

    await click(1, "right");
    await click(2, "middle");
    await moveTo(0);
    await page.mouse.down({ button: "middle" });
    assert.equal(await held(), 2);
    await settled(page.mouse.up({ button: "middle" }));
    assert.equal(await symbols(), "1F.22....");
  });

  test("a win flags the mines, a loss offers Undo, and only an unaided win is a best time", async () => {
    const { page, push, click, symbols, message } = await open(SMALL);
    await click(1);
    assert.match(await message(), /^You lose/);
    await push("#take-back");
    for (const index of [0, 2, 3, 8]) await click(index);
    assert.deepEqual([await symbols(), await page.textContent("#counter")], ["1F1221F10", "0"]);
    assert.match(
      await message(),
      /^You win! It was played with undo\..*\nTime: \d+\.\d\d s. 3BV solved: 4 of 4.*Clicks: 5. Efficiency: 80%/,
    );

    await page.evaluate(() => localStorage.setItem("minewire.settings", '{"width":4,"height":4,"mines":0}'));
    await push("#new");
    await click(0);
    assert.match(await message(), /^You win, in your best time!/);
    await push("#games");
    assert.deepEqual(await page.locator("#best li").allTextContents(), ["4x4 with 0 mines: 0.00 s"]);
  });

  test("fair guesses are offered, and their link keeps the rule", async () => {
    const { page, push, click } = await open();
    await push("#fair");
    assert.deepEqual([await page.isChecked("#fair"), await page.isChecked("#noguess")], [true, false]);
    await click(40);
    await push("#share");
    const friend = await open((await page.textContent("#link")).match(/#.*/)[0]);
    assert.ok(await friend.page.isChecked("#fair"));
  });
});
