// Minesweeper in the browser. Run `node examples/web/server.mjs [PORT]`, and open the address.
// It uses the program that MINEWIRE names, or else `minewire` from the PATH.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { BadRequest } from "./commands.js";
import { Engine } from "./engine.mjs";
import { Tables } from "./tables.js";

/** @typedef {import("node:http").IncomingMessage} Request */

/** Addresses that are not a file's own name. Here the page talks to us, and not to a worker. */
const ALIASES = new Map([
  ["/", "/index.html"],
  ["/connect.js", "/connect-server.js"],
]);
const TYPES = new Map([
  ["html", "text/html"],
  ["css", "text/css"],
  ["js", "text/javascript"],
]);

const engine = new Engine(process.env.MINEWIRE ?? "minewire", stop);
const tables = new Tables(engine);

/** @param {string} reason @returns {never} */
function stop(reason) {
  console.error(reason);
  process.exit(1);
}

/** @param {Request} request @param {string} type @param {number} limit @returns {Promise<Buffer>} */
async function readBody(request, type, limit) {
  // Another site's page cannot send our types without asking first, and it gets no answer.
  if (request.headers["content-type"] !== type) throw new BadRequest(`send ${type}`);
  const chunks = [];
  let length = 0;
  for await (const chunk of request) {
    if ((length += chunk.length) > limit) throw new BadRequest("the request is too long");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** @param {Request} request @param {number} limit @returns {Promise<Record<string, unknown>>} */
async function readJson(request, limit) {
  const text = String(await readBody(request, "application/json", limit));
  try {
    return { ...JSON.parse(text) };
  } catch {
    throw new BadRequest("the request is not JSON");
  }
}

/** @param {Request} request @returns {Promise<object>} */
async function readGameFile(request) {
  const mines = new URLSearchParams(request.url?.split("?")[1]).get("mines");
  return tables.read(await readBody(request, "application/octet-stream", 2e7), mines ? Number(mines) : undefined);
}

/** @type {Map<string, (request: Request) => Promise<object>>} */
const ROUTES = new Map([
  ["/play", async (request) => tables.play(await readJson(request, 1000))],
  ["/open", async (request) => tables.open(await readJson(request, 4e6))],
  ["/read", readGameFile],
]);

/** @param {Request} request @returns {Promise<[number, string, string | Buffer]>} */
async function answer(request) {
  // Any other name for this address is another site's, pointed here to get past the browser.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "")) {
    return [403, "text/plain", "use 127.0.0.1 or localhost"];
  }
  const [path] = (request.url ?? "").split("?");
  const route = request.method === "POST" && ROUTES.get(path);
  if (route) return [200, "application/json", JSON.stringify(await route(request))];

  const [, name, extension] = /^\/([a-z-]+\.([a-z]+))$/.exec(ALIASES.get(path) ?? path) ?? [];
  const type = TYPES.get(extension);
  const content = type && (await readFile(new URL(name, import.meta.url)).catch(() => undefined));
  return type && content ? [200, type, content] : [404, "text/plain", "not found"];
}

const server = createServer(async (request, response) => {
  const [status, type, body] = await answer(request).catch((error) => {
    if (typeof error.cause === "string") response.setHeader("minewire-cause", error.cause);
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
