import { CommandError, withErrors } from "./errors.js";
import { Game } from "./game.js";
import { DEAD, Module, bytes } from "./module.js";
import instantiate, { Engine as Core, __wbg_reset_state as reset, cleanScript } from "./wasm/engine.js";
import { bare, cellAndSettings, number, points, settings } from "./words.js";

/** @import * as R from "./replies.js" */
/** @import {Cell, Effort, Labels, Language, PictureKind, LoadOptions, NewOptions, Preset, WasmSource} from "./options.js" */

const wasm = new Module({ instantiate, reset, usualPlace: () => new URL("./wasm/engine_bg.wasm", import.meta.url) });

/** The engine, in this thread. A call returns when it is done, so a page should keep it in a worker. */
export class Engine {
  #core;
  #crashesBefore = wasm.crashes;
  #games = 0;
  #host = {
    /** A game's name is nothing to its user. @param {string} line */
    ask: (line) => parse(this.reply(line)?.replace(/,"game":"js:\d+"/, "")),
    freshName: () => `js:${this.#games++}`,
  };

  /** @private @param {unknown} key */
  constructor(key) {
    if (key !== wasm) throw new TypeError("an engine must load first: use await Engine.start()");
    this.#core = new Core(crypto.getRandomValues(new Uint32Array(4)).join());
  }

  /** @param {WasmSource} [source] Where `engine.wasm` is, if not beside this file. It is loaded only once.
   * @returns {Promise<Engine>} */
  static async start(source) {
    await wasm.load(source);
    return new Engine(wasm);
  }

  /** The reply to one line of the protocol, without a line feed. A blank line or a comment has none.
   * @param {string | Uint8Array} line @returns {string | undefined} */
  reply(line) {
    if (wasm.crashes > this.#crashesBefore) throw new Error(DEAD);
    return wasm.call(() => this.#core.reply(bytes(line)));
  }

  /** The same as an object. An error is thrown. @param {string} line @returns {R.Reply} */
  ask(line) {
    return parse(this.reply(line));
  }

  /** Starts a game of a preset, as in `new("expert")`, or of a size, as in `new(30, 16, 99)`.
   * @param {[preset: Preset, options?: NewOptions] | [width: number, height: number, mines: number, options?: NewOptions]} given
   * @returns {Game} */
  new(...given) {
    const words = typeof given[0] === "string" ? [bare(given[0])] : [0, 1, 2].map((at) => number(given[at]));
    return this.#begin(`new ${words.join(" ")}${settings(/** @type {object} */ (given[words.length] ?? {}))}`);
  }

  /** Starts a game on rows of `.` and `M`.
   * @param {string | string[]} layout @param {LoadOptions} [options] @returns {Game} */
  load(layout, options = {}) {
    return this.#begin(`load ${bare(layout)}${settings(options)}`);
  }

  /** Rebuilds a game from the lines of a `save`. @param {string | string[]} script @returns {Game} */
  restore(script) {
    const text = typeof script === "string" ? script : script.join("\n");
    const [begin, ...moves] = withErrors(() => wasm.call(() => cleanScript(text)));
    let tag = "";
    const game = new Game(this.#host, (name) => begin + (tag = ` game=${name}`));
    moves.forEach((line) => this.ask(line + tag));
    game.show();
    return game;
  }

  /** The odds in a position: rows of `0` to `8` and `.`. With "any" mines, only the proofs.
   * @param {string | string[]} position @param {number | "any"} mines @returns {R.Analysis} */
  analyze(position, mines) {
    return this.#askAbout("analyze", position, mines, {});
  }

  /** @param {string | string[]} position @param {number} mines @param {{effort?: Effort}} [options] @returns {R.Hint} */
  hint(position, mines, options = {}) {
    return this.#askAbout("hint", position, mines, options);
  }

  /** @param {string | string[]} position @param {number | "any"} mines
   * @param {[x: number, y: number, options?: {flags?: boolean, lang?: Language, labels?: Labels}]
   *   | [options?: {flags?: boolean, lang?: Language, labels?: Labels}]} given
   * @returns {R.Explanation} */
  explain(position, mines, ...given) {
    return this.#askAbout(`explain${cellAndSettings(given)}`, position, mines, {});
  }

  /** @param {string | string[]} position @param {number} mines @param {Cell[]} [cells]
   * @param {{effort?: Effort}} [options] @returns {R.Evaluation} */
  evaluate(position, mines, cells = [], options = {}) {
    return this.#askAbout(`evaluate${points(cells)}`, position, mines, options);
  }

  /** @param {string | string[]} position @param {number} mines @param {number} count
   * @param {{seed?: string | number}} [options] @returns {string[][]} */
  sample(position, mines, count, options = {}) {
    return this.#askAbout(`sample ${number(count)}`, position, mines, options).layouts;
  }

  /** @param {string | string[]} position @param {number} mines @param {PictureKind} [kind]
   * @param {{odds?: boolean, labels?: Labels}} [options] @returns {string} */
  render(position, mines, kind = "text", options = {}) {
    return this.#askAbout(`render ${bare(kind)}`, position, mines, options).picture;
  }

  /** @returns {R.Hello} */
  hello() {
    return /** @type {any} */ (this.ask("hello"));
  }

  /** @param {string} line @returns {Game} */
  #begin(line) {
    return new Game(this.#host, (name) => `${line} game=${name}`);
  }

  /** @param {string} command @param {string | string[]} position @param {number | "any"} mines
   * @param {object} options @returns {any} */
  #askAbout(command, position, mines, options) {
    return this.ask(command + settings({ position, mines }) + settings(options));
  }
}

/** @param {string | undefined} text @returns {R.Reply} */
function parse(text) {
  if (text === undefined) throw new TypeError("a blank line or a comment has no reply");
  const reply = JSON.parse(text);
  if (!reply.ok) throw new CommandError(reply.error, reply.message);
  return reply;
}
