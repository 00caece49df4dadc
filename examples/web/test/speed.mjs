// Measures the browser's processor time for opening a 100x100 board and showing its odds. Usage: node speed.mjs
import { launch, openTab, startStaticHost } from "./hosts.mjs";

const [browser, host] = [await launch(), await startStaticHost()];
const session = await browser.newBrowserCDPSession();
async function cpuSeconds() {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

const times = [];
for (let seed = 0; seed < 5; seed++) {
  const { page } = await openTab(await browser.newContext(), host.address);
  // The browser is still busy starting up for a moment.
  await page.waitForTimeout(3000);
  const before = await cpuSeconds();
  // This runs in the page, since Playwright's own search through 10,000 cells would be counted too.
  await page.evaluate(async (seed) => {
    const frame = () => new Promise(requestAnimationFrame);
    const until = async (selector) => {
      while (!document.querySelector(selector)) await frame();
      await frame().then(frame);
    };
    location.hash = `#width=100&height=100&mines=2000&seed=${seed}&start=50,50`;
    await until("#board > :nth-child(100)");
    document.getElementById("odds").click();
    await until("#legend:not([hidden])");
  }, seed);
  times.push((await cpuSeconds()) - before);
  await page.context().close();
}
console.log(`A 100x100 board and its odds: ${times.sort()[2].toFixed(2)} s of CPU time in all the browser's processes`);
await browser.close();
host.stop();
