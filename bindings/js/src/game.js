import { CommandError } from "./errors.js";
import { bare, cells, number, options } from "./words.js";

/** @import {Analysis, Cell, Effort, Evaluation, Hint, Review, State, Stats, View} from "./replies.js" */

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
    /** The latest state. @type {State} */
    this.state = host.ask(begin(this.#name));
    /** The seed, unless the layout was given. */
    this.seed = this.state.seed;
  }

  get isOver() {
    return this.state.status === "won" || this.state.status === "lost";
  }

  /** @param {number} x @param {number} y @param {{view?: View}} [more] @returns {State} */
  reveal(x, y, more = {}) {
    return this.#change(`reveal${cells([[x, y]])}${options(more)}`);
  }

  /** @param {number} x @param {number} y @param {{view?: View}} [more] @returns {State} */
  flag(x, y, more = {}) {
    return this.#change(`flag${cells([[x, y]])}${options(more)}`);
  }

  /** @param {number} x @param {number} y @param {{view?: View}} [more] @returns {State} */
  unflag(x, y, more = {}) {
    return this.#change(`unflag${cells([[x, y]])}${options(more)}`);
  }

  /** @param {number} x @param {number} y @param {{view?: View}} [more] @returns {State} */
  chord(x, y, more = {}) {
    return this.#change(`chord${cells([[x, y]])}${options(more)}`);
  }

  /** Takes back moves, or goes back `to` a move count.
   * @param {number | {to: number, view?: View}} [moves] @returns {State} */
  undo(moves = 1) {
    return this.#change(`undo${typeof moves === "object" ? options(moves) : ` ${number(moves)}`}`);
  }

  /** Opens every provably safe cell, or with `guess` plays to the end.
   * @param {{guess?: boolean, effort?: Effort, view?: View}} [more] @returns {State} */
  auto(more = {}) {
    return this.#change(`auto${options(more)}`);
  }

  /** @param {{view?: View}} [more] @returns {State} */
  show(more = {}) {
    return this.#change(`show${options(more)}`);
  }

  /** @param {"text" | "svg"} [kind] @param {{odds?: boolean}} [more] @returns {string} */
  render(kind = "text", more = {}) {
    return this.#ask(`render ${bare(kind)}${options(more)}`).picture;
  }

  /** @param {{mines?: "any", view?: View}} [more] @returns {Analysis} */
  analyze(more = {}) {
    return this.#ask(`analyze${options(more)}`);
  }

  /** @param {{effort?: Effort}} [more] @returns {Hint} */
  hint(more = {}) {
    return this.#ask(`hint${options(more)}`);
  }

  /** Rates the given hidden cells, or else the serious candidates.
   * @param {Cell[]} [list] @param {{effort?: Effort}} [more] @returns {Evaluation} */
  evaluate(list = [], more = {}) {
    return this.#ask(`evaluate${cells(list)}${options(more)}`);
  }

  /** Layouts drawn evenly from all that fit the visible cells.
   * @param {number} count @param {{seed?: string | number}} [more] @returns {string[][]} */
  sample(count, more = {}) {
    return this.#ask(`sample ${number(count)}${options(more)}`).layouts;
  }

  /** Judges each reveal and chord made so far. @param {{effort?: Effort}} [more] @returns {Review} */
  review(more = {}) {
    return this.#ask(`review${options(more)}`);
  }

  /** With `redeal`, the copy's hidden mines are drawn afresh from that seed.
   * @param {{redeal?: string | number}} [more] @returns {Game} */
  copy(more = {}) {
    const copy = new Game(this.#host, (name) => `copy ${name}${options(more)}${this.#tag()}`);
    copy.seed = more.redeal === undefined ? this.seed : undefined;
    return copy;
  }

  /** Where the mines are: rows of `.` and `M`. @returns {string[]} */
  peek() {
    return this.#ask("peek").layout;
  }

  /** @param {{zini?: boolean}} [more] @returns {Stats} */
  stats(more = {}) {
    return this.#ask(`stats${options(more)}`);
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

  #tag() {
    if (!this.#name) throw new CommandError("no_game", "the game is closed");
    return ` game=${this.#name}`;
  }

  /** @param {string} line @returns {any} */
  #ask(line) {
    return this.#host.ask(line + this.#tag());
  }

  /** @param {string} line @returns {State} */
  #change(line) {
    return (this.state = this.#ask(line));
  }
}
