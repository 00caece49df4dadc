// The engine as WebAssembly, off the page's thread. `bindings/js/build` puts the package beside this.
import { Engine, convert, isReplay, readReplay } from "./minewire/index.js";
import { Tables } from "./tables.js";

/** @import {FileContent} from "./types.js" */

const starting = Engine.start().then(
  (engine) =>
    new Tables({
      ask: async (command) => JSON.parse(engine.reply(command) ?? ""),
      read: (file, mines) => read(engine, file, mines),
    }),
  () => Promise.reject(new Error("the engine did not load")),
);

/** @param {Engine} engine @param {Uint8Array} file @param {number} [mines] @returns {Promise<FileContent>} */
async function read(engine, file, mines) {
  if (await isReplay(file)) {
    const { layout, moves, ...figures } = await readReplay(file);
    const script = [`load ${layout.join("/")}`, ...moves.map(({ action, x, y }) => `${action} ${x} ${y}`)].join("\n");
    return { script, move_times_ms: moves.map((move) => move.time_ms), ...figures };
  }
  try {
    const game = engine.restore(await textOf(file));
    const script = game.save().join("\n");
    game.close();
    return { script };
  } catch (error) {
    // A `TypeError` means that it is no saved game at all, so it may be a board or a position.
    if (!(error instanceof TypeError)) throw error;
    return { script: await convert(file, { mines }) };
  }
}

/** Unlike a `TextDecoder`, this honours a byte-order mark. @param {Uint8Array} file @returns {Promise<string>} */
function textOf(file) {
  const reader = new FileReader();
  reader.readAsText(new Blob([file.slice()]));
  return new Promise((resolve) => (reader.onload = () => resolve(String(reader.result))));
}

/** @param {MessageEvent<{route: "play" | "open" | "read", body: any, mines?: number}>} event */
onmessage = async ({ data: { route, body, mines }, ports: [port] }) => {
  try {
    port.postMessage({ result: await (await starting)[route](body, mines) });
  } catch (error) {
    const { message, cause } = /** @type {Error} */ (error);
    port.postMessage({ error: message, cause });
  }
};
