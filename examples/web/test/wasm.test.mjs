// The package in a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sessions } from "../../../bindings/js/test/transcripts.js";
import { launch, openTab, startStaticHost } from "./hosts.mjs";

test("in Chromium, every transcript gives the program's bytes", async (t) => {
  const [browser, host, all] = [await launch(), await startStaticHost(), sessions()];
  t.after(() => browser.close().then(host.stop));
  const { page } = await openTab(browser, host.address);
  const replies = await page.evaluate(
    async (sessions) => {
      const { Engine } = await import("./minewire/index.js");
      const run = async (lines) => {
        const engine = await Engine.start();
        return lines.map((line) => engine.reply(Uint8Array.from(line)));
      };
      return Promise.all(JSON.parse(sessions).map(run));
    },
    JSON.stringify(all.map(({ lines }) => lines)),
  );
  assert.deepEqual(
    replies,
    all.map(({ replies }) => replies),
  );
});
