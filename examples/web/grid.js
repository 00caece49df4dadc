// The board on the screen, and how the mouse, a finger or the keyboard picks a cell.
import { percent } from "./words.js";

/** @import {Cell, State, Table} from "./types.js" */
/** @typedef {{best?: Cell, played?: Cell, clues?: Cell[]}} Marks */

/** @type {Record<string, string>} */
const NAMES = { ".": "hidden", F: "flag", M: "mine", X: "exploded mine", W: "wrong flag" };
const LONG_PRESS_MS = 400;
/** A finger that moves further than this is scrolling. */
const SLOP_PIXELS = 10;

export class Grid {
  /** @type {HTMLButtonElement[]} */
  #cells = [];
  #width = 0;
  #cursor = 0;
  #element;
  #onPress;
  /** The touch that is under way, or was last. @type {{x: number, y: number, timer: number, isSpent: boolean} | undefined} */
  #touch;

  /** @param {HTMLElement} element @param {(cell: Cell, isSecondary: boolean) => void} onPress */
  constructor(element, onPress) {
    this.#element = element;
    this.#onPress = onPress;
    element.onpointerdown = (event) => this.#begin(event);
    element.onpointerup = element.onpointercancel = () => window.clearTimeout(this.#touch?.timer);
    element.onpointermove = ({ clientX, clientY }) => {
      const touch = this.#touch;
      if (touch && Math.hypot(clientX - touch.x, clientY - touch.y) > SLOP_PIXELS) window.clearTimeout(touch.timer);
    };
    element.onkeydown = () => (this.#touch = undefined);
    element.onclick = ({ target }) => this.#pressOnce(target, false);
    element.oncontextmenu = (event) => {
      event.preventDefault();
      this.#pressOnce(event.target, true);
    };
  }

  /** @returns {Cell} */
  get cursor() {
    return [this.#cursor % this.#width, Math.floor(this.#cursor / this.#width)];
  }

  /** A cell that is off the board leaves the cursor where it is. @param {Cell} cell */
  moveCursor([x, y]) {
    const index = y * this.#width + x;
    this.#cells[this.#cursor].tabIndex = -1;
    if (x >= 0 && x < this.#width && index in this.#cells) this.#cursor = index;
    this.#cells[this.#cursor].tabIndex = 0;
    this.#cells[this.#cursor].focus();
  }

  /** @param {Table} table @param {Marks} marks */
  draw({ state, odds }, { best, played, clues = [] }) {
    if (this.#width !== state.width || this.#cells.length !== state.width * state.height) this.#layOut(state);
    const indexOf = (/** @type {Cell | undefined} */ cell) => cell && cell[1] * state.width + cell[0];
    const outlined = new Set(clues.map(indexOf));
    this.#element.dataset.status = state.status;
    this.#cells.forEach((cell, index) => {
      const [x, y] = [index % state.width, Math.floor(index / state.width)];
      const symbol = state.board[y][x];
      drawCell(cell, symbol, symbol === "." ? (odds?.[y][x] ?? null) : null, `row ${y + 1}, column ${x + 1}`);
      cell.classList.toggle("hinted", index === indexOf(best));
      cell.classList.toggle("played", index === indexOf(played));
      cell.classList.toggle("clue", outlined.has(index));
    });
  }

  /** @param {State} state */
  #layOut({ width, height }) {
    this.#element.style.setProperty("--width", String(width));
    this.#element.style.setProperty("--height", String(height));
    this.#cells = Array.from({ length: width * height }, () =>
      Object.assign(document.createElement("button"), { tabIndex: -1 }),
    );
    const columns = Array.from({ length: width }, (_, x) => label("column", columnName(x), x, 0));
    const rows = Array.from({ length: height }, (_, y) => label("row", String(y + 1), 0, y));
    this.#element.replaceChildren(...this.#cells, ...columns, ...rows);
    [this.#width, this.#cursor] = [width, 0];
    this.moveCursor([0, 0]);
  }

  /** Not every browser turns a long press into `contextmenu`, so the page times it. @param {PointerEvent} event */
  #begin({ pointerType, clientX, clientY, target }) {
    window.clearTimeout(this.#touch?.timer);
    this.#touch = undefined;
    if (pointerType === "mouse") return;
    const timer = window.setTimeout(() => this.#pressOnce(target, true), LONG_PRESS_MS);
    this.#touch = { x: clientX, y: clientY, timer, isSpent: false };
  }

  /** One touch may end in our timer, a `contextmenu` and a click, and only the first counts.
   * @param {EventTarget | null} target @param {boolean} isSecondary */
  #pressOnce(target, isSecondary) {
    const index = this.#cells.findIndex((cell) => cell === target);
    if (index < 0 || this.#touch?.isSpent) return;
    if (this.#touch) this.#touch.isSpent = true;
    this.moveCursor([index % this.#width, Math.floor(index / this.#width)]);
    this.#onPress(this.cursor, isSecondary);
  }
}

/** @param {HTMLElement} cell @param {string} symbol @param {number | null} risk @param {string} place */
function drawCell(cell, symbol, risk, place) {
  const label = `${place}: ${NAMES[symbol] ?? symbol}${risk === null ? "" : `, ${percent(risk)}%`}`;
  if (cell.ariaLabel === label) return;
  cell.ariaLabel = label;
  cell.dataset.symbol = symbol;
  cell.textContent = risk === null ? symbol.replace(/[^1-8]/, "") : percent(risk);
  cell.style.setProperty("--risk", `${100 * (risk ?? 0)}%`);
  cell.classList.toggle("odds", risk !== null);
  cell.classList.toggle("dark", (risk ?? 0) > 0.55);
}

/** As the engine's sentences name it, with `labels=a1`. @param {number} x @returns {string} */
function columnName(x) {
  return (x < 26 ? "" : columnName(Math.floor(x / 26) - 1)) + String.fromCharCode(97 + (x % 26));
}

/** A label beside the cell at `x` and `y`.
 * @param {string} className @param {string} textContent @param {number} x @param {number} y @returns {HTMLElement} */
function label(className, textContent, x, y) {
  const span = Object.assign(document.createElement("span"), { className, textContent, ariaHidden: "true" });
  span.style.gridArea = `${y + 1} / ${x + 1} / span 1 / span 1`;
  return span;
}
