// The tables, in a worker. `server.mjs` hands the page `connect-server.js` in place of this.

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
/** @type {Promise<never>} */
const failure = new Promise((_, reject) => {
  worker.onerror = () => reject(new Error("the engine did not load. Is the minewire folder beside the page?"));
});

/** @param {"play" | "open" | "read"} route @param {object} body
 * @param {number} [mines] With a file that is a position. @returns {Promise<any>} */
export async function send(route, body, mines) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ route, body, mines }, [port2]);
  const { data } = await Promise.race([failure, new Promise((resolve) => (port1.onmessage = resolve))]);
  port1.close();
  if ("error" in data) throw new Error(data.error, { cause: data.cause });
  return data.result;
}
