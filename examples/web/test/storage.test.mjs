// No game, move or second is lost, whatever the tabs, links and network do.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { onHosts } from "./hosts.mjs";

const SMALL = "#layout=.M./.../M..";
const engine = (words, input) => execFileSync(process.env.MINEWIRE ?? "minewire", words, { input, encoding: "utf8" });

// The browser stores the games on either host. The server is the harder case, since it has a copy of each.
await onHosts(["server"], (open, browser) => {
  async function withStorage(kept) {
    const context = await browser.newContext();
    await context.addInitScript((kept) => {
      for (const name of ["localStorage", "sessionStorage"])
        if (!window[name].length) Object.assign(window[name], kept[name]);
    }, kept);
    return context;
  }

  /** Without these events, a tab learns of another's moves only when it next acts. */
  async function withoutStorageEvents() {
    const context = await browser.newContext();
    await context.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
    return context;
  }

  test("the games that release 1.1 stored still open", async () => {
    const kept = JSON.parse(readFileSync(new URL("../../../tests/release-1.1/page.json", import.meta.url)));
    const { symbols, recent, follow, reload } = await open("", await withStorage(kept));
    assert.equal(await symbols(), kept.boards.latest);
    await reload();
    await recent("from a file");
    assert.equal(await symbols(), kept.boards.layout);
    await follow("#day=2026-12-25");
    assert.equal(await symbols(), kept.boards.daily);
  });

  test("the records that release 1.2 stored still open", async () => {
    const kept = JSON.parse(readFileSync(new URL("../../../tests/release-1.2/page.json", import.meta.url)));
    const { page, symbols, recent, message } = await open("", await withStorage(kept));
    assert.equal(await symbols(), kept.boards.fair);
    await recent("<b>.txt");
    assert.equal(await symbols(), kept.boards.position);
    await recent("daily");
    assert.deepEqual([await symbols(), await page.textContent("#clock")], [kept.boards.daily, "1:05"]);
    await recent("won");
    assert.equal(await symbols(), kept.boards["with hints"]);
    assert.match(await message(), /played with hints.*\nTime: 11\.08 s/);
  });

  test("copies of one game that release 1.1 stored, and that differ, are both kept, and a bad move in one is dropped", async () => {
    const copy = (...moves) => ({
      "minewire.game": JSON.stringify({ board: { layout: ".M./.../M.." }, moves, ms: 0 }),
    });
    const kept = {
      localStorage: copy(["reveal", 2, 0]),
      sessionStorage: copy(["reveal", 0, 0], ["hint", 0, 0], ["flag", 1, 0]),
    };
    const { symbols, recent } = await open("", await withStorage(kept));
    assert.equal(await symbols(), "1F.......");
    await recent("1 move");
    assert.equal(await symbols(), "..1......");
  });

  test("an older copy is never saved over a newer one", async () => {
    const context = await withoutStorageEvents();
    const [first, second] = [await open(SMALL, context), await open(SMALL, context)];
    await first.click(0);
    await second.click(2);
    await first.click(3);
    assert.equal(await first.symbols(), "1.12.....");
    await second.click(8);
    await first.push("[data-level=daily]");
    await first.follow(SMALL);
    await second.reload();
    for (const tab of [first, second]) assert.match(await tab.message(), /^You win/);
  });

  test("a tab shows another tab's moves at once", async () => {
    const context = await browser.newContext();
    const [first, second] = [await open(SMALL, context), await open(SMALL, context)];
    await second.click(1, "right");
    await first.page.waitForSelector("[data-symbol=F]");
    assert.equal(await first.symbols(), ".F.......");
  });

  test("a link or a file goes on with its game, and closed tabs lose none", async () => {
    const context = await browser.newContext();
    const [first, second] = [await open("", context), await open("", context)];
    await first.push("[data-level=expert]");
    await first.click(100);
    await first.push("#share");
    const [link, board] = [(await first.page.textContent("#link")).match(/#.*/)[0], await first.symbols()];
    await second.drop("*.\n..");
    await second.click(3);
    await Promise.all([first.page.close(), second.page.close()]);

    const { page, push, follow, drop, symbols } = await open("", context);
    await follow(link);
    assert.deepEqual([await symbols(), await page.isEnabled("#undo")], [board, true]);
    await drop("*.\n..");
    assert.equal(await symbols(), "...1");
    await push("#games");
    assert.equal(await page.locator("#recent button").count(), 2);
    page.once("dialog", (question) => question.accept());
    await page.click("#recent input");
    await page.click("#recent button");
    await push("#games");
    assert.match(await page.textContent("#recent"), /^expert[^<]*$/);
  });

  test("a lost reply stores no bad move", async () => {
    const context = await browser.newContext();
    // The engine carries out the command, and then its answer is spoilt on the way, from the server or the worker.
    await context.addInitScript(() => {
      const isLost = () => window.losesReply && !(window.losesReply = false);
      const { fetch } = window;
      window.fetch = (...given) => fetch(...given).then((reply) => (isLost() ? Promise.reject(new Error()) : reply));
      const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
      Object.defineProperty(MessageEvent.prototype, "data", {
        get() {
          return isLost() ? { error: "lost" } : get.call(this);
        },
      });
    });
    const { page, click, key, reload, symbols } = await open(SMALL, context);
    await click(0);
    await page.evaluate(() => (window.losesReply = true));
    await click(2);
    assert.ok(await page.isVisible("#message.error"));
    await key("h");
    await click(3);
    const shown = await symbols();
    await reload();
    assert.deepEqual([shown, await symbols()], ["1..2.....", shown]);
  });

  test("a day that is no date, or has not come, is refused and harms nothing", async () => {
    const { follow, push, click, reload, symbols, message } = await open();
    for (const day of ["2026-13-45", "2026-02-30", "2999-01-01"]) {
      await follow(`#day=${day}`);
      assert.match(await message(), /^That link has no board/);
    }
    await push("[data-level=daily]");
    await click((await symbols()).indexOf("."), "right");
    await push("#new");
    await reload();
    await push("[data-level=daily]");
    assert.match(await symbols(), /F/);
  });

  test("the daily resumes, and stays until it is left after midnight", async () => {
    const context = await browser.newContext();
    await context.clock.setFixedTime("2030-01-01T23:59:00Z");
    const { push, recent, click, symbols, message } = await open("", context);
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
    await recent("2030-01-01");
    assert.equal(await symbols(), flagged);
  });

  test("the clock keeps the time since the last move", async () => {
    const context = await browser.newContext();
    await context.clock.install();
    const { page, push, click, follow, reload } = await open(SMALL, context);
    await click(0);
    await context.clock.fastForward(60_000);
    await push("#new");
    await context.clock.fastForward(600_000);
    await follow(SMALL);
    await context.clock.fastForward(60_000);
    await reload();
    assert.match(await page.textContent("#clock"), /^2:\d\d$/);

    // Time that another tab has stored counts too.
    await page.evaluate(() => {
      const key = Object.keys(localStorage).find((key) => key.includes("record:"));
      localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), ms: 300_000 });
    });
    await click(2);
    assert.match(await page.textContent("#clock"), /^5:\d\d$/);
  });

  test("no mix of tabs, reloads, links and the daily loses a move", async () => {
    let state = 2026;
    const draw = (count) => (state = (state * 48271) % 2147483647) % count;
    const context = await withoutStorageEvents();
    await context.clock.setFixedTime("2030-01-01T12:00:00Z");
    // Every move is a flag, so that no game ends. Each board has its own number of cells.
    const links = ["#day=2030-01-01", "#layout=.M..../....../M.....", "#width=9&height=9&mines=30&seed=1&start=0,0"];
    const flags = new Map();
    const tabs = [await open(links[1], context), await open(links[2], context)];
    for (let step = 0; step < 80; step++) {
      const [which, action] = [draw(2), draw(8)];
      if (action === 0) await tabs[which].reload();
      else if (action === 1) await tabs[which].follow(links[draw(3)]);
      else if (action === 2) await tabs[which].push("[data-level=daily]");
      else if (action === 3) tabs[which] = await tabs[which].page.close().then(() => open(links[draw(3)], context));
      else {
        const shown = [...(await tabs[which].symbols())];
        const placed = flags.get(shown.length) ?? new Set();
        const free = [...shown.keys()].filter((index) => shown[index] === "." && !placed.has(index));
        if (free.length === 0) continue;
        const index = free[draw(free.length)];
        await tabs[which].click(index, "right");
        flags.set(shown.length, placed.add(index));
      }
      const shown = [...(await tabs[which].symbols())];
      assert.deepEqual(
        new Set([...shown.keys()].filter((index) => shown[index] === "F")),
        flags.get(shown.length) ?? new Set(),
        `step ${step}`,
      );
    }
    assert.equal(flags.size, 3);
  });

  async function saved({ page, push }) {
    const [download] = await Promise.all([page.waitForEvent("download"), push("#save")]);
    return readFileSync(await download.path(), "utf8");
  }

  async function deleteLatest({ page, push, key, settled }) {
    await push("#games");
    page.once("dialog", (question) => question.accept());
    await settled(page.click("#recent input"));
    await key("Escape");
  }

  /** The cells of the day's puzzle that are safe, and one that is a mine. */
  function daily(day) {
    const layout = engine([], `new intermediate ${day} noguess=hard start=8,8\npeek`).match(/"layout":(.*)}/)[1];
    const cells = [...JSON.parse(layout).join("")];
    return { safe: [...cells.keys()].filter((index) => cells[index] === "."), mine: cells.indexOf("M") };
  }

  async function win({ symbols, click }, safe) {
    for (const index of safe) if ((await symbols())[index] === ".") await click(index);
  }

  test("a saved file keeps the clock, the hints and the day", async () => {
    const context = await browser.newContext();
    await context.clock.install();
    const first = await open("#day=2026-12-25", context);
    const { safe, mine } = daily("2026-12-25");
    await first.click(mine, "right");
    await first.key("h");
    await context.clock.fastForward(22_000);
    const file = await saved(first);
    assert.match(engine(["review", "-"], file), /^Unfinished after 1 move/);

    const second = await open();
    await second.drop(file);
    assert.match(await second.message(), /puzzle for 2026-12-25/);
    await win(second, safe);
    const [, seconds] = (await second.message()).match(/^You win! It was played with hints.*\nTime: (\d+)/);
    assert.ok(seconds >= 22, seconds);
  });

  test("a saved replay keeps its time and its caveat, and a file with no time shows none", async () => {
    const [first, second] = [await open(), await open()];
    const board = "Width: 2\nHeight: 1\nMines: 1\nMode: Lucky\nBoard:\n0*\n";
    await first.drop(`${board}Events:\n0.00 lc 1 1 (8 8)\n0.00 lr 1 1 (8 8)\n`);
    assert.match(await first.message(), /mode/);
    await second.drop(await saved(first));
    assert.equal(await second.message(), await first.message());

    await second.drop("load .M.\nreveal 0 0\n");
    await second.click(2);
    assert.match(await second.message(), /^You win.*\n3BV solved: 2 of 2\. Clicks/);
  });

  test("a move's ruling is stored and saved", async () => {
    const tab = await open();
    await tab.drop("load M...... position=.1..... fair=strict\nflag 6 0\nreveal 0 0 ruling=0,0,2,0\n");
    await tab.reload();
    assert.equal(await tab.symbols(), "01....F");
    assert.match(await saved(tab), /^reveal 0 0 ruling=0,0,2,0$/m);
  });

  test("a deleted game is gone from every tab, and overwrites no new attempt", async () => {
    const context = await withoutStorageEvents();
    const first = await open(SMALL, context);
    for (const index of [0, 2]) await first.click(index);
    const [second, third] = [await open(SMALL, context), await open(SMALL, context)];
    await deleteLatest(first);
    assert.match(await first.symbols(), /^\.{81}$/);
    await third.reload();
    assert.match(await third.symbols(), /^\.{81}$/);

    await first.follow(SMALL);
    await first.click(8);
    const attempt = await first.symbols();
    await second.click(3);
    await first.reload();
    assert.deepEqual([await first.symbols(), await second.symbols()], [attempt, attempt]);
  });

  test("only the first attempt at a daily can set a best time", async () => {
    const { safe, mine } = daily("2026-12-25");
    const [honest, cheat] = [await open("#day=2026-12-25"), await open("#day=2026-12-25")];
    await cheat.click(mine);
    await deleteLatest(cheat);
    await cheat.follow("#day=2026-12-25");
    for (const tab of [honest, cheat]) await win(tab, safe);
    assert.match(await honest.message(), /^You win, in your best time!/);
    assert.match(await cheat.message(), /^You win!/);
  });

  test("a link to a fair game does not promise the same board", async () => {
    for (const fair of ["on", "off"]) {
      const { page, push } = await open(`#width=9&height=9&mines=30&seed=1&start=0,0&fair=${fair}`);
      await push("#share");
      assert.match(await page.textContent("#promise"), fair === "on" ? /can move the mines/ : /the same board/);
    }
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
});
