// Steps through a reviewed game. It holds no rules: `page.rs` has worked everything out.

/**
 * @typedef {[x: number, y: number]} Cell
 * @typedef {{clues: Cell[], safe: Cell[], mined: Cell[], text: string}} Step
 * @typedef {object} Move
 * @property {string} action
 * @property {Cell} cell
 * @property {string} name The cell, as the sentences name it.
 * @property {[x: number, y: number, symbol: string][]} changes
 * @property {string} [verdict] A flag has none of these.
 * @property {boolean} [mistake]
 * @property {Cell | null} [best]
 * @property {string | null} [text]
 * @property {Step[]} [steps]
 * @property {number[] | null} [odds] Before the move, in percent, row by row.
 * @typedef {{board: string[], columns: string[], rows: string[], key: string, moves: Move[], opens_at: number}} Game
 * @typedef {{cells: Cell[], colour: string, name: string}} Mark
 */

/** The whole board shows if its cells can be this many pixels. Otherwise a part of it shows, with larger cells. */
const LEAST_CELL_PIXELS = 20;
const CELL_PIXELS = 30;
const MOST_CELLS_A_SIDE = 100;
const NUMBER_COLOURS = ["", "#1d4ed8", "#15803d", "#dc2626", "#312e81", "#7f1d1d", "#0f766e", "#111827", "#64748b"];
/** @type {Record<string, string>} */
const PICTURES = { F: "⚑", M: "✹", X: "✹", W: "✗" };
/** @type {Record<string, string>} */
const TITLES = {
  opening: "the first click",
  safe: "provably safe",
  good_guess: "a good guess",
  poor_guess: "a poor guess",
  needless_guess: "a needless guess",
  blunder: "a blunder",
};

const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @type {Game} */
const { board, moves, opens_at, ...labels } = JSON.parse(byId("game").textContent ?? "");
const [width, height] = [board[0].length, board.length];
/** The move that is about to be made, from 0, and the step of its proof, from 1. Step 0 is the verdict. */
let [at, step] = [opens_at, 0];

/** @param {number} move @param {number} [proofStep] */
function go(move, proofStep = 0) {
  at = Math.max(0, Math.min(move, moves.length));
  step = Math.max(0, Math.min(proofStep, moves[at]?.steps?.length ?? 0));
  draw();
}

/** @param {1 | -1} direction @returns {number | undefined} */
function nextMistake(direction) {
  for (let index = at + direction; moves[index]; index += direction) if (moves[index].mistake) return index;
}

function draw() {
  const move = moves[at];
  const steps = move?.steps ?? [];
  const what = move && (TITLES[move.verdict ?? ""] ?? move.action);
  const title = move ? `Move ${at + 1} of ${moves.length}: ${what}` : "How it ended";
  byId("title").textContent = step ? `Why: step ${step} of ${steps.length}` : title;
  const text = steps[step - 1]?.text ?? move?.text ?? (move ? `${move.action} ${move.name}` : "");
  // A no-break space keeps the two numbers of a cell on one line.
  byId("text").textContent = text.replaceAll(/(\(\d+,) /g, "$1\u00a0");
  byId("slider").max = String(moves.length);
  byId("slider").value = String(at);
  byId("earlier").disabled = at === 0;
  byId("later").disabled = !move;
  byId("earlier-mistake").disabled = nextMistake(-1) === undefined;
  byId("later-mistake").disabled = nextMistake(1) === undefined;
  byId("earlier-step").hidden = step === 0;
  byId("later-step").hidden = steps.length === 0;
  byId("later-step").disabled = step === steps.length;
  byId("later-step").textContent = step ? "Next step ›" : "Show why ›";

  const marks = currentMarks().filter(({ cells }) => cells.length);
  const key = marks.map(({ colour, name }) => `<span style="--colour: ${colour}">${name}</span>`).join(" ");
  byId("legend").innerHTML =
    `${key} ${labels.key}${!step && move?.odds ? " Small numbers are each cell's chance of a mine, in percent." : ""}`;
  drawBoard(marks);
}

/** The most important comes first. @returns {Mark[]} */
function currentMarks() {
  const { cell, best, steps = [] } = moves[at] ?? moves[at - 1] ?? {};
  if (step) {
    const { clues, safe, mined } = steps[step - 1];
    return [
      { cells: safe, colour: "#047857", name: "safe" },
      { cells: mined, colour: "#dc2626", name: "mine" },
      { cells: clues, colour: "#2563eb", name: "numbers used" },
    ];
  }
  return [
    { cells: cell ? [cell] : [], colour: "#9333ea", name: moves[at] ? "the move" : "the last move" },
    { cells: best && moves[at] ? [best] : [], colour: "#047857", name: "a better move" },
  ];
}

/** Each cell's symbol before the move. In a proof, cells that are proved so far are `M` or `✓`. @returns {string[][]} */
function symbols() {
  const rows = board.map((row) => [...row]);
  for (const { changes } of moves.slice(0, at)) for (const [x, y, symbol] of changes) rows[y][x] = symbol;
  for (const { safe, mined } of moves[at]?.steps?.slice(0, step) ?? []) {
    for (const [x, y] of safe) rows[y][x] = "✓";
    for (const [x, y] of mined) rows[y][x] = "M";
  }
  return rows;
}

/** The first column or row to show, and how many. All marked cells fit, if there are not too many.
 * @param {number[]} marked @param {number} pixels @param {number} side @returns {[number, number]} */
function span(marked, pixels, side) {
  if (pixels / (side + 1) >= LEAST_CELL_PIXELS) return [0, side];
  const near = marked.filter((place) => Math.abs(place - marked[0]) < MOST_CELLS_A_SIDE);
  const [low, high] = [near.reduce((a, b) => Math.min(a, b), side), near.reduce((a, b) => Math.max(a, b), 0)];
  // One more cell on each side shows all that the marked numbers touch.
  const count = Math.min(side, Math.max(high - low + 3, Math.floor(pixels / CELL_PIXELS) - 1));
  return [Math.max(0, Math.min(Math.round((low + high + 1 - count) / 2), side - count)), count];
}

/** @param {Mark[]} marks */
function drawBoard(marks) {
  const svg = byId("board");
  const marked = marks.flatMap(({ cells }) => cells);
  const [left, columns] = span(
    marked.map(([x]) => x),
    svg.clientWidth,
    width,
  );
  const [top, rows] = span(
    marked.map(([, y]) => y),
    svg.clientHeight,
    height,
  );
  const [shown, odds] = [symbols(), step ? undefined : moves[at]?.odds];
  const parts = [];
  for (let x = left; x < left + columns; x++) parts.push(label(x, top - 1, labels.columns[x], "small", "#475569"));
  for (let y = top; y < top + rows; y++) {
    parts.push(label(left - 1, y, labels.rows[y], "small", "#475569"));
    for (let x = left; x < left + columns; x++) parts.push(tile(x, y, shown[y][x], odds?.[y * width + x]));
  }
  for (const { cells, colour } of marks.reverse())
    for (const [x, y] of cells)
      parts.push(square(x, y, `class="mark" fill="none" stroke="${colour}" stroke-width="0.13"`));
  // A small board gets a margin, so that its cells do not become huge.
  const margin =
    Math.max(0, Math.min(svg.clientWidth, svg.clientHeight) / (2 * CELL_PIXELS) - Math.max(columns, rows) - 1) / 2;
  svg.setAttribute(
    "viewBox",
    `${left - 1 - margin} ${top - 1 - margin} ${columns + 1.1 + 2 * margin} ${rows + 1.1 + 2 * margin}`,
  );
  svg.innerHTML = parts.join("");
}

/** @param {number} x @param {number} y @param {string} symbol @param {number | undefined} percent @returns {string} */
function tile(x, y, symbol, percent) {
  if (/\d/.test(symbol))
    return square(x, y, 'fill="#fff"') + label(x, y, symbol === "0" ? "" : symbol, "", NUMBER_COLOURS[+symbol]);
  if (symbol === "X") return square(x, y, 'fill="#dc2626"') + label(x, y, PICTURES.X, "", "#fff");
  if (percent === undefined)
    return (
      square(x, y, 'fill="#b6c2d2"') + label(x, y, symbol === "." ? "" : (PICTURES[symbol] ?? symbol), "", "#1e293b")
    );
  const fill = percent ? `hsl(${45 - 0.7 * percent} 85% ${88 - 0.55 * percent}%)` : "#bbf7d0";
  return (
    square(x, y, `fill="${fill}"`) +
    label(x, y, (PICTURES[symbol] ?? "") + percent, "small", percent > 65 ? "#fff" : "#1e293b")
  );
}

/** @param {number} x @param {number} y @param {string} attributes @returns {string} */
function square(x, y, attributes) {
  return `<rect x="${x + 0.04}" y="${y + 0.04}" width="0.92" height="0.92" rx="0.12" ${attributes}/>`;
}

/** @param {number} x @param {number} y @param {string} text @param {string} kind @param {string} colour @returns {string} */
function label(x, y, text, kind, colour) {
  return text && `<text x="${x + 0.5}" y="${y + 0.5}" dy="0.35em" class="${kind}" fill="${colour}">${text}</text>`;
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  earlier: () => go(at - 1),
  later: () => go(at + 1),
  "earlier-mistake": () => go(nextMistake(-1) ?? at),
  "later-mistake": () => go(nextMistake(1) ?? at),
  "earlier-step": () => go(at, step - 1),
  "later-step": () => go(at, step + 1),
};
/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "earlier",
  ArrowRight: "later",
  "[": "earlier-mistake",
  "]": "later-mistake",
  ArrowUp: "earlier-step",
  ArrowDown: "later-step",
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).onclick = action;
byId("slider").oninput = () => go(byId("slider").valueAsNumber);
document.onkeydown = (event) => {
  if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  BUTTONS[KEYS[event.key]]();
};
window.onresize = draw;
draw();
