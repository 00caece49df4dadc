// The board on the screen.
import { create } from "./elements.js";
import { watchPointer } from "./pointer.js";
import { percent } from "./words.js";

/** @import {Gesture} from "./pointer.js" */
/** @import {Cell, State, Table} from "./types.js" */

/** @type {Record<string, string>} */
const NAMES = { ".": "hidden", F: "flag", M: "mine", X: "exploded mine", W: "wrong flag" };
/** What each cell last showed. Asking the cell itself is slower. @type {WeakMap<HTMLElement, string>} */
const labels = new WeakMap();

export class Grid {
  /** @type {HTMLButtonElement[]} */
  #cells = [];
  #width = 0;
  #cursor = 0;
  #element;
  /** The cells that have each class, such as `clue`. @type {Map<string, HTMLElement[]>} */
  #marked = new Map();

  /** @param {HTMLElement} element @param {(cell: Cell, gesture: Gesture) => void} onPress */
  constructor(element, onPress) {
    this.#element = element;
    /** @param {Cell} cell @param {Gesture} gesture */
    const press = (cell, gesture) => {
      // The board must not scroll under a finger.
      this.moveCursor(cell, { preventScroll: true });
      onPress(cell, gesture);
    };
    watchPointer(element, { cellAt: (event) => this.#cellAt(event), hold: (...held) => this.#hold(...held), press });
    // A click with no pointer behind it comes from the keyboard, or from a screen reader.
    element.onclick = ({ detail, target }) => {
      const index = this.#cells.findIndex((cell) => cell === target);
      if (detail === 0 && index >= 0) press(this.#place(index), "open");
    };
  }

  /** @returns {Cell} */
  get cursor() {
    return this.#place(this.#cursor);
  }

  /** A cell that is off the board leaves the cursor where it is. @param {Cell} cell @param {FocusOptions} [options] */
  moveCursor([x, y], options) {
    this.#cells[this.#cursor].tabIndex = -1;
    if (this.#button([x, y])) this.#cursor = y * this.#width + x;
    this.#cells[this.#cursor].tabIndex = 0;
    this.#cells[this.#cursor].focus(options);
  }

  /** Scrolls each cell into sight in turn, so that all show if they fit. @param {Cell[]} cells */
  bringIntoSight(cells) {
    for (const cell of cells) this.#button(cell)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Table} table @param {Record<string, Cell[]>} marks The cells that get each class. */
  draw({ state, odds }, marks) {
    const isNew = this.#width !== state.width || this.#cells.length !== state.width * state.height;
    if (isNew) this.#layOut(state);
    this.#element.dataset.status = state.status;
    this.#cells.forEach((cell, index) => {
      const [x, y] = this.#place(index);
      const symbol = state.status === "won" ? state.board[y][x].replace("M", "F") : state.board[y][x];
      drawCell(cell, symbol, odds?.[y][x] ?? null, `row ${y + 1}, column ${x + 1}`);
    });
    for (const [name, cells] of Object.entries(marks)) this.#mark(name, cells);
    if (isNew) this.moveCursor([0, 0]);
  }

  /** @param {State} state */
  #layOut({ width, height }) {
    this.#element.style.setProperty("--width", String(width));
    this.#element.style.setProperty("--height", String(height));
    this.#cells = Array.from({ length: width * height }, () => create("button", { tabIndex: -1 }));
    const columns = Array.from({ length: width }, (_, x) => label(columnName(x)));
    const rows = Array.from({ length: height }, (_, y) => {
      const row = create("div", { className: "row" });
      row.append(label(String(y + 1)), ...this.#cells.slice(y * width, (y + 1) * width));
      return row;
    });
    const heading = create("div", { className: "columns" });
    heading.append(...columns);
    this.#element.replaceChildren(heading, ...rows);
    [this.#width, this.#cursor] = [width, 0];
  }

  /** @param {number} index @returns {Cell} */
  #place(index) {
    return [index % this.#width, Math.floor(index / this.#width)];
  }

  /** @param {Cell} cell @returns {HTMLElement | undefined} */
  #button([x, y]) {
    return x >= 0 && x < this.#width ? this.#cells[y * this.#width + x] : undefined;
  }

  /** The gaps are drawn inside the buttons, so every point of the board is in some cell.
   * @param {PointerEvent} event @returns {Cell | undefined} */
  #cellAt({ clientX, clientY }) {
    const index = this.#cells.indexOf(/** @type {HTMLButtonElement} */ (document.elementFromPoint(clientX, clientY)));
    return index < 0 ? undefined : this.#place(index);
  }

  /** @param {Cell} [cell] @param {Gesture} [gesture] */
  #hold(cell, gesture) {
    if (!cell) return this.#mark("held", []);
    const isChord = gesture === "chord" || /\d/.test(this.#button(cell)?.dataset.symbol ?? "");
    const steps = isChord ? [-1, 0, 1] : [0];
    const cells = steps.flatMap((dx) => steps.map((dy) => /** @type {Cell} */ ([cell[0] + dx, cell[1] + dy])));
    this.#mark("held", cells);
  }

  /** @param {string} name @param {Cell[]} cells */
  #mark(name, cells) {
    this.#marked.get(name)?.forEach((button) => button.classList.remove(name));
    const buttons = cells.flatMap((cell) => this.#button(cell) ?? []);
    buttons.forEach((button) => button.classList.add(name));
    this.#marked.set(name, buttons);
  }
}

/** @param {HTMLElement} cell @param {string} symbol @param {number | null} risk @param {string} place */
function drawCell(cell, symbol, risk, place) {
  const label = `${place}: ${NAMES[symbol] ?? symbol}${risk === null ? "" : `, ${percent(risk)}%`}`;
  if (labels.get(cell) === label) return;
  labels.set(cell, label);
  cell.setAttribute("aria-label", label);
  cell.setAttribute("data-symbol", symbol);
  cell.textContent = risk === null ? symbol.replace(/[^1-8]/, "") : percent(risk);
  // The shades are 0 for a safe cell, 1 to 6 for the guesses, and 7 for a mine.
  if (risk === null) cell.removeAttribute("data-shade");
  else cell.setAttribute("data-shade", String(risk === 1 ? 7 : Math.ceil(6 * risk)));
}

/** As the engine's sentences name it, with `labels=a1`. @param {number} x @returns {string} */
function columnName(x) {
  return (x < 26 ? "" : columnName(Math.floor(x / 26) - 1)) + String.fromCharCode(97 + (x % 26));
}

/** @param {string} textContent @returns {HTMLElement} */
function label(textContent) {
  return create("span", { textContent, ariaHidden: "true" });
}
