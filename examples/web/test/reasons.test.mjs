// On a phone, every word of every reason can be seen.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { launch, openTab, startStaticHost } from "./hosts.mjs";

const program = process.env.MINEWIRE ?? "minewire";
const [browser, host] = [await launch(), await startStaticHost()];
after(() => browser.close().then(host.stop));

const run = (words, input) => execFileSync(program, words, { input }).toString().trim().split("\n").map(JSON.parse);

test("no page of a few hundred proofs is cut off, and the pages together are the whole text", async () => {
  const context = await browser.newContext({ viewport: { width: 375, height: 667 }, hasTouch: true });
  const { page, follow, key } = await openTab(context, host.address);
  let longest = 0;
  for (const grade of ["medium", "hard"]) {
    for (const { position } of run(["puzzles", "--game=beginner", `--grade=${grade}`, "--count=100"])) {
      const about = `position=${position} mines=10`;
      const [{ layouts }, { text }] = run([], `sample 1 ${about}\nexplain flags=on labels=a1 ${about}`);
      await follow(`#setup=load ${layouts[0].join("/")} position=${position}`);
      await key("h");
      const pages = await page.evaluate(async () => {
        const [message, next, board] = ["message", "later-step", "board"].map((id) => document.getElementById(id));
        const pages = [];
        for (let isLast = false; !isLast;) {
          const isWhole = message.scrollHeight <= message.clientHeight + 1;
          pages.push(isWhole ? message.textContent : "(cut off)");
          isLast = next.disabled;
          next.click();
          while (board.ariaBusy === "true") await new Promise((done) => setTimeout(done));
        }
        return pages;
      });
      assert.equal(pages.join(" "), text);
      longest = Math.max(longest, pages.length);
    }
  }
  assert.ok(longest > 3, String(longest));
});

test("the labels stay in sight when the board scrolls", async () => {
  const context = await browser.newContext({ viewport: { width: 375, height: 667 } });
  const { page, push } = await openTab(context, host.address);
  await push("[data-level=expert]");
  await page.evaluate(() => document.getElementById("scroller").scrollTo(300, 100));
  const frame = await page.locator("#scroller").boundingBox();
  const [column, row] = await Promise.all(
    ["t", "9"].map((text) => page.locator(`#board span:text-is("${text}")`).boundingBox()),
  );
  assert.deepEqual([Math.round(column.y - frame.y), Math.round(row.x - frame.x)], [0, 0]);
});
