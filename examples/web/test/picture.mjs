// Draws docs/web.png. Usage: node picture.mjs FILE
import { launch, openTab, startServer } from "./hosts.mjs";

const [browser, server] = [await launch(), await startServer()];
const context = await browser.newContext({ viewport: { width: 1000, height: 760 } });
const { page, key, message } = await openTab(
  context,
  `${server.address}#width=30&height=16&mines=99&seed=13&start=3,3`,
);
for (await key("h"); !(await message()).includes("is a guess"); await key("h")) await key("Space");
await key("o");
await page.screenshot({ path: process.argv[2], animations: "disabled" });
await browser.close();
await server.stop();
