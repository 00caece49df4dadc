// The page that `minewire review --html` writes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./hosts.mjs";

const program = process.env.MINEWIRE ?? "minewire";
const browser = await launch();
after(() => browser.close());

/** An expert game with a needless guess in one far corner, and a blunder that takes several steps to prove. */
function lostGame() {
  const ask = (lines) =>
    JSON.parse(
      execFileSync(program, { input: lines.join("\n") })
        .toString()
        .trim()
        .split("\n")
        .at(-1),
    );
  const lines = ["new expert 3 noguess=on start=24,11", "reveal 0 0"];
  const proofs = ask([...lines, "analyze"]).mined.map(([x, y]) => ask([...lines, `explain ${x} ${y}`]));
  const { x, y, steps } = proofs.reduce((a, b) => (b.steps.length > a.steps.length ? b : a));
  return { script: [...lines, "flag 0 15", `reveal ${x} ${y}`].join("\n"), steps };
}

for (const [width, height] of [
  [375, 667],
  [1000, 700],
])
  test(`it steps through a game at ${width} pixels, with the marked cells in view`, async () => {
    const { script, steps } = lostGame();
    const folder = mkdtempSync(join(tmpdir(), "viewer-"));
    writeFileSync(join(folder, "lost.txt"), script);
    execFileSync(program, ["review", join(folder, "lost.txt"), "--html", join(folder, "page.html")]);
    const page = await browser.newPage({ viewport: { width, height } });
    page.on("pageerror", (error) => assert.fail(error));
    await page.goto(pathToFileURL(join(folder, "page.html")).href);
    const marksInView = () =>
      page.$$eval(".mark", (marks) => {
        const frame = document.getElementById("board").getBoundingClientRect();
        const isInside = ({ left, right, top, bottom }) =>
          left >= frame.left &&
          right <= frame.right &&
          top >= frame.top &&
          bottom <= Math.min(frame.bottom, innerHeight);
        return marks.filter((mark) => isInside(mark.getBoundingClientRect())).length;
      });

    assert.equal(await page.textContent("h1"), "Review of lost.txt");
    assert.deepEqual([await page.textContent("#title"), await marksInView()], ["Move 3 of 3: a blunder", 2]);
    assert.ok(steps.length > 2);
    for (const { text, clues, safe, mined } of steps) {
      await page.click("#later-step");
      assert.deepEqual(
        [(await page.textContent("#text")).replaceAll("\u00a0", " "), await marksInView()],
        [text, clues.length + safe.length + mined.length],
      );
    }
    await page.keyboard.press("[");
    // This move and the better one are too far apart for a phone, which scrolls to the move.
    assert.equal(await page.textContent("#title"), "Move 1 of 3: a needless guess");
    assert.equal(await marksInView(), width < 500 ? 1 : 2);
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.textContent("#title"), "Move 2 of 3: flag");
    await page.locator("#slider").fill("3");
    assert.equal(await page.textContent("#title"), "How it ended");
  });
