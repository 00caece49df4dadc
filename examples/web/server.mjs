// Minesweeper in the browser. Run `node examples/web/server.mjs [PORT]`, and open the address.
// It uses the program that MINEWIRE names, or else `minewire` from the PATH.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { Engine } from "./engine.mjs";
import { BadRequest, Tables } from "./tables.mjs";

/** @typedef {import("node:http").IncomingMessage} Request */

/** @type {Map<string | undefined, [string, string]>} */
const FILES = new Map([
  ["/", ["index.html", "text/html"]],
  ["/page.mjs", ["page.mjs", "text/javascript"]],
  ["/page.css", ["page.css", "text/css"]],
]);
const BODY_BYTES = 1000;

const engine = new Engine(process.env.MINEWIRE ?? "minewire", stop);
const tables = new Tables(engine);

/** @param {string} reason @returns {never} */
function stop(reason) {
  console.error(reason);
  process.exit(1);
}

/** @param {Request} request @returns {Promise<Record<string, unknown>>} */
async function readJson(request) {
  // Another site's page cannot send this type without asking first, and it gets no answer.
  if (request.headers["content-type"] !== "application/json") throw new BadRequest("send JSON");
  let text = "";
  for await (const chunk of request) {
    text += chunk;
    if (text.length > BODY_BYTES) throw new BadRequest("the request is too long");
  }
  try {
    return { ...JSON.parse(text) };
  } catch {
    throw new BadRequest("the request is not JSON");
  }
}

/** @param {Request} request @returns {Promise<[number, string, string | Buffer]>} */
async function answer(request) {
  // Any other name for this address is another site's, pointed here to get past the browser.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "")) {
    return [403, "text/plain", "use 127.0.0.1 or localhost"];
  }
  if (request.method === "POST" && request.url === "/play") {
    return [200, "application/json", JSON.stringify(await tables.serve(await readJson(request)))];
  }
  const file = FILES.get(request.url);
  if (!file) return [404, "text/plain", "not found"];
  return [200, file[1], await readFile(new URL(file[0], import.meta.url))];
}

const server = createServer(async (request, response) => {
  const [status, type, body] = await answer(request).catch((error) => {
    return /** @type {const} */ ([error instanceof BadRequest ? 400 : 500, "text/plain", error.message]);
  });
  response.writeHead(status, {
    "content-type": `${type}; charset=utf-8`,
    "content-security-policy": "default-src 'self'; img-src data:",
  });
  response.end(body);
});

const port = process.argv[2] ?? "8080";
if (!/^\d+$/.test(port) || Number(port) > 65535) stop(`'${port}' is no port number`);
await engine.ask("hello");
server.on("error", (error) => stop(`${error.message}: give another port as the argument`));
server.listen(Number(port), "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Play at http://127.0.0.1:${port}/`);
});
