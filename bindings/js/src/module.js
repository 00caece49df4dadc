// Loading a WebAssembly module, handing it bytes, and starting it afresh after a crash.

/** @import {WasmSource} from "./options.js" */

const encoder = new TextEncoder();
const MAGIC = "0,97,115,109";
const ADVICE = "With a bundler, say where the .wasm file is, as minewire's README shows";

export class Module {
  /** How many times it has crashed. Whatever was made before a crash is gone. */
  crashes = 0;
  /** @type {Promise<unknown> | undefined} */
  #loading;
  #glue;

  /** `usualPlace` is a function because some bundles have no `import.meta.url`, and must still load.
   * @param {{instantiate: (source: {module_or_path: any}) => Promise<unknown>, reset: () => void, usualPlace: () => URL}} glue */
  constructor(glue) {
    this.#glue = glue;
  }

  /** Loads it the first time that this is called, and again after a failure.
   * @param {WasmSource} [source] @returns {Promise<unknown>} */
  load(source) {
    this.#loading ??= this.#read(source).then((content) => this.#glue.instantiate({ module_or_path: content }));
    this.#loading.catch(() => (this.#loading = undefined));
    return this.#loading;
  }

  /** A trap leaves the module's memory half changed, so it gets new memory.
   * @template T @param {() => T} job @returns {T} */
  call(job) {
    try {
      return job();
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      this.crashes += 1;
      this.#glue.reset();
      throw new Error(DEAD, { cause: error });
    }
  }

  /** @param {WasmSource} [source] @returns {Promise<WasmSource>} */
  async #read(source) {
    try {
      source ??= this.#glue.usualPlace();
    } catch (cause) {
      throw new Error(`cannot find minewire's WebAssembly. ${ADVICE}`, { cause });
    }
    if (typeof source !== "string" && !(source instanceof URL)) return source;
    const content = new Uint8Array(await download(source));
    // A development server answers an unknown address with its own page.
    if (String(content.subarray(0, 4)) !== MAGIC) throw new Error(`${source} is not WebAssembly. ${ADVICE}`);
    return content;
  }
}

export const DEAD =
  "the engine is dead, most likely because it ran out of memory. Its games are lost: use Engine.start() for a new one";

/** @param {string | URL} place @returns {Promise<ArrayBuffer>} */
async function download(place) {
  const isFileUrl = String(place).startsWith("file:");
  const isPath = !globalThis.location && !/^[a-z]{2,}:/.test(String(place));
  if (isFileUrl || isPath) {
    // Node cannot fetch a file. The name is in a variable, so that bundlers leave it alone.
    const files = "node:fs/promises";
    const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ files);
    return readFile(isFileUrl ? new URL(place) : place);
  }
  const response = await fetch(place);
  if (!response.ok) throw new Error(`cannot load ${place}: status ${response.status}. ${ADVICE}`);
  return response.arrayBuffer();
}

/** @param {string | Uint8Array} data @returns {Uint8Array} */
export function bytes(data) {
  if (typeof data === "string") return encoder.encode(data);
  if (!ArrayBuffer.isView(data)) throw new TypeError("give a string or a Uint8Array");
  return data;
}
