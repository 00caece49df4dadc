// The engine as WebAssembly, off the page's thread. `bindings/js/build` puts the package beside this.
import { Engine, convert, isReplay, readReplay } from "./minewire/index.js";
import { Tables } from "./tables.js";

const starting = Engine.start().then(
  (engine) =>
    new Tables({
      ask: async (command) => JSON.parse(engine.reply(command) ?? ""),
      async read(file) {
        if (!(await isReplay(file))) return { script: await convert(file) };
        const { layout, moves, time_ms, caveat } = await readReplay(file);
        const lines = moves.map(({ action, x, y }) => `${action} ${x} ${y}`);
        return { script: [`load ${layout.join("/")}`, ...lines].join("\n"), time_ms, caveat };
      },
    }),
);

/** @param {MessageEvent<{route: "play" | "open" | "read", body: any}>} event */
onmessage = async ({ data: { route, body }, ports: [port] }) => {
  try {
    port.postMessage({ result: await (await starting)[route](body) });
  } catch (error) {
    port.postMessage({ error: /** @type {Error} */ (error).message });
  }
};
