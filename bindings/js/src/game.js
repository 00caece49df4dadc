import { CommandError } from "./errors.js";
import { bare, cellAndSettings, number, points, settings } from "./words.js";

/** @import * as R from "./replies.js" */
/** @import {Cell, Effort, Language, PictureKind, View} from "./options.js" */

/** A game from `Engine.new` or `Engine.load`. `x` is the column and `y` the row, from 0. */
export class Game {
  #host;
  /** @type {string | undefined} */
  #name;

  /**
   * Use `Engine.new` or `Engine.load`.
   * @param {{ask: (line: string) => any, freshName: () => string}} host
   * @param {(name: string) => string} begin The line that begins the game, given its name.
   */
  constructor(host, begin) {
    this.#host = host;
    this.#name = host.freshName();
    /** The latest state. @type {R.State} */
    this.state = host.ask(begin(this.#name));
    /** The seed, unless the layout was given. */
    this.seed = this.state.seed;
  }

  get isOver() {
    return this.state.status === "won" || this.state.status === "lost";
  }

  /** @param {number} x @param {number} y @param {{view?: View}} [options] @returns {R.State} */
  reveal(x, y, options = {}) {
    return this.#change(`reveal${points([[x, y]])}${settings(options)}`);
  }

  /** @param {number} x @param {number} y @param {{view?: View}} [options] @returns {R.State} */
  flag(x, y, options = {}) {
    return this.#change(`flag${points([[x, y]])}${settings(options)}`);
  }

  /** @param {number} x @param {number} y @param {{view?: View}} [options] @returns {R.State} */
  unflag(x, y, options = {}) {
    return this.#change(`unflag${points([[x, y]])}${settings(options)}`);
  }

  /** @param {number} x @param {number} y @param {{view?: View}} [options] @returns {R.State} */
  chord(x, y, options = {}) {
    return this.#change(`chord${points([[x, y]])}${settings(options)}`);
  }

  /** Takes back moves, or goes back `to` a move count.
   * @param {number | {to?: number, view?: View}} [moves] @param {{view?: View}} [options] @returns {R.State} */
  undo(moves = 1, options = {}) {
    const howMany = typeof moves === "object" ? settings(moves) : ` ${number(moves)}`;
    return this.#change(`undo${howMany}${settings(options)}`);
  }

  /** Opens every provably safe cell, or with `guess` plays to the end.
   * @param {{guess?: boolean, effort?: Effort, view?: View}} [options] @returns {R.State} */
  auto(options = {}) {
    return this.#change(`auto${settings(options)}`);
  }

  /** @param {{view?: View}} [options] @returns {R.State} */
  show(options = {}) {
    return this.#change(`show${settings(options)}`);
  }

  /** @param {PictureKind} [kind] @param {{odds?: boolean}} [options] @returns {string} */
  render(kind = "text", options = {}) {
    return this.#ask(`render ${bare(kind)}${settings(options)}`).picture;
  }

  /** @param {{mines?: "any", view?: View}} [options] @returns {R.Analysis} */
  analyze(options = {}) {
    return this.#ask(`analyze${settings(options)}`);
  }

  /** @param {{effort?: Effort}} [options] @returns {R.Hint} */
  hint(options = {}) {
    return this.#ask(`hint${settings(options)}`);
  }

  /** Why a hidden cell is safe, is a mine, or is a guess. The default is the cell of `hint`.
   * @param {[x: number, y: number, options?: {flags?: boolean, lang?: Language}] | [options?: {flags?: boolean, lang?: Language}]} given
   * @returns {R.Explanation} */
  explain(...given) {
    return this.#ask(`explain${cellAndSettings(given)}`);
  }

  /** Rates the given hidden cells, or else the serious candidates.
   * @param {Cell[]} [cells] @param {{effort?: Effort}} [options] @returns {R.Evaluation} */
  evaluate(cells = [], options = {}) {
    return this.#ask(`evaluate${points(cells)}${settings(options)}`);
  }

  /** Layouts drawn evenly from all that fit the visible cells.
   * @param {number} count @param {{seed?: string | number}} [options] @returns {string[][]} */
  sample(count, options = {}) {
    return this.#ask(`sample ${number(count)}${settings(options)}`).layouts;
  }

  /** Judges each reveal and chord made so far. With `explain`, it gives the reasons too.
   * @param {{effort?: Effort, explain?: boolean, lang?: Language}} [options] @returns {R.Review} */
  review(options = {}) {
    return this.#ask(`review${settings(options)}`);
  }

  /** With `redeal`, the copy's hidden mines are drawn afresh from that seed.
   * @param {{redeal?: string | number}} [options] @returns {Game} */
  copy(options = {}) {
    const copy = new Game(this.#host, (name) => `copy ${name}${settings(options)}${this.#tag()}`);
    copy.seed = options.redeal === undefined ? this.seed : undefined;
    return copy;
  }

  /** Where the mines are: rows of `.` and `M`. @returns {string[]} */
  peek() {
    return this.#ask("peek").layout;
  }

  /** @param {{zini?: boolean}} [options] @returns {R.Stats} */
  stats(options = {}) {
    return this.#ask(`stats${settings(options)}`);
  }

  /** The protocol lines that rebuild this game, for `Engine.restore` or any engine. @returns {string[]} */
  save() {
    return this.#ask("save").script.map((/** @type {string} */ line) => line.slice(0, -this.#tag().length));
  }

  /** Frees its place in the engine, which holds up to 65,536 games. */
  close() {
    if (this.#name) this.#ask("close");
    this.#name = undefined;
  }

  /** The board as a labelled grid. */
  toString() {
    return this.render();
  }

  #tag() {
    if (!this.#name) throw new CommandError("no_game", "the game is closed");
    return ` game=${this.#name}`;
  }

  /** @param {string} line @returns {any} */
  #ask(line) {
    return this.#host.ask(line + this.#tag());
  }

  /** @param {string} line @returns {R.State} */
  #change(line) {
    return (this.state = this.#ask(line));
  }
}
