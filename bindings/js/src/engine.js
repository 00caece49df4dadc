import { CommandError } from "./errors.js";
import { Game } from "./game.js";
import { bytes, loader } from "./module.js";
import instantiate, { Engine as Core } from "./wasm/engine.js";
import { bare, cells, number, options } from "./words.js";

/** @import * as R from "./replies.js" */

const load = loader(instantiate, new URL("./wasm/engine_bg.wasm", import.meta.url));

/** The engine, in this thread. A call returns when it is done, so a page should keep it in a worker. */
export class Engine {
  #core;
  #games = 0;
  #host = { ask: (/** @type {string} */ line) => this.ask(line), freshName: () => `js:${this.#games++}` };

  /** @private */
  constructor() {
    this.#core = new Core(crypto.getRandomValues(new Uint32Array(4)).join());
  }

  /** @returns {Promise<Engine>} */
  static async start() {
    await load();
    return new Engine();
  }

  /** The reply to one line of the protocol, without a line feed. A blank line or a comment has none.
   * @param {string | Uint8Array} line @returns {string | undefined} */
  reply(line) {
    return this.#core.reply(bytes(line));
  }

  /** The same as an object. An error is thrown. @param {string} line @returns {R.Reply} */
  ask(line) {
    const text = this.reply(line);
    if (text === undefined) throw new TypeError("a blank line or a comment has no reply");
    const reply = JSON.parse(text);
    if (!reply.ok) throw new CommandError(reply.error, reply.message);
    return reply;
  }

  /** Starts a game of a preset, or of a size.
   * @param {R.Preset | {width: number, height: number, mines: number}} size
   * @param {R.NewOptions} [rules] @returns {Game} */
  new(size, rules = {}) {
    const words = typeof size === "string" ? bare(size) : [size.width, size.height, size.mines].map(number).join(" ");
    return this.#begin(`new ${words}${options(rules)}`);
  }

  /** Starts a game on rows of `.` and `M`.
   * @param {string | string[]} layout @param {R.LoadOptions} [rules] @returns {Game} */
  load(layout, rules = {}) {
    return this.#begin(`load ${bare(layout)}${options(rules)}`);
  }

  /** Rebuilds a game from the lines of a `save`. @param {string | string[]} script @returns {Game} */
  restore(script) {
    const lines = (typeof script === "string" ? script.split("\n") : script).map((line) =>
      line.replace(/(^|\s)#.*|\sgame=\S+/gis, "").trim(),
    );
    const [first = "", ...rest] = lines.filter(Boolean);
    if (!/^(new|load)\s/i.test(first)) throw new TypeError("a saved game begins with new or load");
    let tag = "";
    const game = new Game(this.#host, (name) => first + (tag = ` game=${name}`));
    rest.forEach((line) => this.ask(line + tag));
    game.show();
    return game;
  }

  /** The odds in a position: rows of `0` to `8` and `.`. With "any" mines, only the proofs.
   * @param {string | string[]} position @param {number | "any"} mines @returns {R.Analysis} */
  analyze(position, mines) {
    return this.#askAbout("analyze", { position, mines });
  }

  /** @param {string | string[]} position @param {number} mines @param {{effort?: R.Effort}} [more] @returns {R.Hint} */
  hint(position, mines, more = {}) {
    return this.#askAbout("hint", { position, mines, ...more });
  }

  /** @param {string | string[]} position @param {number} mines @param {R.Cell[]} [list]
   * @param {{effort?: R.Effort}} [more] @returns {R.Evaluation} */
  evaluate(position, mines, list = [], more = {}) {
    return this.#askAbout(`evaluate${cells(list)}`, { position, mines, ...more });
  }

  /** @param {string | string[]} position @param {number} mines @param {number} count
   * @param {{seed?: string | number}} [more] @returns {string[][]} */
  sample(position, mines, count, more = {}) {
    return this.#askAbout(`sample ${number(count)}`, { position, mines, ...more }).layouts;
  }

  /** @param {string | string[]} position @param {number} mines @param {"text" | "svg"} [kind]
   * @param {{odds?: boolean}} [more] @returns {string} */
  render(position, mines, kind = "text", more = {}) {
    return this.#askAbout(`render ${bare(kind)}`, { position, mines, ...more }).picture;
  }

  /** @returns {R.Hello} */
  hello() {
    return this.#askAbout("hello", {});
  }

  /** @param {string} line @returns {Game} */
  #begin(line) {
    return new Game(this.#host, (name) => `${line} game=${name}`);
  }

  /** @param {string} command @param {object} values @returns {any} */
  #askAbout(command, values) {
    return this.ask(command + options(values));
  }
}
