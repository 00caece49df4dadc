// Draws docs/web.png: a hint that needs two numbers. Usage: node picture.mjs FILE
import { launch, openTab, startServer } from "./hosts.mjs";

const [browser, server] = [await launch(), await startServer()];
const context = await browser.newContext({ viewport: { width: 1150, height: 700 } });
const link = "#width=16&height=12&mines=38&noguess=on&seed=7&start=4,4";
const { page, key, message } = await openTab(context, server.address + link);
for (await key("h"); !(await message()).includes("allows only"); await key("h")) await key("Space");
await page.screenshot({ path: process.argv[2] });
await browser.close();
await server.stop();
