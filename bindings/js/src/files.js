// Board files and replays. Their module is loaded when it is first needed.
import { withErrors } from "./errors.js";
import { Module, bytes } from "./module.js";
import { settings } from "./words.js";
import instantiate, * as core from "./wasm/files.js";

/** @import {Format, Replay, ReplayFormat, WasmSource} from "./options.js" */

const usualPlace = () => new URL("./wasm/files_bg.wasm", import.meta.url);
const wasm = new Module({ instantiate, reset: core.__wbg_reset_state, usualPlace });

/** Says where `files.wasm` is, if not beside this file. Call it before the other functions here.
 * @param {WasmSource} source @returns {Promise<void>} */
export async function startFileReaders(source) {
  await wasm.load(source);
}

/**
 * A board file in another format, as `minewire convert` gives it: by default a `load` or `analyze` line.
 * It is text, but for `mbf`. With `mines`, the file is read as a position.
 * @template {Format} [To="script"]
 * @param {string | Uint8Array} file
 * @param {{from?: Format | ReplayFormat, to?: To, mines?: number}} [options]
 * @returns {Promise<To extends "mbf" ? Uint8Array : string>}
 */
export async function convert(file, options = {}) {
  const { from, to, mines, ...others } = options;
  if (settings(options) && settings(others)) throw new TypeError("convert takes the options from, to and mines");
  if (mines !== undefined && (from || mines !== mines >>> 0))
    throw new TypeError("mines is a count, and takes no from");
  const output = await reading(() => core.convert(bytes(file), to ?? "script", from, mines));
  return /** @type {any} */ (to === "mbf" ? output : new TextDecoder().decode(output));
}

/** Whether a file looks like a replay, though perhaps a damaged one.
 * @param {string | Uint8Array} file @returns {Promise<boolean>} */
export function isReplay(file) {
  return reading(() => core.isReplay(bytes(file)));
}

/** Reads an AVF, EVF, MVF, RMV or RAWVF file. @param {string | Uint8Array} file @returns {Promise<Replay>} */
export async function readReplay(file) {
  return JSON.parse(await reading(() => core.readReplay(bytes(file))));
}

/** @template T @param {() => T} read @returns {Promise<T>} */
async function reading(read) {
  await wasm.load();
  return withErrors(() => wasm.call(read));
}
